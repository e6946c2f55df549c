"""What a comparison with a budget is asked for, and how the Meaning fills it in."""

from typing import Annotated, Literal

from core.jobs.parameters import (
    ColumnName,
    Condition,
    Formula,
    Parameters,
    Setting,
    TableName,
    Where,
)
from core.jobs.pieces import By, Every, Lowest, Top, Within
from core.jobs.roles import amounts, called, focus_first, groupings, holder, is_a_plan
from core.jobs.timeline import stretch_in
from core.meaning import Catalog
from core.meaning.headers import header
from core.meaning.vocabulary import cell_senses, is_a
from core.store.table import Table
from schemas.meaning import Meaning
from schemas.message import msg

View = Literal["all", "over", "under", "met", "within"]
VIEWS = {
    "all": msg("All"),
    "over": msg("Those above"),
    "under": msg("Those below"),
    "met": msg("Those that reach it"),
    "within": msg("Those that stay within it"),
}
Asked = Literal["variance", "attainment", "remaining"]
PLANS = {"budget", "target"}


class Budget(Parameters, frozen=True):
    """Actual figures against a budget or target: variance, attainment, who is over or under.

    `budget` is one column, or one for each month. The tables may be at different grains: they
    are joined on the columns that they share and on the period.
    """

    table: Annotated[str, TableName(msg("Actual figures"))]
    budget_table: Annotated[str, TableName(msg("Budget or target"))]
    actual: Annotated[str, ColumnName(msg("Actual"), "numbers")]
    budget: Annotated[tuple[str, ...], ColumnName(msg("Budget columns"), "numbers", "budget_table")]
    by: By = ()
    every: Every = None
    period: Within = None
    show: Annotated[View, Setting(msg("Show"), choices=VIEWS)] = "all"
    date: Annotated[str | None, ColumnName(msg("Date"), "dates", is_rare=True)] = None
    percent: Annotated[float, Setting(msg("Above or below (%)"), is_rare=True)] = 100
    top: Top = None
    lowest: Lowest = False
    where: Where = None
    budget_by: Annotated[
        tuple[str, ...],
        ColumnName(msg("For each, in the budget"), "labels", "budget_table", is_rare=True),
    ] = ()
    budget_where: Annotated[
        Condition, Formula(msg("Only the budget rows where"), "budget_table")
    ] = None
    figure: Asked | None = None  # the direct answer, and what `top` ranks by
    give: Literal["table", "count", "whether"] = "table"


def propose(catalog: Catalog) -> list[Budget]:
    found = []
    for plans in focus_first(catalog):
        columns = budget_columns(catalog.tables[plans], catalog.meaning(plans))
        for table in focus_first(catalog) if columns else ():
            keys = shared_keys(catalog, table, plans)
            if keys or table != plans:
                found += _proposed(catalog, table, plans, columns, [*keys])
    return sorted(found, key=lambda each: not each.by)


def _proposed(
    catalog: Catalog, table: str, plans: str, columns: list[tuple[str, ...]], keys: list[str]
) -> list[Budget]:
    meaning, own = catalog.meaning(table), catalog.tables[table]
    if table == plans:
        keys = groupings(own, meaning) or keys
    elif budget_columns(own, meaning) or not (keys or is_dated(catalog, table, plans)):
        return []
    found = []
    for budget in columns:
        is_spending = "budget" in header(budget[0]).mentioned and table == plans
        said = {c for c in header(budget[0]).mentioned - PLANS if is_a(c, "amounts")}
        alike = [
            c
            for c in amounts(meaning)
            if said & {*meaning.concepts.get(c, ())} and _is_figure(said)
        ]
        actuals = [
            *filter(
                None, [holder(meaning, "actual", *("spend", "cost") * (is_spending and not said))]
            ),
            *alike,
            *amounts(meaning),
        ]
        if table == plans:
            actuals = (
                [*budget[:1]]
                if meaning.scenario.column
                else [c for c in actuals if c not in budget and not stretch_in(c)]
            )
        if actuals:
            found.append(
                Budget(
                    table=table,
                    budget_table=plans,
                    actual=actuals[0],
                    budget=budget,
                    by=tuple(keys[:1]),
                )
            )
    return found


def is_dated(catalog: Catalog, *tables: str) -> bool:
    meanings = map(catalog.meaning, tables)
    return all(each.dates or each.about("month") or each.about("quarter") for each in meanings)


def _is_figure(concepts: set[str]) -> bool:
    return any(is_a(concept, "amounts") for concept in concepts)


def budget_columns(table: Table, meaning: Meaning) -> list[tuple[str, ...]]:
    """Each budget that the table holds: a column, or a column for each period."""
    if meaning.scenario.column:
        return [(column,) for column in amounts(meaning)[:1] if scenarios(table, meaning)]
    numbers = [m.column for m in meaning.measures if m.adds != "never"]
    named = [column for column in numbers if is_a_plan(column, meaning)]
    if not named and not PLANS.isdisjoint(called(table)) and not holder(meaning, "actual"):
        named = numbers
    by_period: dict[tuple[int, frozenset[str]], list[str]] = {}
    for column in named:
        if stretch := stretch_in(column):
            figures = frozenset(c for c in header(column).mentioned if is_a(c, "amounts"))
            by_period.setdefault((stretch.months, figures), []).append(column)
    wide = [tuple(by_period[key]) for key in sorted(by_period, key=lambda key: key[0])]
    if wide and len(wide[0]) > 1:
        return wide[:1]  # the others are their totals
    plain = [(column,) for column in named if not stretch_in(column)]
    return wide + sorted(
        plain, key=lambda each: each[0] not in [m.column for m in meaning.measures if m.money]
    )


def scenarios(table: Table, meaning: Meaning) -> tuple[object, object] | None:
    """The labels of the actual rows and of the budget's, where one table has both."""
    labels = table.arrow[meaning.scenario.column].unique().drop_null().to_pylist()
    found = {sense: label for label in labels for sense in cell_senses(label, "scenarios")}
    return (found["actual"], found["budget"]) if {"actual", "budget"} <= found.keys() else None


def shared_keys(catalog: Catalog, table: str, plans: str) -> dict[str, str]:
    """The labels that both tables have, by their names in the table of actual figures."""
    meaning, theirs = catalog.meaning(table), catalog.meaning(plans)
    names = {
        each.name for each in catalog.tables[plans].info.columns if each.kind in ("text", "id")
    }
    found = {
        link.column: link.other_column
        for link in meaning.links
        if link.table == plans and link.cardinality != "none"
    }
    for column in catalog.tables[table].info.columns:
        said = meaning.concepts.get(column.name, ())
        is_aside = any(c in ("description", "status", "currency") for c in said)
        if column.name in names - {*found.values(), meaning.scenario.column} and not is_aside:
            found.setdefault(column.name, column.name)
    return {
        own: other
        for own, other in found.items()
        if not any(is_a(c, "parts_of_dates") for c in theirs.concepts.get(other, ()))
        and not stretch_in(str(catalog.tables[plans].arrow[other][0]))
    }
