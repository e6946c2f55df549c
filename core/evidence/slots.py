"""Sentences with `{slots}`, filled from the code's variables and never by `str.format`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from core.evidence.grid import Grid
from core.present.numbers import format_value
from core.present.translations import translate
from schemas.kinds import Cell
from schemas.message import Language, counted, msg
from schemas.program import Program

# Models add a format out of habit, as in {share:.1%}. Only its percent sign is heeded.
SLOT = re.compile(r"\{\{|\}\}|\{\s*(?P<name>[^\W\d]\w*)\s*(?:[:!](?P<format>[^{}]*))?\}|\{[^{}]+\}")
MAX_LISTED = 12
SEPARATOR = {"en": ", ", "zh": "、"}
PAIR = {"en": " ", "zh": " "}

Decimals = Callable[[str, str], int]  # of the cells behind one column of a variable


@dataclass(frozen=True)
class Filling:
    """One cell of a slot, at `Sentence.text[start:end]`. With no row, it counts those left out."""

    start: int
    end: int
    slot: str
    row: int | None
    column: int = 0
    percent: bool = False


@dataclass(frozen=True)
class Sentence:
    text: str
    fillings: tuple[Filling, ...] = ()


def slot_names(*templates: str | None) -> list[str]:
    found = (match["name"] for text in templates for match in SLOT.finditer(text or ""))
    return list(dict.fromkeys(name for name in found if name))


def unfilled(template: str | None, slots: Mapping[str, Grid]) -> list[str]:
    """The slots, as written, that name no variable of the code."""
    return [
        match[0]
        for match in SLOT.finditer(template or "")
        if match[0] not in ("{{", "}}") and match["name"] not in slots
    ]


def fill(
    template: str,
    slots: Mapping[str, Grid],
    program: Program,
    language: Language,
    decimals: Decimals,
) -> Sentence:
    writer, position = _Writer(program, language, decimals), 0
    for match in SLOT.finditer(template):
        writer.text += template[position : match.start()]
        position = match.end()
        if match["name"]:
            as_percent = (match["format"] or "").endswith("%")
            writer.write_slot(match["name"], slots[match["name"]], as_percent)
            position += writer.repeated_sign(template[position:])
        else:
            writer.text += match[0][0]
    return Sentence(writer.text + template[position:], tuple(writer.fillings))


class _Writer:
    def __init__(self, program: Program, language: Language, decimals: Decimals) -> None:
        self.program, self.language, self.decimals = program, language, decimals
        self.text = ""
        self.fillings: list[Filling] = []

    def write_slot(self, slot: str, grid: Grid, as_percent: bool) -> None:
        if not grid.rows:
            self.text += translate(msg("none"), self.language)
        for number, row in enumerate(grid.rows[:MAX_LISTED]):
            self.text += SEPARATOR[self.language] if number else ""
            for column, value in enumerate(row):
                self.text += PAIR[self.language] if column else ""
                names = (grid.columns[column], slot) if column >= grid.labels else ()
                heading = slot if grid.columns[column] == "value" else grid.columns[column]
                written = self.decimals(slot, grid.columns[column])
                shown, percent = self._format(value, heading, names, as_percent, written)
                end = len(self.text) + len(shown)
                self.fillings.append(Filling(len(self.text), end, slot, number, column, percent))
                self.text += shown
        if (left := grid.total_rows - MAX_LISTED) > 0:
            more = translate(counted(" and {count} more", " and {count} more", left), self.language)
            self.fillings.append(Filling(len(self.text), len(self.text) + len(more), slot, None))
            self.text += more

    def repeated_sign(self, following: str) -> int:
        """How much to skip where the sentence repeats the percent sign that the slot ends with."""
        return int(self.text.endswith("%") and following.startswith(("%", "％")))

    def _format(
        self, value: Cell, heading: str, names: tuple[str, ...], as_percent: bool, written: int
    ) -> tuple[str, bool]:
        percent = bool(names) and (as_percent or any(n in self.program.percents for n in names))
        unit = next((self.program.units[n] for n in names if n in self.program.units), None)
        shown = format_value(
            value, self.language, percent=percent, unit=unit, name=heading, written=written
        )
        return shown, percent
