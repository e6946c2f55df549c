"""What a report on staff is asked for, and how the Meaning fills it in."""

from typing import Annotated, Literal

from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.jobs.people.roll import Roll
from core.jobs.pieces import (
    AsOf,
    By,
    Every,
    Lowest,
    Top,
    Within,
)
from core.jobs.roles import focus_first, groupings
from core.meaning import Catalog
from schemas.message import Message, msg

Measure = Literal[
    "opening", "joiners", "leavers", "headcount", "change", "attrition", "age", "tenure"
]
LABELS: dict[str, Message] = {
    "opening": msg("Opening headcount"),
    "joiners": msg("Joiners"),
    "leavers": msg("Leavers"),
    "headcount": msg("Headcount"),
    "change": msg("Net change"),
    "attrition": msg("Attrition"),
    "age": msg("Average age"),
    "tenure": msg("Average years of service"),
}
Base = Literal["average", "opening", "closing"]
BASES = {
    "average": msg("the average headcount"),
    "opening": msg("the opening headcount"),
    "closing": msg("the closing headcount"),
}
REPORT: tuple[Measure, ...] = ("opening", "joiners", "leavers", "headcount", "attrition")
OF_A_DAY = {"headcount", "age", "tenure"}


class Headcount(Parameters, frozen=True):
    """Headcount, average age and tenure on a date; joiners, leavers and attrition in a period."""

    hired: Annotated[str, ColumnName(msg("Start date"), "dates")]
    left: Annotated[str | None, ColumnName(msg("Leaving date"), "dates")] = None
    figures: Annotated[tuple[Measure, ...], Setting(msg("Show"), choices=LABELS)] = REPORT
    by: By = ()
    as_of: AsOf = None
    period: Within = None
    every: Every = None
    born: Annotated[str | None, ColumnName(msg("Date of birth"), "dates", is_rare=True)] = None
    base: Annotated[Base, Setting(msg("Attrition is a share of"), choices=BASES, is_rare=True)] = (
        "average"
    )
    top: Top = None
    lowest: Lowest = False
    where: Where = None
    listing: bool = False  # the people themselves, and not how many they are


def propose(catalog: Catalog) -> list[Headcount]:
    found = []
    for name in focus_first(catalog):
        meaning = catalog.meaning(name)
        if roll := Roll.of(catalog, name):
            born, by = meaning.date("birth"), tuple(groupings(roll.table, meaning)[:1])
            figures = [
                *(REPORT if roll.left else ("joiners", "headcount")),
                *["age"] * bool(born),
                "tenure",
            ]
            found.append(
                Headcount(
                    table=name,
                    hired=roll.hired,
                    left=roll.left,
                    born=born,
                    by=by,
                    figures=tuple(figures),
                )
            )
    return found
