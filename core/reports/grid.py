"""A table as the page and the slides show it: text, with figures rounded as in the app."""

from dataclasses import dataclass, field, replace

from core.present import columns
from core.present.chart_data import ChartData
from core.present.results import rows_between
from core.reports.evidence import first_rows
from core.store.artifacts import Artifacts
from schemas.answer import ResultTable
from schemas.message import Language, Message, msg


@dataclass(frozen=True)
class Grid:
    columns: list[str]
    numeric: list[bool]
    rows: list[list[str]]
    size: tuple[int, int]  # the rows and columns of the whole table
    title: str = ""
    shades: dict[tuple[int, int], float] = field(default_factory=dict)  # from 0 to 1

    def first(self, rows: int, columns: int) -> "Grid":
        kept = [row[:columns] for row in self.rows[:rows]]
        return replace(self, columns=self.columns[:columns], rows=kept)

    def narrowed(self, most: int) -> "Grid":
        """To its first two columns and its figures, before any others."""
        ranked = sorted(range(len(self.columns)), key=lambda n: n > 1 and not self.numeric[n])
        kept = sorted(ranked[:most])
        return replace(
            self,
            columns=[self.columns[n] for n in kept],
            numeric=[self.numeric[n] for n in kept],
            rows=[[row[n] for n in kept] for row in self.rows],
        )

    @property
    def notes(self) -> list[Message]:
        (rows, columns), shown = self.size, len(self.columns)
        notes = [first_rows(len(self.rows), rows)] if len(self.rows) < rows else []
        narrow = msg("Only {shown} of {count} columns are here.", shown=shown, count=columns)
        return notes + [narrow] * (shown < columns)


def grid_of(table: ResultTable, artifacts: Artifacts, language: Language, most: int) -> Grid:
    table = rows_between(table, artifacts, 0, most)
    styles = [columns.style(table, name) for name in table.columns]
    return Grid(
        [columns.heading(table, name) for name in table.columns],
        [columns.is_numeric(table, name) for name in table.columns],
        [
            [style.show(cell, language) for style, cell in zip(styles, row, strict=True)]
            for row in table.rows
        ],
        (table.total_rows, len(table.columns)),
        table.title or "",
    )


def heat_grid(chart: ChartData) -> Grid:
    """PowerPoint has no heat map, so it is a table with shaded cells."""
    low, high, series = min(chart.numbers()), max(chart.numbers()), chart.series
    rows = [
        [label, *(chart.style.show(each.values[row], chart.language) for each in series)]
        for row, label in enumerate(chart.categories)
    ]
    shades = {
        (row, column): (value - low) / (high - low or 1)
        for column, each in enumerate(series, start=1)
        for row, value in enumerate(each.values)
        if value is not None
    }
    names = ["", *(each.name for each in series)]
    return Grid(names, [False, *[True] * len(series)], rows, (len(rows), len(names)), "", shades)
