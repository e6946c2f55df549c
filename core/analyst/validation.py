"""Whether a Plan fits its table, said plainly before any code runs."""

from collections.abc import Mapping
from typing import get_args

from core.analyst.plan import Filter, Grain, Measure, Pick, Plan, Term
from core.store.table import Table
from schemas.message import SheetproofError, msg
from schemas.table import Column

ORDERS = (">", ">=", "<", "<=", "between")
SIGNS = ("plus", "minus", "times", "over")


class PlanError(SheetproofError):
    pass


def columns_of(plan: Plan, tables: Mapping[str, Table]) -> dict[str, Column]:
    """The table's columns, and those of a joined table that it lacks."""
    columns: dict[str, Column] = {}
    for name in [plan.table, *([plan.join.table] if plan.join else [])]:
        if name not in tables:
            raise PlanError(msg("The table {table} is no longer here.", table=name))
        columns |= {c.name: c for c in tables[name].info.columns if c.name not in columns}
    return columns


def validate(plan: Plan, columns: Mapping[str, Column]) -> None:
    for term in plan.parts(Term):
        _validate_term(term, columns)
    for measure in plan.parts(Measure):
        if measure.term is None and measure.aggregate != "count" and not measure.per:
            raise PlanError(msg("Choose a column to calculate with."))
        if measure.term and (measure.per or measure.aggregate not in ("count", "distinct")):
            _need_figures(measure.term, columns, dates_too=measure.aggregate in ("min", "max"))
    for pick in plan.parts(Pick):
        if pick.by and pick.rank.count:
            _need_figures(pick.by, columns, dates_too=pick.near is None)
    for condition in plan.parts(Filter):
        _validate_filter(condition, columns)
    for name in _used_as_numbers(plan):
        if columns[name].kind == "duration":
            raise PlanError(
                msg(
                    "“{column}” holds lengths of time. They can be added up, averaged and ranked, "
                    "but not combined with other columns or set against a number.",
                    column=name,
                )
            )


def _used_as_numbers(plan: Plan) -> list[str]:
    terms: list[Term | None] = [term for term in plan.parts(Term) if term.op in SIGNS]
    terms += [each.term for each in plan.parts(Filter) if each.values and each.test in ORDERS]
    terms += [pick.by for pick in plan.parts(Pick) if pick.near is not None]
    for measure in plan.parts(Measure):
        is_plain = measure.aggregate not in ("count", "distinct") and not measure.part
        if measure.over or (plan.having and is_plain and measure.unit is None):
            terms += [measure.term, measure.over]
    return [name for term in terms if term for name in term.columns]


def _validate_term(term: Term, columns: Mapping[str, Column]) -> None:
    for name in term.columns:
        if name not in columns:
            raise PlanError(msg("This table has no column named “{column}”.", column=name))
        if term.op in (*get_args(Grain), "days"):
            _need_dates(columns[name])
        elif term.op != "column":
            _need_figures(Term.of(name), columns)


def _validate_filter(condition: Filter, columns: Mapping[str, Column]) -> None:
    term = condition.term
    has_operand = condition.values or condition.other or condition.overall or condition.like
    is_complete = condition.period if condition.test == "period" else has_operand
    if condition.test not in ("empty", "repeated") and not (term and is_complete):
        raise PlanError(msg("A condition needs a column and something to compare it with."))
    if term and condition.period:
        _need_dates(columns[term.column])
    elif term and condition.test in ORDERS:
        _need_figures(term, columns, dates_too=True)


def _need_dates(column: Column) -> None:
    if not column.is_date:
        raise PlanError(msg("“{column}” does not hold dates.", column=column.name))


def _need_figures(term: Term, columns: Mapping[str, Column], dates_too: bool = False) -> None:
    column = columns[term.column]
    is_figure = column.is_numeric or column.kind == "duration" or term.op == "days"
    if not (is_figure or (dates_too and column.is_date)):
        raise PlanError(msg("“{column}” does not hold numbers.", column=column.name))
