"""A Meaning in plain sentences, for a person to check and for a model to follow."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from schemas.expression import Call, Column, Expression
from schemas.meaning import (
    Calendar,
    FiscalYear,
    Grain,
    Item,
    Link,
    Meaning,
    Measure,
    Scenario,
    Status,
)
from schemas.message import Message, msg


@dataclass(frozen=True)
class Line:
    item: Item
    sentences: tuple[Message, ...]

    def __str__(self) -> str:
        return " ".join(map(str, self.sentences))


def lines_of(meaning: Meaning) -> list[Line]:
    """Only what is not obvious, with what changes totals first."""
    measures = sorted(meaning.measures, key=lambda m: m.adds == "never" and not m.ratio)
    changes_totals = [m for m in measures if m.adds != "never" or m.ratio]
    lines = [
        _grain(meaning.grain),
        _scenario(meaning.scenario),
        *map(_measure, changes_totals),
        *map(_status, meaning.statuses),
        *([_calendar(meaning.calendar)] if meaning.dates[1:] else []),
        _fiscal_year(meaning.fiscal_year),
        *map(_link, meaning.links),
        *map(_measure, measures[len(changes_totals) :]),
    ]
    return [line for line in lines if line.sentences]


def _grain(grain: Grain) -> Line:
    if grain.parent:
        return Line(
            grain, (msg("One row is a line of one {parent}.", parent=_quoted([grain.parent])),)
        )
    said = msg("There is one row for each {key}.", key=_quoted(grain.key, " + "))
    return Line(grain, (said,) if grain.key else ())


def _measure(measure: Measure) -> Line:
    return Line(measure, tuple(_about(measure)))


def _about(measure: Measure) -> Iterator[Message]:
    column, per = _quoted([measure.column]), _quoted(measure.per, " + ")
    if measure.adds == "once":
        yield msg(
            "{column} repeats on the rows of each {per}, and counts once.", column=column, per=per
        )
    elif measure.adds == "latest":
        yield _held(measure, column, per)
    elif measure.ratio and measure.adds == "never":
        yield msg(
            "{column} is {above} ÷ {below}, so it is worked out from their totals.",
            column=column,
            above=_formula(measure.ratio.numerator),
            below=_formula(measure.ratio.denominator),
        )
    elif measure.adds == "never":
        yield msg("{column} does not add up.", column=column)
    elif measure.basis == "confirmed" and not (measure.unit_column or measure.sign):
        yield msg("{column} adds up.", column=column)
    if measure.unit_column:
        yield msg(
            "{column} is kept apart for each {unit}.",
            column=column,
            unit=_quoted([measure.unit_column]),
        )
    if measure.sign:
        yield msg(
            "{column} is negative where {sign} is {values}.",
            column=column,
            sign=_quoted([measure.sign.column]),
            values=_quoted(measure.sign.negative),
        )


def _held(measure: Measure, column: str, per: str) -> Message:
    if measure.opening:
        return msg(
            "{column} holds at the start of a period, so the first one counts.", column=column
        )
    if not measure.running:
        return msg("{column} holds at a point in time, so the latest date counts.", column=column)
    if per:
        return msg("{column} is a running balance for each {per}.", column=column, per=per)
    return msg("{column} is a running balance.", column=column)


def _status(status: Status) -> Line:
    column, values = _quoted([status.column]), _quoted(status.void)
    if status.left_out:
        said = msg("Rows where {column} is {values} are left out.", column=column, values=values)
    else:
        said = msg(
            "Rows where {column} is {values} are void, but still counted.",
            column=column,
            values=values,
        )
    return Line(status, (said,) if status.void else ())


def _scenario(scenario: Scenario) -> Line:
    said = msg(
        "{column} tells versions of the same figures apart, so they are never added together.",
        column=_quoted([scenario.column]),
    )
    return Line(scenario, (said,) if scenario.column else ())


def _calendar(calendar: Calendar) -> Line:
    said = msg("Months and years go by {column}.", column=_quoted([calendar.default]))
    return Line(calendar, (said,) if calendar.default else ())


def _fiscal_year(year: FiscalYear) -> Line:
    said = msg("The financial year starts in month {month}.", month=year.first_month)
    return Line(year, (said,) if year.first_month != 1 or year.basis == "confirmed" else ())


def _link(link: Link) -> Line:
    said = msg(
        "{column} matches {other} in {table}.",
        column=_quoted([link.column]),
        other=_quoted([link.other_column]),
        table=link.table,
    )
    return Line(link, (said,) if link.cardinality != "none" else ())


def _formula(part: Expression) -> str:
    if isinstance(part, Call):
        sign = {"minus": " − ", "plus": " + ", "times": " × "}.get(part.function, ", ")
        return f"({sign.join(map(_formula, part.arguments))})"
    return _quoted([part.name]) if isinstance(part, Column) else "…"


def _quoted(names: Iterable[object], between: str = ", ") -> str:
    return between.join(f"“{name}”" for name in names)
