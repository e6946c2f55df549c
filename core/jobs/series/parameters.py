"""What a series is asked for, and how the Meaning fills it in."""

from typing import Annotated, Literal

from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.jobs.periods import (
    covered,
)
from core.jobs.pieces import (
    UNITS,
    By,
    Unit,
    Within,
)
from core.jobs.roles import amounts, focus_first
from core.meaning import Catalog
from schemas.message import msg

View = Literal["previous", "year_ago", "running", "year_to_date", "moving", "like_for_like"]
VIEWS = {
    "previous": msg("Change on the period before"),
    "year_ago": msg("Change on a year before"),
    "running": msg("Running total"),
    "year_to_date": msg("Year to date"),
    "moving": msg("Moving average"),
    "like_for_like": msg("This year against the same days of last year"),
}


class Series(Parameters, frozen=True):
    """A total for each month, quarter or year, with its change, running total or moving average.

    An unfinished last period is compared like for like. With no `measure`, rows are counted.
    """

    measure: Annotated[str | None, ColumnName(msg("Figure"), "numbers")] = None
    date: Annotated[str | None, ColumnName(msg("Date"), "dates")] = None
    show: Annotated[View, Setting(msg("Show"), choices=VIEWS)] = "previous"
    every: Annotated[Unit, Setting(msg("By period"), choices=UNITS)] = "month"
    by: By = ()
    period: Within = None
    steps: Annotated[int, Setting(msg("Periods in an average"), is_rare=True, least=2, most=36)] = 3
    where: Where = None


def propose(catalog: Catalog) -> list[Series]:
    found = []
    for name in focus_first(catalog):
        meaning = catalog.meaning(name)
        day = meaning.date("booked")
        held = covered(catalog.tables[name], [day])
        if held and amounts(meaning) and (held[1] - held[0]).days > 75:
            show: View = "year_ago" if (held[1] - held[0]).days > 420 else "previous"
            found.append(Series(table=name, measure=amounts(meaning)[0], date=day, show=show))
    return found
