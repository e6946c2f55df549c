"""Puts a line's phrases together as one Plan."""

from functools import cache

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.comparisons import read_comparison
from core.analyst.parsing.figures import ROWS, STATISTICS, count_of, is_total
from core.analyst.parsing.follow_ups import edited, inherit
from core.analyst.parsing.groups import read_groups, take_groups
from core.analyst.parsing.listing import different_values, extreme, is_one_row, listed_rows, ranked_rows, take_order
from core.analyst.parsing.measures import converted, read_facts, take_figures, totalled, usual_figure
from core.analyst.parsing.phrases import IDLE, read_phrases, take_tests
from core.analyst.parsing.query import Query
from core.analyst.parsing.rankings import IN_TIME, take_rank
from core.analyst.parsing.reader import Reader, UnreadableError
from core.analyst.parsing.series import read_series
from core.analyst.parsing.shares import read_share
from core.analyst.parsing.subjects import read_question_words, take_things
from core.analyst.parsing.thresholds import group_counted, read_absences, read_every, read_limits, read_open_bounds, read_repeats, subject_of
from core.analyst.parsing.verdicts import claim_of, is_claim_true, read_claimed_figure, verdict
from core.analyst.tables.derived import TODAY
from core.analyst.tables.shaping import as_plan
from schemas.expression import Day, Expression, Figure, Window
from schemas.kinds import Subject
from schemas.meaning import Link
from schemas.plan import Aggregate, Derive, Filter, Plan, Select, Show, Sort, Step
from schemas.trees import call, conjuncts, replaced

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
    steps = (Aggregate((ROWS,)),) if word.kind == "files" and (reader.has("count", "howmuch") or word.text[0] in "几多") else ()
    reader.take_all(*OVERVIEWS, "count", "whether", "split", "contains")
    return Plan(reader.view.name, steps, subject=OVERVIEWS[word.kind])


def _steps(reader: Reader) -> list[Step]:
    query = Query()
    read_repeats(reader)
    read_every(reader)
    read_claimed_figure(reader)
    reader.rewrite("where test sort", lambda _, __, named, word: [named, word])
    read_question_words(reader)
    read_facts(reader)
    said = reader.said = list(reader.line)
    is_of_all = reader.has("whether") and (reader.has("all") or any(m.name in ("each", "every") for m in reader.all("group")))
    reader.is_one_row = is_one_row(reader)
    reader.periodic = any(each.name == "periodic" for each in reader.all("group"))
    take_groups(reader, query)
    query.rank = take_rank(reader)
    _read_place(reader)
    order = None if reader.has("place") else take_order(reader, query)
    take_things(reader, query)
    group_counted(reader, query)
    claim = claim_of(reader, query)
    if placed := _place(reader, query):
        return placed
    if reader.take("correlation"):
        return _correlation(reader, query)
    named = take_figures(reader)

    @cache
    def measure() -> list[Mention]:
        return [query.rank.score] if query.rank and query.rank.score else named or [usual_figure(reader, query)]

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
        query.owners = [each for each in query.owners if each.field and reader.view.names_rows(each.field)]
    return _finished(reader, query, named, order, tested, claim, is_made, is_of_all)


def _finished(reader: Reader, query: Query, named: list[Mention], order: Mention | None, tested: list[Mention], claim: Mention | None, is_made: bool, is_of_all: bool) -> list[Step]:
    keys = _keys(reader, query)
    if not is_made and (rows := _of_rows(reader, query, named, order, tested)) is not None:
        if reader.has("whether") and not query.rank:
            reader.take_all("whether")
            return verdict(reader, query, [], is_of_all)
        return is_claim_true(rows, claim) if claim and reader.take_all("whether") else rows
    if not is_made and not query.figures:
        query.figures = _figures(reader, query, named, tested, order)
    if reader.has("whether") and not query.rank:
        reader.take_all("whether")
        return verdict(reader, query, keys, is_of_all)
    if order:
        by = order.of if order.kind != "figure" else query.figures[0] if query.figures else None
        query.order = (by, reader.is_descending) if by else None
    if not query.figures and not query.having:
        return different_values(query, [*query.each, *(each.expression for each in query.things)])
    if query.rank and not keys:
        raise UnreadableError
    reader.asks_names = bool(query.things) and not (reader.has("howmuch") or reader.says_count or named or query.counts_groups or query.finally_) and bool(query.rank or query.having)
    steps = query.grouped(keys, [*query.each, *(each.expression for each in query.things)])
    return is_claim_true(steps, claim) if claim and reader.take_all("whether") else steps


