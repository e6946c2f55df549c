"""Figures that no column holds but that people ask for by name: profit, age, days late."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.analyst.tables.fields import Field
from core.meaning.formulas import formulas
from core.meaning.vocabulary import is_a
from core.store.table import Table
from schemas.expression import Call, Column, Expression, Named
from schemas.meaning import Adding, Meaning, Measure
from schemas.message import msg
from schemas.trees import call, columns_in

TODAY = Call("today")
DAYS_A_YEAR = 365.25


def worked_out(
    table: Table,
    expression: Expression,
    concept: str = "",
    adds: Adding = "freely",
    money: bool = False,
    unit: str | None = None,
) -> Field:
    measure = Measure(column="", adds=adds, money=money, unit=unit)
    return Field("", expression, "figure", table, concepts=(concept,), measure=measure)


def derived_fields(table: Table, meaning: Meaning, fields: Sequence[Field]) -> Iterator[Field]:
    for concept, ways in formulas(meaning).items():
        for way in ways:
            measures = [*filter(None, map(meaning.measure, columns_in(way)))]
            is_rate = is_a(concept, "levels") and concept != "price"
            if is_rate and isinstance(way.of, Call):
                way = replace(way, of=Call("share", way.of.arguments))
            money = not is_rate and (concept in ("amount", "fee") or any(m.money for m in measures))
            units = {m.unit for m in measures if m.money} if money else set()
            field = worked_out(table, way, concept, money=money, unit=next(iter(units), None))
            yield (
                replace(field, concepts=("fee", "salary", "labour")) if concept == "fee" else field
            )
    held = {
        concept
        for field in fields
        if field.role == "figure"
        for concept in field.concepts
        if not (concept == "nights" and field.is_level)
    }
    for concept, expression, unit in _from_dates(meaning):
        if concept not in held and not (concept == "late" and "delay" in held):
            yield worked_out(
                table, expression, concept, "freely" if concept == "nights" else "never", unit=unit
            )


def _from_dates(meaning: Meaning) -> Iterator[tuple[str, Expression, str]]:
    if birth := meaning.date("birth"):
        yield "age", Named(msg("Age"), call("years", Column(birth), TODAY)), "year"
    if hired := next((d.column for d in meaning.dates if d.column in meaning.about("hired")), None):
        left = meaning.date("end")
        until = call("least", Column(left), TODAY) if left else TODAY
        years = call("over", call("days", Column(hired), until), DAYS_A_YEAR)
        yield "tenure", Named(msg("Years of service"), years), "year"
    start, end = meaning.date("start"), meaning.date("end")
    if start and end and not hired:
        yield (
            "nights",
            Named(
                msg("Days from {first} to {last}", first=start, last=end),
                call("days", Column(start), Column(end)),
            ),
            "day",
        )
    due = meaning.date("due")
    for done in filter(None, (meaning.date("paid"), meaning.date("end"))) if due else ():
        late = call("days", Column(due or ""), Column(done))
        yield (
            "late",
            Named(msg("Days from {first} to {last}", first=due or "", last=done), late),
            "day",
        )
