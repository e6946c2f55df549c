"""Turns one table of a run, its result or a slot, into figures that know their labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from core.evidence.code.flow import Flow, Form
from core.evidence.facts.datum import Datum
from core.evidence.facts.labels import UNNAMED, Label, calendar_part, read_labels
from core.evidence.facts.units import scales_of, units_of
from core.evidence.grid import Grid
from core.evidence.tags import ISO_DATE, Lexicon, Tags, tag, united
from core.evidence.words import plain_name
from core.language.numbers import find_numbers
from core.present.numbers import is_number
from schemas.answer import Origin
from schemas.kinds import Cell
from schemas.program import Program, Result

MOST_LOOKED_UP = 3
PHRASE = re.compile(r"(?:[^,，;；、|\n]|(?<=\d),(?=\d))+")
SORTING = {"sort_values", "sort_index", "nlargest", "nsmallest", "groupby"}
PICKING = {"idxmax", "idxmin", "index", "mode", "argmax", "argmin"}


@dataclass(frozen=True)
class Named:
    """A value or a period that the result gives, such as the winner."""

    tags: Tags
    flow: Flow


@dataclass(frozen=True, eq=False)
class Output:
    variable: str
    grid: Grid
    flow: Flow
    program: Program
    origin: Origin
    lexicon: Lexicon
    result: Result

    @cached_property
    def cells(self) -> dict[tuple[int, int], list[Datum]]:
        """By row and column."""
        return {
            (number, column): list(self._data(number, column))
            for number, row in enumerate(self.grid.rows)
            for column, cell in enumerate(row)
            if is_number(cell) or isinstance(cell, str)
        }

    @cached_property
    def named(self) -> list[Named]:
        found = []
        for number, row in enumerate(self.grid.rows):
            for column, cell in enumerate(row):
                if label := self.labels.get(column, {}).get(cell):
                    found.append(Named(label.tags, self._flow(number, column)))
                elif isinstance(cell, int) and (flow := self._flow(number, column)).calls & PICKING:
                    part = None if flow.form else calendar_part("", [cell], flow)
                    found += [Named(tag(part, cell), flow)] if part else []
        return found + [Named(label.tags, self.flow) for label in self._headings.values()]

    @cached_property
    def lengths(self) -> list[Datum]:
        """How many entries the result has, and how many different labels."""
        if self.grid.is_scalar and not self.labels and is_number(self.grid.rows[0][0]):
            return []
        if self.flow.parts and not self.labels and self.grid.columns == ["value"]:
            return []  # a pair of figures is not two of anything
        flow = Flow(form="count", scope=self.flow.scope).given(self.flow)
        counts = {"entries": self.grid.total_rows}
        if self.grid.is_whole:
            for column, labels in self.labels.items():
                counts[self.grid.columns[column]] = sum(not x.is_total for x in labels.values())
        if headings := sum(bool(x.tags) and not x.is_total for x in self._headings.values()):
            counts["groups"] = headings
        return [
            Datum(count, self._source, flow, "length", column=name, origin=self.origin)
            for name, count in counts.items()
        ]

    @cached_property
    def labels(self) -> dict[int, dict[Cell, Label]]:
        """For each column that holds labels or text, what each of its cells stands for."""
        found = {}
        for column, heading in enumerate(self.grid.columns):
            cells = [row[column] for row in self.grid.rows]
            if column >= self.grid.labels and not self._is_calendar(column, cells):
                cells = [cell for cell in cells if isinstance(cell, str)]
            if cells:
                found[column] = read_labels(heading, cells, self.flow, self.lexicon)
        return found

    def _is_calendar(self, column: int, cells: list[Cell]) -> bool:
        """A month that `reset_index` has turned into an ordinary column."""
        heading = self.grid.columns[column]
        known = self.lexicon.columns.get(heading)
        leading = column < min(2, len(self.grid.columns) - 1) and len(cells) > 1
        flow = self.flow if known and known.is_date else Flow()
        return leading and calendar_part(heading, cells, flow) is not None

    @cached_property
    def _headings(self) -> dict[Cell, Label]:
        headings = self.grid.columns[self.grid.labels :]
        wide = [heading for heading in headings if heading.split(" ")[0] not in UNNAMED]
        return read_labels("label", wide, self.flow, self.lexicon)

    @cached_property
    def _source(self) -> str:
        return f"{self.variable}:{self.origin.run}"

    def _flow(self, number: int, column: int) -> Flow:
        row, heading = self.grid.rows[number], self.grid.columns[column]
        flow = self.flow
        keys = [*row[: self.grid.labels], *heading.split(" / ")]
        for key in keys if self.grid.labels or heading not in UNNAMED else [number]:
            if key in flow.parts and (isinstance(key, str) or not self.grid.labels):
                flow = flow.part(key)
            elif key in self.lexicon.columns and flow.form != "count":
                in_its_unit = flow.raw or (flow.statistic and not (flow.form or flow.typed))
                is_cell = in_its_unit and self.lexicon.columns[key].is_numeric
                flow = flow.but(columns=frozenset([key]), form="amount" if is_cell else flow.form)
        # A column that was written out as a list, and is still in that order.
        is_listed = flow is not self.flow and len(flow.parts) == self.grid.total_rows
        return flow.part(number) if is_listed and not self.flow.calls & SORTING else flow

    def _data(self, number: int, column: int) -> Iterator[Datum]:
        cell = self.grid.rows[number][column]
        if isinstance(cell, str):
            # The 2 of "Team 2" is no figure, though a cell that was looked up may hold one.
            is_name = any(each[0] != "#" for each in self.labels[column][cell].tags)
            looked_up = column >= self.grid.labels and self.grid.total_rows <= MOST_LOOKED_UP
            if looked_up or not is_name:
                yield from self._quoted(cell, self._flow(number, column))
        elif is_number(cell) and cell in self.labels.get(column, ()):
            heading = self.grid.columns[column]
            yield Datum(cell, self._source, self.flow, "label", column=heading, origin=self.origin)
        elif is_number(cell):
            yield self._figure(cell, number, column)

    def _quoted(self, text: str, flow: Flow) -> Iterator[Datum]:
        """The numbers in a text, but for those that the code itself spelt out."""
        if ISO_DATE.fullmatch(text) or not any(map(str.isdigit, text)):
            return
        phrases = list(PHRASE.finditer(text[:2000]))
        for number in find_numbers(text[:2000]):
            if not any(number.text in typed for typed in self.flow.texts if _is_prose(typed)):
                form: Form | None = "fraction" if number.percent else None
                phrase = next((m[0] for m in phrases if number.span[0] < m.end()), "")
                named = self.lexicon.tags_of(phrase.replace(number.text, " "))
                yield Datum(
                    int(number.value)
                    if number.fraction.is_integer() and not form
                    else number.fraction,
                    self._source,
                    Flow(form=form, scope=flow.scope, signed=flow.signed, sides=flow.sides).given(
                        flow
                    ),
                    "quoted",
                    tags=named,
                    percent=number.percent,
                    origin=self.origin,
                )

    def _figure(self, value: float, number: int, column: int) -> Datum:
        row, heading = self.grid.rows[number], self.grid.columns[column]
        flow = self._flow(number, column)
        beside = {
            row[place]: labels[row[place]]
            for place, labels in self.labels.items()
            if place != column and row[place] in labels
        }
        above = self._headings.get(heading, Label())
        tags = united(label.tags for label in (*beside.values(), above))
        keys = [str(cell) for cell, label in beside.items() if label.name]
        names = [heading, *keys, self.variable]
        words = [label.name for label in (*beside.values(), above) if label.name]
        if self.variable not in ("result", "detail") and len(self.variable) > 2:
            words.append(plain_name(self.variable))
        counted = flow.texts & self.lexicon.columns.keys()
        if flow.form == "count" and "nunique" in flow.calls and len(counted) == 1:
            words += map(plain_name, counted)  # it is a number of branches, not of rows
        # Figures that were each picked out by hand are compared by how they were computed.
        by_hand = not tags or any(label.name and label.tags for label in beside.values())
        how = (flow.columns, flow.statistic, flow.form, flow.signed)
        measure = [label.name for label in (*beside.values(), above) if not label.tags]
        given = next((self.program.units[n] for n in names if n in self.program.units), None)
        bracketed = [str(cell) for cell in beside if str(cell).endswith((")", "）"))]
        held = units_of(flow, {**flow.scope, **tags}, self.lexicon, self.result)
        datum = Datum(
            value,
            self._source,
            flow,
            labels=tuple(str(cell) for cell in beside),
            tags={**flow.scope, **tags},
            name=" ".join(words),
            series=(self.origin.run, how) if by_hand else (self._source, *filter(None, measure)),
            column=" ".join(sorted(flow.columns)) or None if heading in UNNAMED else heading,
            unit=given,
            held_in=held,
            scales=scales_of(held, [given] if given else words + bracketed, flow),
            percent=any(name in self.program.percents for name in names),
            origin=self.origin,
        )
        units = [self.lexicon.columns[name] for name in flow.columns]
        are_shares = bool(units) and all(unit.percent for unit in units) and flow.factor == 1
        return replace(datum, percent=True) if are_shares else datum


def _is_prose(typed: str) -> bool:
    """Not a format such as ",.2f"."""
    return not typed.strip(",.0123456789<>+").startswith(("f", "d", "%")) or len(typed) > 8
