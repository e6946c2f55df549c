"""Every Plan that a question can mean, on every table, the likeliest first."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import product
from operator import attrgetter
from pathlib import Path

from core.analyst.audit import Objection, objection_to
from core.analyst.composing.compose import compose
from core.analyst.jobs import TOPICS
from core.analyst.mentions.lattice import Line
from core.analyst.mentions.mention import Mention
from core.analyst.mentions.scanning import Scanner
from core.analyst.parsing.leftovers import leftovers
from core.analyst.parsing.phrases import with_output
from core.analyst.parsing.reader import Reader, Setting, attempts
from core.analyst.tables.view import View, look_ups, view_of
from core.meaning import Catalog
from core.meaning.headers import header
from core.meaning.stems import words_of
from core.meaning.vocabulary import is_a
from schemas.answer import Answer
from schemas.expression import Other
from schemas.meaning import Item
from schemas.message import Message
from schemas.plan import Filter, Plan
from schemas.taught import TaughtWord
from schemas.trees import columns_used, parts

MOST_TABLES = 12
MOST_FIRM, MOST_LOOSE = 40, 60  # lines that are read, on each table
DEALS = ("单", "笔", "次", "人次")  # counters of what happened, and not of things
Taught = Callable[[str], Sequence[TaughtWord]]  # by table
# How far down a button goes for each word that it leaves out.
DOUBTS = {"label": 0.8, "figure": 1.0, "date": 0.8, "unit": 0.6, "test": 2.0, "number": 1.8}


@dataclass(frozen=True)
class Reading:
    plan: Plan
    line: Line
    assumed: int
    doubt: float  # above nothing, it may be offered but does not answer
    ignored: tuple[Mention, ...] = ()
    corrections: tuple[Item, ...] = ()
    is_job: bool = False
    asks_names: bool = False
    is_settled: bool = False
    objection: Objection = Objection.NONE  # with one, it does not answer alone


class Readings:
    def __init__(
        self,
        question: str,
        catalog: Catalog,
        taught: Taught,
        today: date,
        is_chinese: bool,
        history: Sequence[Answer],
    ) -> None:
        names = sorted(catalog.tables, key=lambda name: name != catalog.focus)[:MOST_TABLES]
        views = [view_of(name, catalog) for name in names]
        self.lacking: list[Message] = []
        self._catalog, self._focus = catalog, views[0]
        earlier = _leaned_on(history)
        offered = [o.plan for each in history[-1:] for o in each.options[:1]]
        narrowed = any(parts(offered, Filter, across_tables=True))
        self._settings = [
            Setting(view, catalog, today, is_chinese, earlier, bool(history), narrowed)
            for view in views
        ]
        scanners = [
            Scanner(v, [o for o in views if o is not v], taught(v.name), today, bool(history))
            for v in views
        ]
        self._lines = [scanner.lines(question) for scanner in scanners]
        topics = [topic for topic in TOPICS if topic.is_raised(question, len(views))]
        self._job_lines = [
            [(topic, replace(scanner, jobs=topic.lexicon).lines(question)) for topic in topics]
            for scanner in scanners
        ]

    @property
    def best_line(self) -> Line:
        return min(
            (lines[0] for lines in self._lines if lines),
            key=lambda line: line.doubt,
            default=Line(),
        )

    @cached_property
    def _of_firm_lines(self) -> list[Reading]:
        return list(
            self._read(lambda lines: [each for each in lines if not each.doubt][:MOST_FIRM])
        )

    @cached_property
    def rivals(self) -> list[Reading]:
        """Those that use every word and supply the least. A job has the first refusal."""
        firm = [each for each in self._of_firm_lines if not each.doubt]
        firm = [each for each in firm if each.is_job] or firm
        least = min((each.assumed for each in firm), default=0)
        plain = [each for each in firm if each.assumed == least]
        narrower = (r for r in firm if r.assumed == least + 1 and _is_narrower(r, plain))
        firm = sorted([*plain, *narrower], key=attrgetter("objection"))
        return _different([each for each in firm if each.objection < Objection.MISSHAPEN] or firm)

    @cached_property
    def all(self) -> list[Reading]:
        loose = self._read(lambda lines: [each for each in lines if each.doubt][:MOST_LOOSE])
        found = [*self._of_firm_lines, *loose]
        found.sort(
            key=lambda each: (
                each.doubt + 0.5 * bool(each.objection) + 0.15 * each.assumed - 0.4 * each.is_job
            )
        )
        return _different([*self.rivals, *found])

    def _read(self, which: Callable[[list[Line]], list[Line]]) -> Iterator[Reading]:
        for setting, lines, job_lines in zip(
            self._settings, self._lines, self._job_lines, strict=True
        ):
            for topic, found in job_lines:
                for line, recognise in product(which(found), topic.recognisers):
                    yield from self._readings(line, setting, recognise, is_job=True)
            for line in which(lines):
                yield from self._readings(line, setting, compose)

    def _readings(
        self,
        line: Line,
        setting: Setting,
        read: Callable[[Reader], Plan | None],
        is_job: bool = False,
    ) -> Iterator[Reading]:
        for reader, plan in attempts(line, setting, read):
            if reader.lacking and not line.doubt:
                self.lacking.append(reader.lacking)
            if plan is None:
                continue
            whole = with_output(reader, plan)
            for mention in leftovers(reader, whole):
                reader.ignore(mention, DOUBTS.get(mention.kind, 1.4))
            ignored = (*(each for each in line.mentions if each.kind == "skipped"), *reader.ignored)
            assumed = reader.assumed + (0 if is_job else self._away(whole, line, reader))
            yield Reading(
                whole,
                line,
                assumed,
                reader.doubt,
                ignored,
                tuple(reader.corrections),
                is_job,
                reader.asks_names,
                reader.is_settled,
                objection_to(whole, reader),
            )

    def _away(self, plan: Plan, line: Line, reader: Reader) -> int:
        """A question is about the table in focus, unless it names another or suits no other."""
        view, last = reader.view, reader.setting.last_plan
        if reader.leans_on_earlier:
            return 0
        is_named = any(each.kind == "table" and each.name == view.name for each in line.mentions)
        is_linked = any(link.table == view.name for link in self._focus.meaning.links)
        is_here = view is self._focus or is_named or bool(last and last.table == view.name)
        is_here |= (
            is_linked
            and view.table.info.family != self._focus.table.info.family
            and _looks_up(view, self._focus)
            and not _could_be_asked_of(self._focus, plan)
        )
        if _stacks_unlike_things(self._focus):
            is_here = view.name in self._focus.table.info.stacked_from or (
                is_here and view is not self._focus
            )
        counts_deals = any(m.kind == "rows" and m.text in DEALS for m in line.mentions)
        is_here &= not (counts_deals and _is_a_list(view))
        return (not is_here) + 2 * _is_only_about_another(plan, line, view)


def _stacks_unlike_things(view: View) -> bool:
    """Quotes and orders may have the same columns, but unlike two months they do not add up."""
    names = [header(Path(name.rpartition(" / ")[2]).stem) for name in view.table.info.stacked_from]
    kinds = {frozenset(c for c in n.mentioned if is_a(c, "records", "amounts")) for n in names}
    are_akin = bool(names) and bool(set.intersection(*({*each.words} for each in names)))
    kinds = {each - {"record"} for each in kinds}
    return len(kinds if are_akin else kinds - {frozenset()}) > 1


def _is_a_list(view: View) -> bool:
    """A catalogue's rows are no orders."""
    is_looked_up = any(link.cardinality == "one_to_many" for link in view.meaning.links)
    return is_looked_up and not view.having("date")