def _keys(reader: Reader, query: Query) -> list[Expression]:
    """Two people of one name are told apart by their ids."""
    nouns = [each for each in (*query.owners, *query.things) if each.of]
    fields = [each.field for each in nouns if each.field]
    ids = [key for field in fields if (key := reader.view.identity(field)).distinct > field.distinct]
    owner = next((each.field for each in query.owners if each.field), None)
    if owner and not (owner.is_a("entities", "records") and all(reader.view.follows(field, owner) for field in fields)):
        reader.doubt += 0.5
    return list(dict.fromkeys([*query.each, *(key.expression for key in ids), *(each.expression for each in nouns)]))


def _of_rows(reader: Reader, query: Query, named: list[Mention], order: Mention | None, tested: list[Mention]) -> list[Step] | None:
    """The steps, if the answer is of single rows and not of groups."""
    rank, view = query.rank, reader.view
    nouns = (*query.things, *query.owners)
    is_named = any((each.kind == "rows" and not each.field) or (each.field and view.names_rows(each.field)) for each in nouns)
    is_summed = reader.has(*STATISTICS[1:], "group") or query.having or query.counts_groups
    if rank:
        if rank.score is None and rank.word not in IN_TIME:
            rank.score = named.pop(0) if named else tested[0] if tested else usual_figure(reader, query)
        is_asked_too = reader.has("and", "stop", "of", "owned", "have", "howmuch") or (any(map(is_total, named)) and reader.says_count)
        reader.doubt += any(each.name == "verb" or not is_asked_too for each in named)
        return _ranked(reader, query, named, is_named, bool(is_summed))
    if is_summed or query.each or any(map(is_total, named)) or (reader.has("sum") and not reader.is_one_row):
        return None
    if order and order.of:
        query.order = (order.of, reader.is_descending)
    if reader.is_one_row and query.tests[1:] and not (named or nouns or reader.has("list", "which", "howmuch", "whether")):
        reader.line.append(Mention("whether"))  # "Ember Legal still active?"
    if reader.has("whether") and not reader.has("limit"):
        return []
    is_named = is_named and (bool(named) or all(not each.field or view.names_rows(each.field) for each in query.things[:1]) or bool(query.things[1:]))
    if is_named or (reader.is_one_row and (named or nouns)) or (order and not nouns and named and reader.has("rows", "list")):
        return listed_rows(reader, query, named)
    if nouns:
        return None
    if named:
        is_level = all(each.field and each.field.is_level for each in named)
        if is_level and not reader.has("list", "rows") and not reader.either():
            return different_values(query, [converted(reader, each.expression, each) for each in named])
        return listed_rows(reader, query, named) if reader.has("list", "rows") and (is_level or (reader.has("list") and reader.has("rows"))) and not reader.either() else None
    if (reader.has("howmuch", "unit") and not reader.has("list")) or not (query.tests or reader.has("rows", "list", "export")):
        return None
    is_asked = reader.has("list", "which", "export", "excel", "csv") or reader.is_one_row or order
    is_vague = reader.has("which") and (reader.is_one_row or any(each.text.lower() in ("what", "什么", "啥") for each in reader.all("which"))) and not reader.has("rows", "list")
    reader.doubt += 0.5 * is_vague
    is_listed = is_asked or (not reader.usual and not reader.has("sum") and not view.series and reader.either())
    reader.assumed += bool(is_listed and not is_asked)
    return listed_rows(reader, query, []) if is_listed else None


