"""Puts a line's phrases together as one Plan."""

from functools import cache

from core.analyst.composing.absences import read_absences, read_every, read_repeats
from core.analyst.composing.comparisons import read_comparison
from core.analyst.composing.facts import read_facts
from core.analyst.composing.finishing import finished
from core.analyst.composing.groups import read_groups, take_groups
from core.analyst.composing.listing import is_one_row, take_order
from core.analyst.composing.measures import take_figures, usual_figure
from core.analyst.composing.places import correlation_steps, place_steps, read_place
from core.analyst.composing.query import Query
from core.analyst.composing.question_words import read_question_words
from core.analyst.composing.rankings import take_rank
from core.analyst.composing.series import read_series
from core.analyst.composing.shares import read_share
from core.analyst.composing.subjects import take_things
from core.analyst.composing.thresholds import group_counted, read_limits, read_open_bounds
from core.analyst.composing.verdicts import claim_of, read_claimed_figure
from core.analyst.follow_ups.fragments import edited
from core.analyst.follow_ups.inheriting import inherit
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.counted import count_of
from core.analyst.parsing.leftovers import IDLE
from core.analyst.parsing.phrases import read_phrases, take_tests
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import ROWS
from core.analyst.tables.derived import TODAY
from core.analyst.tables.shaping import as_plan
from schemas.expression import Day
from schemas.kinds import Subject
from schemas.meaning import Link
from schemas.plan import Aggregate, Plan, Step
from schemas.trees import conjuncts, replaced

OVERVIEWS: dict[str, Subject] = {"files": "files", "findings": "findings", "describe": "profile"}


def compose(reader: Reader) -> Plan:
    if overview := _overview(reader):
        return overview
    reader.says_count = reader.has("count")
    read_phrases(reader)
    read_groups(reader)
    steps = edited(reader)
    if steps is None:
        inherit(reader)
        steps = _steps(reader)

    def which(links: list[Link]) -> Link:
        link = reader.choose([each for each in links if each.basis == "confirmed"] or links)
        reader.corrections += [link.model_copy(update={"basis": "confirmed"})] * (len(links) > 1)
        return link

    dated = replaced(tuple(steps), {TODAY: Day(reader.as_of)}) if reader.as_of else steps
    return as_plan(reader.view, dated, which)


def _overview(reader: Reader) -> Plan | None:
    word = reader.first(*OVERVIEWS)
    around = (*IDLE, *OVERVIEWS, "export", "excel", "csv", "count", "whether", "split", "contains")
    if word is None or any(each.kind not in around for each in reader.line):
        return None
    steps = (
        (Aggregate((ROWS,)),)
        if word.kind == "files" and (reader.has("count", "howmuch") or word.text[0] in "几多")
        else ()
    )
    reader.take_all(*OVERVIEWS, "count", "whether", "split", "contains")
    return Plan(reader.view.name, steps, subject=OVERVIEWS[word.kind])


def _steps(reader: Reader) -> list[Step]:
    query = Query()
    read_repeats(reader)
    read_every(reader)
    read_claimed_figure(reader)
    reader.rewrite("where test sort label?", lambda _, __, named, word, ___: [named, word])
    read_question_words(reader)
    read_facts(reader)
    said = reader.said = list(reader.line)
    is_of_all = reader.has("whether") and (
        reader.has("all") or any(m.name in ("each", "every") for m in reader.all("group"))
    )
    is_of_some = reader.has("any") or any("there" in m.text for m in reader.all("whether"))
    reader.doubt += 0.5 * (is_of_all and is_of_some)  # some that hold for every: not yet expressed
    reader.is_one_row = is_one_row(reader)
    reader.periodic = any(each.name == "periodic" for each in reader.all("group"))
    take_groups(reader, query)
    query.rank = take_rank(reader)
    read_place(reader)
    order = None if reader.has("place") else take_order(reader, query)
    take_things(reader, query)
    group_counted(reader, query)
    claim = claim_of(reader, query)
    if placed := place_steps(reader, query):
        return placed
    if reader.take("correlation"):
        return correlation_steps(reader, query)
    named = take_figures(reader)

    @cache
    def measure() -> list[Mention]:
        return (
            [query.rank.score]
            if query.rank and query.rank.score
            else named or [usual_figure(reader, query)]
        )

    scored = [query.rank.score] if query.rank and query.rank.score else []
    is_made = read_series(reader, query, measure) or read_comparison(reader, query, measure)
    is_made = is_made or bool(query.figures) or read_share(reader, query, scored or named, said)
    read_open_bounds(reader, query)
    tested = read_limits(reader, query)
    read_absences(reader, query)
    query.tests += conjuncts(take_tests(reader))
    reader.drop(*(word for word in reader.all("both") if not word.text.startswith("每")))
    if query.counts_groups and not query.having:  # its conditions were on the rows after all
        named = [count_of(reader, query.things[0], query.things[0])]
        query.things, query.counts_groups = [], False
    if not (query.rank or query.having or named or is_made):
        query.owners = [
            each for each in query.owners if each.field and reader.view.names_rows(each.field)
        ]
    return finished(reader, query, named, order, tested, claim, is_made, is_of_all)