def _could_be_asked_of(view: View, plan: Plan) -> bool:
    """It has the same columns, so nothing in the question points away from it."""
    used = set() if any(parts(plan, Other)) else {*columns_used(plan, plan.table)}
    return bool(used) and used <= {column.name for column in view.table.info.columns}


def _looks_up(one: View, other: View) -> bool:
    pairs = ((one, other), (other, one))
    return any(
        k.table == b.name and k.cardinality == "many_to_one"
        for a, b in pairs
        for k in a.meaning.links
    )


def _is_only_about_another(plan: Plan, line: Line, view: View) -> bool:
    """The suppliers' average rating is not to be taken over their orders."""
    keys = {link.column for link in look_ups(view.meaning) if link.cardinality == "many_to_one"}
    used = set(columns_used(plan, view.name)) if keys else set()
    says_own = any(
        (
            m.kind == "rows"
            and (m.name != "counter" or m.text in DEALS)
            and not (m.field and m.field.name in keys)
        )
        or (m.kind == "verb" and m.name)
        or (m.kind == "table" and m.name == view.name)
        for m in line.mentions
    )
    return bool(used) and used <= keys and not says_own


def _is_narrower(reading: Reading, others: Sequence[Reading]) -> bool:
    """Others take the 付款 of 付款的报销 for any row, but it may be the status 已付款."""
    theirs = [m for each in others for m in each.line.mentions]
    loose = {m.span for m in theirs if m.kind in ("rows", "date", "verb")}
    loose -= {m.span for m in theirs if m.kind in ("test", "figure")}
    verbs = loose & {m.span for m in theirs if m.kind == "verb"}
    if any(m.kind == "table" and m.span in verbs for m in reading.line.mentions):
        return True  # the "received" of "units received" may be received.csv
    states = (m for m in reading.line.mentions if m.kind == "test" and m.span in loose)
    qualifying = {m.span[0] for m in reading.line.mentions if m.kind == "owned"}
    return any(m.field and m.field.holds("status") and m.span[1] in qualifying for m in states)


def _different(readings: list[Reading]) -> list[Reading]:
    """Of two with one Plan, that whose guesses all have a use, since a click teaches them."""
    kept: dict[Plan, Reading] = {}
    for reading in readings:
        first = kept.setdefault(reading.plan, reading)
        is_as_likely = first.doubt and reading.doubt < first.doubt + 0.75
        if is_as_likely and _supplied(reading) < _supplied(first):
            kept[reading.plan] = replace(reading, doubt=first.doubt)
    return list(kept.values())


def _supplied(reading: Reading) -> tuple[int, int]:
    guesses = [each for each in reading.line.mentions if each.name == "guess" and each.field]
    return reading.assumed, len(guesses)


def _leaned_on(history: Sequence[Answer]) -> list[Answer]:
    """The last answers that have a Plan. A whole question that got none cuts off those before."""
    found = []
    for answer in reversed(history):
        if answer.status == "answered" and answer.program and answer.program.plan:
            found.append(answer)
        elif answer.status == "answered" or not _is_a_fragment(answer.question):
            break
    return found[:2]


def _is_a_fragment(question: str) -> bool:
    words = [word for word in words_of(question) if word[0].isalnum()]
    return words[:1] in (["and"], ["那"]) or words[-1:] == ["呢"] or words[1:2] == ["about"]