def _ranked(reader: Reader, query: Query, named: list[Mention], is_named: bool, is_summed: bool) -> list[Step] | None:
    rank = query.rank
    assert rank
    score, subject = rank.score, subject_of(reader, query)
    is_plain = score is None or not is_total(score)
    if not query.things and not query.owners and not rank.of_rows:
        if query.each and (not is_plain or is_summed or reader.periodic or (rank.count or rank.nth) or reader.has("which")):
            query.things, query.each = [Mention("label", query.each[-1])], query.each[:-1]
            return None
        if score and is_plain and not (rank.count or rank.fraction or named) and not (reader.has("which") and reader.is_chinese and score.kind != "date") and not (reader.has("rows") and score.kind == "date" and score.text == ""):
            query.figures, query.rank = extreme(reader, query), None
            if len(query.figures) == 2 and reader.take_all("difference", "minus", "more", "than", "range"):
                query.workings, query.figures = query.figures, [call("minus", *query.figures)]
                reader.take_all("between")
            return None
    if not is_plain or is_summed:
        return None
    if rank.of_rows or is_named or not (query.things or query.owners) or rank.word in (*IN_TIME, "near"):
        return ranked_rows(reader, query, named)
    field = score.field if score else None
    if field and field.is_level and subject:
        is_own = reader.view.follows(field, subject)
        if not is_own and not reader.either():
            reader.asks_names = not reader.has("howmuch")
            return ranked_rows(reader, query, named)
    return None


def _figures(reader: Reader, query: Query, named: list[Mention], tested: list[Mention], order: Mention | None) -> list[Expression]:
    scored = [query.rank.score] if query.rank and query.rank.score else []
    wanted = [*scored, *named]
    if scored and any(map(is_total, named)) and query.rank and query.rank.count and not reader.has("and", "stop", "have"):
        reader.doubt += 0.5
    if not wanted and query.having:
        return [each.expression for each in tested[:1] if is_total(each)]
    if not wanted and query.things and not (order or reader.has("howmuch", *STATISTICS)):
        return []
    if not wanted:
        wanted = [each for each in tested[:1] if reader.has("howmuch", *STATISTICS)] or [usual_figure(reader, query)]
    words = reader.all(*STATISTICS)
    figures = [totalled(reader, each) for each in wanted]
    first = wanted[0].expression
    if isinstance(first, Figure) and first.of and reader.has("and", "stop"):  # "total and average pay"
        more = [w for w in words if w in reader.line and w.kind in ("mean", "median", "std")]
        figures += [Figure(word.kind, first.of) for word in more]  # type: ignore[arg-type]
        figures += [Figure("sum", first.of)] * (first.statistic not in ("sum", "distinct") and any(reader.is_beside(w, 1, "and") for w in reader.all("sum")))
        reader.drop(*more)
    if len(figures) > 1:
        reader.take_all("split", "each")
    return list(dict.fromkeys(figures))


def _read_place(reader: Reader) -> None:
    word = reader.first("sort")
    is_of_one = word and reader.is_beside(word, -1, "test", past=["figure"]) and not reader.has("label", "rows")
    if word and is_of_one and word.text.lower() in ("rank", "ranks", "排名"):
        reader.put(word, word.but(kind="place"))


def _place(reader: Reader, query: Query) -> list[Step] | None:
    """ "Where does Leeds rank by sales?"."""
    named = next((t for t in reader.all("test") if t.name in ("value", "part") and t.field), None)
    if not (reader.has("place") and named and named.field):
        return None
    reader.drop(named, *reader.all("place", "by"))
    figure = totalled(reader, (take_figures(reader) or [usual_figure(reader, query)])[0])
    way = reader.take("ascending", "descending")
    place = Window("rank", order=figure, descending=not way or way.kind == "descending")
    query.tests += conjuncts(take_tests(reader))
    grouping = Aggregate((figure,), (named.field.expression,))
    return [*query.filter(), grouping, Derive((place,)), Sort(place), Show(), Filter(named.expression), Select((place,))]


def _correlation(reader: Reader, query: Query) -> list[Step]:
    figures = reader.take_all("figure")
    if len(figures) != 2 or any(map(is_total, figures)):
        raise UnreadableError
    reader.take_all("between", "versus", "whether")
    query.figures = [Figure("correlation", figures[0].of, second=figures[1].of)]
    query.tests += conjuncts(take_tests(reader))
    return query.grouped(query.each, query.each)
