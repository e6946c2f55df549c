"""The unit that the tables give a figure: in a heading, beside it in its row, or in a text."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from core.evidence.code.flow import Flow
from core.evidence.facts.datum import UNSCALED
from core.evidence.tags import Lexicon, Tags
from core.evidence.words import VOCABULARY, plain_name, says, scale_in, words
from core.language.spans import fold
from core.language.value_keys import key_of
from core.store.table import Table
from schemas.program import Result
from schemas.table import Column

MOST_CELLS = 20_000  # a unit in the cells is the way of forms and yearbooks, which are small
FEW_ROWS = 3
PLAIN = ""  # no unit is known, so the number is taken as it stands
UNIT = rf"(?:{words('unit.scaled').pattern}|元)"
DECLARED = re.compile(rf"(?:\(|{words('unit.heading').pattern} ?: ?)({UNIT})\)?$")
AFTER_A_NUMBER = re.compile(rf"\d ?({UNIT})")
SCALES = set(VOCABULARY["scales"].values())


def units_of(flow: Flow, tags: Tags, lexicon: Lexicon, result: Result) -> frozenset[str]:
    """Several, where the code does not show which of them the figure is in."""
    if flow.form == "count":
        return frozenset([PLAIN])
    measured = [lexicon.columns[name] for name in sorted(flow.columns)]
    if headed := [_heading_unit(column) for column in measured if _heading_unit(column)]:
        return frozenset([max(headed, key=scale_in)])
    return frozenset().union(
        *(_in_table(table, flow, tags, result) for table in lexicon.tables)
    ) or frozenset([PLAIN])


def scales_of(units: Iterable[str], names: list[str], flow: Flow) -> frozenset[float]:
    """What a figure is to be multiplied by, after the code's own scaling and naming."""
    if flow.form in ("count", "hundredths"):
        return UNSCALED
    scales = [scale_in(unit) for unit in units]
    if flow.factor != 1:
        return frozenset(max(1, scale / flow.factor) for scale in scales)
    ends = [name[-12 if name.isascii() else -4 :] for name in names]  # a unit comes last
    return frozenset(max([scale, *map(scale_in, ends)]) for scale in scales)


def is_money(unit: str) -> bool:
    return says(fold(unit), "figure.money_before", "figure.money_after")


def _heading_unit(column: Column) -> str:
    if scale_in(column.name) > scale_in(column.unit or PLAIN):
        found = words("unit.scaled").search(plain_name(column.name))
        return found[0] if found else column.name
    return column.unit or PLAIN


def _in_table(table: Table, flow: Flow, tags: Tags, result: Result) -> set[str]:
    measured = [column for column in table.info.columns if column.name in flow.columns]
    if flow.columns and not measured:
        return set()
    cells = _cells_of(table)
    if cells.declared:
        declared = {cells.declared.get(row, PLAIN) for row in cells.rows_of(tags, result)}
        # Beside a quantity in 万件, the price is still in 元.
        is_amount = any(says(plain_name(column.name), "figure.amount") for column in measured)
        if any(unit and (is_money(unit) or not is_amount) for unit in declared):
            return declared
    if any(column.is_numeric for column in measured):
        return set()
    headed = set() if measured else _of_any_column(table)
    if any(headed) or not (cells.quoted or cells.declared or table.info.unit):
        return headed
    return cells.quoted_in(flow, cells.rows_of(tags, result))


def _of_any_column(table: Table) -> set[str]:
    """Columns that are reached by a computed name or by place may be any of the numeric ones."""
    numeric = [column for column in table.info.columns if column.is_numeric and not column.percent]
    return {_heading_unit(column) for column in numeric}


@dataclass(frozen=True, eq=False)
class _Cells:
    """The texts of a table, by column and row."""

    table: Table
    texts: dict[str, list[str]]

    @cached_property
    def declared(self) -> dict[int, str]:
        """By row: the cell of a 单位 column, or the end of a label such as 收入（万元）."""
        found = {}
        for name, cells in self.texts.items():
            holds_units = words("unit.heading").fullmatch(plain_name(name))
            for row, cell in enumerate(cells):
                if holds_units and re.fullmatch(UNIT, cell):
                    found[row] = cell
                elif match := DECLARED.search(cell):
                    found.setdefault(row, match[1])
        return found

    @cached_property
    def quoted(self) -> set[str]:
        return _after_numbers(cell for cells in self.texts.values() for cell in cells)

    def quoted_in(self, flow: Flow, rows: Collection[int]) -> set[str]:
        """The units in the cells that were parsed; failing that, any in the table, or none."""
        parsed = [self.texts[name] for name in flow.columns & self.texts.keys()]
        own = _after_numbers(cells[row] for cells in parsed for row in rows)
        may_be_converted = flow.factor == 1 and flow.numbers & SCALES
        is_of_all = all(AFTER_A_NUMBER.search(cells[row]) for cells in parsed for row in rows)
        if own and not may_be_converted and (is_of_all or len(rows) <= FEW_ROWS):
            return own
        return {PLAIN, *self.quoted, *self.declared.values(), self.table.info.unit or PLAIN}

    def rows_of(self, tags: Tags, result: Result) -> set[int]:
        """Those with the figure's labels, and of these the ones that the code says it used."""
        if not self.texts:
            return set()
        rows = set(range(self.table.info.rows))
        for column in tags.keys() & self.texts.keys():
            held = set().union(*(self._places.get((column, key), ()) for key in tags[column]))
            rows = rows & held or rows
        if result.rows is not None and result.rows_table == self.table.name:
            rows = rows & set(result.rows.tolist()) or rows
        return rows

    @cached_property
    def _places(self) -> dict[tuple[str, str], set[int]]:
        places = defaultdict(set)
        for name, cells in self.texts.items():
            for row, cell in enumerate(cells):
                places[name, key_of(cell)].add(row)
        return places


@lru_cache(maxsize=16)
def _cells_of(table: Table) -> _Cells:
    names = [column.name for column in table.info.columns if column.kind in ("text", "id")]
    names = names if len(names) * table.info.rows <= MOST_CELLS else []
    texts = {name: [fold(cell or "") for cell in table.arrow[name].to_pylist()] for name in names}
    return _Cells(table, texts)


def _after_numbers(cells: Iterable[str]) -> set[str]:
    return {unit for cell in cells for unit in AFTER_A_NUMBER.findall(cell)}
