"""Proves a Plan, and looks again at a thin answer: no rows at all is not a total of 0."""

from core.analyst.compiling import compile_plan, write_selection
from core.analyst.emit.headings import without_heading_filters
from core.analyst.emit.script import Script
from core.analyst.emit.selection import mask, selected, term_code
from core.analyst.grammar.doubts import Draft
from core.analyst.plan import Filter, Measure, Period, Plan, Side
from core.analyst.reading.calendar import months_in
from core.analyst.reading.fields import fields_of
from core.analyst.replies import choice, option, refusal
from core.analyst.validation import columns_of
from core.analyst.words import Wording
from core.evidence import prove
from core.evidence.inquiry import Inquiry
from schemas.answer import Answer
from schemas.message import SheetproofError, msg
from schemas.program import Program

MOST_LISTED_LEVELS = 12


def settle(draft: Draft, inquiry: Inquiry) -> Answer:
    """Most answers need no second look, so the rows are counted only for one that is thin."""
    inquiry.progress(msg("Computing, and checking every figure"))
    answer = prove(inquiry, compile_plan(draft.plan, inquiry), "builtin")
    if draft.bare and len(answer.values) > MOST_LISTED_LEVELS * bool(draft.plan.show):
        counted = draft.plan.but(show=(), count_groups=True)
        return prove(inquiry, compile_plan(counted, inquiry), "builtin")
    if rival := draft.rival:
        told = 1 if rival.rank and rival.rank.count == 1 else None  # the same winner is enough
        other = prove(inquiry, compile_plan(rival, inquiry), "builtin")
        if other.values[:told] != answer.values[:told]:
            return choice(inquiry, [draft.plan, rival])
    if answer.status == "failed" or not _is_thin(draft, answer):
        return answer
    settled = _looked_at(draft, inquiry)
    if isinstance(settled, Answer):
        return settled
    is_same = settled == draft.plan
    return answer if is_same else prove(inquiry, compile_plan(settled, inquiry), "builtin")


def empty_periods(plan: Plan, inquiry: Inquiry) -> list[str]:
    """In words, the plan's periods with both ends that hold no row of its table."""
    periods = [each for each in plan.parts(Filter) if each.period and not each.negated]
    periods = [f for f in periods if f.period and bool(f.period.start) == bool(f.period.end)]
    try:
        counts = _count_rows(plan, periods, inquiry)[1:] if periods else []
    except SheetproofError:  # proving the plan meets the same fault, and reports it
        return []
    empty = [each.period for each, count in zip(periods, counts, strict=False) if not count]
    return [Wording(inquiry.language).period(period) for period in empty if period]


def _count_rows(plan: Plan, periods: list[Filter], inquiry: Inquiry) -> list[int]:
    """Those selected; those in each period; those on each side; those with the cells needed."""
    plan = without_heading_filters(plan)
    script = Script(columns_of(plan, inquiry.tables), inquiry.language)
    write_selection(script, plan, inquiry)
    whole = "data" if plan.join else "df"
    counts = ["len(rows)", *(f"({mask(script, [each], whole)}).sum()" for each in periods)]
    sides = (plan.comparison.first, plan.comparison.second) if plan.comparison else (Side(),)
    for side in sides:
        frame, measure = selected(script, side.filters, "rows"), side.measure
        term = next((m.term for m in ([measure] if measure else plan.measures)), None)
        term = term or (plan.show[0] if len(plan.show) == 1 else None)
        counts.append(f"{term_code(term, frame)}.count()" if term else f"len({frame})")
    script.add(f"result = [{', '.join(counts)}]")
    result = inquiry.run(Program(code="\n".join(script.lines), table=plan.table))
    return list(result.cells.table.column(0).to_pylist())


def _no_such_period(plan: Plan, condition: Filter, inquiry: Inquiry) -> Answer:
    words = Wording(inquiry.language)
    reason = msg(
        "This table has nothing for “{period}”.", period=words.period(condition.period or Period())
    )
    dates = [
        field for field in fields_of(inquiry.tables[plan.table]) if field.term == condition.term
    ]
    if condition not in plan.filters or not dates:
        return refusal(inquiry, reason)
    year, month = months_in(dates[0])[-1]
    said = condition.period or Period()
    is_year = said.unit == "year" or (said.year and not said.months)
    latest = condition.but(period=Period(year=year, months=() if is_year else (month,)))
    filters = tuple(latest if each == condition else each for each in plan.filters)
    return refusal(inquiry, reason, [option(inquiry, plan.but(filters=filters))])


def _tightened(plan: Plan, rows: int, inquiry: Inquiry) -> Plan | Answer:
    """ "The price of X" is its one row's, and never an average that nobody asked for."""
    shown = tuple(measure.term for measure in plan.measures if measure.term)
    listing = plan.but(measures=(), show=shown, distinct=rows > 1)
    is_level = any(measure.aggregate == "mean" for measure in plan.measures)
    if plan.check or (rows > 1 and not is_level) or any(term.op == "days" for term in shown):
        return plan
    if rows <= MOST_LISTED_LEVELS:
        return listing
    highest = tuple(Measure(aggregate="max", term=term) for term in shown)
    return choice(inquiry, [plan, plan.but(measures=highest), listing])


def _is_none_an_answer(plan: Plan, inquiry: Inquiry) -> bool:
    """For a count it is, unless one row's own words were taken for a category."""
    counts = [m for m in plan.measures if m.aggregate in ("count", "distinct") and not m.part]
    if plan.groups or not counts or len(counts) < len(plan.measures):
        return False
    texts = {f.term for f in plan.filters if f.values and isinstance(f.values[0], str)}
    fields = [field for field in fields_of(inquiry.tables[plan.table]) if field.term in texts]
    return bool(plan.check) or all(field.distinct <= field.filled / 2 for field in fields)


def _is_thin(draft: Draft, answer: Answer) -> bool:
    plan = draft.plan
    if not answer.values or not all(answer.values[:2]) or plan.comparison or plan.check:
        return True
    rows = answer.sources[0].used_rows if answer.sources else None
    is_level = any(measure.aggregate == "mean" for measure in plan.measures)
    return draft.loose and (is_level or rows in (None, 1))


def _looked_at(draft: Draft, inquiry: Inquiry) -> Plan | Answer:
    plan = draft.plan
    periods = [each for each in plan.parts(Filter) if each.period and not each.negated]
    rows, *counts = _count_rows(plan, periods, inquiry)
    for condition, count in zip(periods, counts, strict=False):
        if not count:
            return _no_such_period(plan, condition, inquiry)
    if not (rows and all(counts[len(periods) :])) and not _is_none_an_answer(plan, inquiry):
        words = Wording(inquiry.language, columns_of(plan, inquiry.tables))
        filters = list(without_heading_filters(plan).parts(Filter))
        inner = {each for condition in filters for each in condition.like}
        scope = words.conditions(each for each in filters if each not in inner) or plan.table
        blank = msg("The cells that this needs are empty ({scope}).", scope=scope)
        is_blank = rows and not plan.comparison
        return refusal(inquiry, blank if is_blank else msg("No rows match ({scope}).", scope=scope))
    return _tightened(plan, rows, inquiry) if draft.loose else plan
