"""Periods that count from now become dates, and one that the file does not reach is refused."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from babel.dates import format_date

from core.meaning import Catalog
from core.plan.cells import StoredColumn, date_range
from core.plan.errors import Alternative, PlanError
from core.plan.periods import as_dates, counted_from
from schemas.expression import Call, Column, Corrected, Day, During, Expression, Other, Period
from schemas.message import msg
from schemas.plan import Aggregate, Filter, Plan
from schemas.trees import conjuncts, figures_in, replaced, rewritten, unnamed


def dated(plan: Plan, catalog: Catalog, today: date) -> Plan:
    """Only the Plan's own steps: the Plans inside it are checked in their turn."""

    def fixed(part: object, table: str = plan.table) -> Expression | None:
        if isinstance(part, Other):
            return Other(part.table, rewritten(part.of, lambda inner: fixed(inner, part.table)))
        if part == Call("today"):
            return Corrected(Call("today"), Day(today), "dated")
        if isinstance(part, During) and part.period.unit:
            days = _days_of(part.of, table, catalog) if part.period.from_latest else None
            period = counted_from(days[1] if days else today, part.period)
            return Corrected(part, During(part.of, period), "dated")
        return part if isinstance(part, Corrected) else None

    return rewritten(plan, fixed)


def require_periods(asked: Plan, plan: Plan, catalog: Catalog) -> None:
    """A month that the file does not reach has no total, and its count is not 0."""
    for test in _periods(plan):
        during = unnamed(test)
        assert isinstance(during, During)
        period, days = as_dates(during.period), _days_of(during.of, plan.table, catalog)
        if not (days and period.start and period.end):
            continue
        if period.end < days[0] or period.start > days[1]:
            is_year = (period.end - period.start).days > 360
            latest = Period(days[1].year, () if is_year else (days[1].month,))
            said = test.asked if isinstance(test, Corrected) else test
            instead = replaced(asked, {said: replace(during, period=latest)})
            label = format_date(days[1], "yyyy" if is_year else "yyyy-MM", "en")
            raise PlanError(
                msg(
                    "The file has nothing for {start} to {end}. It runs from {first} to {last}.",
                    start=str(period.start),
                    end=str(period.end),
                    first=str(days[0]),
                    last=str(days[1]),
                ),
                [Alternative(msg("The same for {period}", period=label), instead)],
            )


def _periods(plan: Plan) -> Iterator[Expression]:
    """Those that a whole result, or a total in it, depends on."""
    for step in plan.steps:
        tests = conjuncts(step.test) if isinstance(step, Filter) else []
        for each in step.figures if isinstance(step, Aggregate) else ():
            for figure in figures_in(each):
                if getattr(figure, "statistic", "count") not in ("count", "distinct"):
                    tests += conjuncts(getattr(figure, "where", None))
        yield from (test for test in tests if isinstance(unnamed(test), During))


def _days_of(column: Expression, table: str, catalog: Catalog) -> tuple[date, date] | None:
    column = unnamed(column)
    if isinstance(column, Other):
        return _days_of(column.of, column.table, catalog)
    found = catalog.tables.get(table)
    dates = [each.name for each in found.info.columns if each.is_date] if found else []
    if found and isinstance(column, Column) and column.name in dates:
        return date_range(StoredColumn(found, column.name))
    return None
