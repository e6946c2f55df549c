"""Tries every likely reading of a question on every table, and keeps those that make a Plan."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pydantic import ValidationError

from core.analyst.glossary import Glossary
from core.analyst.grammar.doubts import Draft
from core.analyst.grammar.earlier import Earlier
from core.analyst.grammar.parsing import Setting, parse
from core.analyst.plan import Plan, Term
from core.analyst.reading.faults import NotInFileError, TooLongError, UnreadError, WhichYearError
from core.analyst.reading.lattice import Path
from core.analyst.reading.links import lookup_join
from core.analyst.reading.scanning import Scan, scan
from core.analyst.reading.sheet import Sheet, sheet_of
from core.analyst.reading.wide_tables import columns_in_play, is_wide
from core.analyst.validation import PlanError, columns_of, validate
from core.analyst.vocabulary import OPERATORS, pieces, words_of
from core.evidence.inquiry import Inquiry
from schemas.answer import Answer

MOST_TABLES = 12
# The work grows faster than a question's pieces, and is done again for each sheet.
MOST_PIECES, MOST_IN_ALL, ALWAYS_READ = 100, 600, 40
TIE = 0.035  # readings this close in cost are equally likely
OTHER_TABLE, JOINED = 0.25, 0.35

Fault = UnreadError | NotInFileError | WhichYearError


@dataclass
class Readings:
    drafts: list[tuple[float, Draft]] = field(default_factory=list)
    faults: list[tuple[float, Fault]] = field(default_factory=list)
    scans: list[tuple[Sheet, Scan]] = field(default_factory=list)

    @property
    def likeliest(self) -> list[Draft]:
        """One Plan, or those between which only the person can choose."""
        ordered = sorted(self.drafts, key=lambda each: each[0])
        tied = {d.plan: d for cost, d in reversed(ordered) if cost <= ordered[0][0] + TIE}
        # A breakdown with its total also answers the reading without it.
        return [
            draft
            for plan, draft in reversed(tied.items())
            if plan.subtotals or plan.but(subtotals=True) not in tied
        ]

    @property
    def fault(self) -> Fault | None:
        """A reading that the file cannot answer is not passed over for a less likely one."""
        best = min((cost for cost, _ in self.drafts), default=float("inf"))
        faults = sorted(self.faults, key=lambda each: each[0])
        firm: list[Fault] = [
            f for cost, f in faults if not isinstance(f, UnreadError) and cost < best - 0.45
        ]
        return next(iter(firm or ([] if self.drafts else [f for _, f in faults])), None)


def read(inquiry: Inquiry, year: int | None = None) -> Readings:
    """Raises `TooLongError`."""
    if (length := len(pieces(inquiry.question))) > MOST_PIECES:
        raise TooLongError
    readings, earlier = Readings(), _earlier(inquiry)
    sheets = list(_sheets(inquiry, earlier))
    if length > ALWAYS_READ and length * len(sheets) > MOST_IN_ALL:
        raise TooLongError
    for sheet in sheets:
        table = sheet.table
        others = [
            other for other in inquiry.tables.values() if other is not table and not is_wide(other)
        ]
        taught = Glossary(inquiry.personal_shelf, table.info.family).all()
        found = scan(inquiry.question, sheet, others[:MOST_TABLES], taught, inquiry.today)
        readings.scans.append((sheet, found))
        continued = earlier if earlier and earlier.plan.table == table.name else None
        is_elsewhere = earlier is not continued
        setting = Setting(
            sheet, inquiry.today, continued, bool(inquiry.history), year, is_elsewhere
        )
        if not found.unknown:
            away = OTHER_TABLE * (table.name != inquiry.focus and not continued)
            _try_paths(readings, found.paths, away, setting, inquiry)
    return readings


def _try_paths(
    readings: Readings, paths: list[Path], extra: float, setting: Setting, inquiry: Inquiry
) -> None:
    best = float("inf")
    for path in paths:
        if path.cost > best + TIE:
            return
        try:
            draft = parse(path.line, setting)
            plan = Plan.model_validate(draft.plan.model_dump())
            validate(plan, columns_of(plan, inquiry.tables))
        except (UnreadError, NotInFileError, WhichYearError) as fault:
            readings.faults.append((path.cost + extra, fault))
        except (PlanError, ValidationError):
            readings.faults.append((path.cost + extra, UnreadError()))
        else:
            if path.cost < best:
                best, extra = path.cost, extra + JOINED * bool(plan.join)
            is_kept = bool(
                setting.earlier and plan.groups and plan.groups == setting.earlier.plan.groups
            )
            readings.drafts.append(
                (path.cost + extra - 2 * TIE * is_kept, replace(draft, plan=plan))
            )


def _sheets(inquiry: Inquiry, earlier: Earlier | None) -> Iterator[Sheet]:
    """The table in focus first. Each comes with the tables that it can look things up in."""
    names = sorted(inquiry.tables, key=lambda name: name != inquiry.focus)[:MOST_TABLES]
    tables = [inquiry.tables[name] for name in names]
    lookups = [table for table in tables if not is_wide(table)]
    used = [name for term in earlier.plan.parts(Term) for name in term.columns] if earlier else []
    for table in tables:
        if is_wide(table):
            yield Sheet(table, only=columns_in_play(table, inquiry.question, used))
            continue
        joins = [(lookup_join(table, other), other) for other in lookups if other is not table]
        joined = [sheet_of(table, join, other) for join, other in joins if join]
        yield from joined or [sheet_of(table)]


def _earlier(inquiry: Inquiry) -> Earlier | None:
    """The last answer's Plan, unless a model answered, or a new question was declined, since."""
    if _points_at_declined(inquiry):
        return None
    turns = (a for a in reversed(inquiry.history) if a.status == "answered" or not _is_fragment(a))
    last = _as_earlier(next(turns, None), inquiry)
    return last and replace(last, before=_as_earlier(next(turns, None), inquiry))


def _points_at_declined(inquiry: Inquiry) -> bool:
    """After "and Sales?" got no answer, "of those" does not mean the rows before it."""
    return _refers(inquiry.question) and any(
        last.status != "answered" and not _refers(last.question) for last in inquiry.history[-1:]
    )


def _refers(question: str) -> bool:
    """By two words or characters, since "that" and 这 alone have other uses."""
    return any("refer" in OPERATORS.get(pair, []) for pair in pairwise(words_of(question)))


def _as_earlier(answer: Answer | None, inquiry: Inquiry) -> Earlier | None:
    if answer is None or answer.program is None or answer.program.old_plan is None:
        return None
    plan = Plan.model_validate(answer.program.old_plan)
    if plan.subject != "data" or plan.table not in inquiry.tables:
        return None
    is_narrowed = len(plan.groups) == 1 and (plan.having or (plan.rank and plan.rank.count))
    if is_narrowed and (plan.count_groups or plan.is_pooled) and answer.table:
        return Earlier(plan, tuple(row[0] for row in answer.table.rows))
    is_listed = is_narrowed and not plan.check
    winners = tuple(answer.values[:: len(plan.measures) + 1]) if is_listed else ()
    return Earlier(plan, winners, is_one_cell=len(answer.values) == 1)


def _is_fragment(answer: Answer) -> bool:
    words = tuple(word for word in words_of(answer.question) if word[0].isalnum())
    ends = (words[:1], words[:2], words[-1:])
    return any({"again", "and"} & set(OPERATORS.get(phrase, [])) for phrase in ends)
