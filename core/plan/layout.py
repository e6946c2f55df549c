"""The table that is shown: an outcome's cells, pivoted and with totals."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

import pyarrow as pa

from core.plan.checks.extras import COLUMN_TOTALS, ROW_TOTALS, TOTAL
from core.plan.code.script import unused
from core.plan.outcome import Outcome, Part
from core.plan.shape import Field
from core.present.numbers import format_value
from core.present.translations import translate
from sandbox.cells import cell_rows
from schemas.answer import Place
from schemas.kinds import Cell
from schemas.message import msg
from schemas.plan import Aggregate, Filter, Show, Take
from schemas.program import Cells
from schemas.trees import identity

MOST_COLUMNS = 400  # a wider pivot stays a list
MOST_CELLS = 200_000
Keys = tuple[Any, ...]  # cells, and `...` for the total


@dataclass(frozen=True)
class Layout:
    cells: Cells
    fields: tuple[Field, ...]  # one for each column
    part: str | None = None  # whose rows and columns these are...
    places: list[list[Place | None]] | None = None  # ...or else each cell's own


def as_it_is(part: Part) -> Layout:
    return Layout(part.cells, part.fields, part.name)


def laid_out(outcome: Outcome) -> Layout:
    shown = outcome.shown
    show = next((s for s in outcome.checked.plan.steps if isinstance(s, Show)), Show())
    across = shown.column(show.across) if show.across else None
    totals = [] if _is_narrowed(outcome) else [COLUMN_TOTALS, ROW_TOTALS, TOTAL]
    parts = [
        shown,
        *(outcome.parts[name] for name in totals if show.totals and name in outcome.parts),
    ]
    if across is not None and len(shown.cells.table.column(across).unique()) > MOST_COLUMNS:
        across = None
    is_plain = across is None and not parts[1:]
    if is_plain or not shown.cells.labels or shown.total_rows > MOST_CELLS:
        return as_it_is(shown)
    return _Grid(outcome, parts, across).layout()


def _is_narrowed(outcome: Outcome) -> bool:
    """Under the top five, a total of everything would not add up."""
    narrowed = False
    for step in outcome.asked.steps:
        if isinstance(step, Show):
            break
        narrowed = isinstance(step, Filter | Take) or (narrowed and not isinstance(step, Aggregate))
    return narrowed


class _Grid:
    def __init__(self, outcome: Outcome, parts: list[Part], across: int | None) -> None:
        self.language, self.shown, self.across = outcome.language, parts[0], across
        self.total = translate(msg("Total"), self.language)
        self.down = [n for n in range(self.shown.cells.labels) if n != across]
        self.figures = [
            n for n in range(self.shown.cells.labels, len(self.shown.fields)) if n != across
        ]
        self.found: dict[tuple[Keys, Keys, int], tuple[Cell, Place]] = {}
        for part in parts:
            self._read(part)

    def _read(self, part: Part) -> None:
        """A key that a part lacks is `...`: that row or column is the total."""
        places = [part.column(field.expression) for field in self.shown.fields]
        own = {identity(field.expression) for field in self.shown.fields}
        if any(identity(field.expression) not in own for field in part.fields[: part.cells.labels]):
            return
        for number, row in enumerate(cell_rows(part.cells)):
            down, across = (
                tuple(... if (at := places[n]) is None else row[at] for n in keys)
                for keys in (self.down, [] if self.across is None else [self.across])
            )
            for figure in self.figures:
                if (at := places[figure]) is not None:
                    place = Place(part=part.name, row=number, column=at)
                    self.found.setdefault((down, across, figure), (row[at], place))

    def layout(self) -> Layout:
        rows = list(dict.fromkeys(down for down, _, _ in self.found))
        columns = [(a, figure) for a in self._across() for figure in self.figures]
        names = [self.shown.headings[n] for n in self.down]
        for across, figure in columns:
            words = [self._label(key, self.across or 0) for key in across]
            words += [self.shown.headings[figure]] if self.figures[1:] or not words else []
            names.append(unused(" · ".join(words), names))
        held = [[self.found.get((down, *column)) for column in columns] for down in rows]
        labels = [self._labels([down[n] for down in rows], at) for n, at in enumerate(self.down)]
        cells = [[(row[n] or (None,))[0] for row in held] for n in range(len(columns))]
        return Layout(
            Cells(pa.table([*map(pa.array, (*labels, *cells))], names), len(self.down)),
            tuple(self.shown.fields[n] for n in (*self.down, *(figure for _, figure in columns))),
            places=[[*[None] * len(labels), *(each and each[1] for each in row)] for row in held],
        )

    def _across(self) -> list[Keys]:
        found = list(dict.fromkeys(across for _, across, _ in self.found))
        if self.across is None:
            return found
        if self.shown.fields[self.across].kind == "ordered":
            return _in_own_order(list(self.found))
        places: dict[Any, int] = self.shown.fields[self.across].places_in_time
        return sorted(found, key=lambda k: (k[0] is ..., k[0] is None, places.get(k[0], k[0] or 0)))

    def _labels(self, keys: list[Any], column: int) -> list[Cell]:
        has_total = any(key is ... for key in keys)
        return [self._label(key, column) for key in keys] if has_total else keys

    def _label(self, key: object, column: int) -> str:
        if key is ... or key is None:
            return self.total if key is ... else translate(msg("(empty)"), self.language)
        assert isinstance(key, bool | int | float | str)
        return format_value(key, self.language, name=self.shown.headings[column])


def _in_own_order(found: list[tuple[Keys, Keys, int]]) -> list[Keys]:
    """Each row lists some of the columns, in their order."""
    order: TopologicalSorter[Keys] = TopologicalSorter()
    last: dict[Keys, Keys] = {}
    for down, across in dict.fromkeys((down, across) for down, across, _ in found):
        order.add(across, *[last[down]] if down in last else [])
        last[down] = across
    try:
        return sorted(order.static_order(), key=lambda keys: keys[0] is ...)
    except CycleError:  # the rows were sorted by their figures
        return list(dict.fromkeys(across for _, across, _ in found))
