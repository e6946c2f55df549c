"""The parts of a result: which columns label, which measure, and which rows are only totals."""

import math
import re

from core.meaning.hints import is_code, is_time, is_total
from core.present.numbers import Style, finite_numbers, is_number
from core.present.translations import translate
from schemas.answer import ResultTable
from schemas.kinds import Cell
from schemas.message import Language, msg


def cells(table: ResultTable, name: str) -> list[Cell]:
    position = table.columns.index(name)
    return [row[position] for row in table.rows]


def style(table: ResultTable, name: str, *alike: str) -> Style:
    values = [cell for column in (name, *alike) for cell in cells(table, column)]
    percent, written = name in table.percents, table.decimals.get(name, 0)
    return Style.of(name, values, percent=percent, unit=table.units.get(name), written=written)


def written(table: ResultTable, name: str, language: Language) -> list[str | None]:
    """A column as it is read. The group of rows with no name is called so."""
    is_label, form = name in table.columns[: table.labels], style(table, name)
    blank = translate(msg("(empty)"), language) if is_label else None
    return [blank if cell is None else form.show(cell, language) for cell in cells(table, name)]


def heading(table: ResultTable, name: str) -> str:
    return with_unit(name, table.units.get(name))


def with_unit(name: str, unit: str | None) -> str:
    """A column's name with its unit, unless the name already says it."""
    return f"{name} ({unit})" if unit and not names_unit(name, unit) else name


def names_unit(name: str, unit: str) -> bool:
    return unit.casefold() in re.split(r"[\s()（）\[\]/_:：]+", name.casefold())


def is_numeric(table: ResultTable, name: str) -> bool:
    filled = [cell for cell in cells(table, name) if cell is not None]
    return bool(filled) and all(map(is_number, filled))


def measures(table: ResultTable) -> list[str]:
    return [
        name
        for name in table.columns[table.labels :]
        if is_numeric(table, name)
        and (name in table.units or not is_code(name, cells(table, name)))
    ]


def dimensions(table: ResultTable) -> list[str]:
    """The columns that say what a row is about. One that says the same in every row does not."""
    names = table.columns[: table.labels]
    if not names:
        measured = measures(table)
        names = [name for name in table.columns if name not in measured]
        names = [name for name in names if not is_running_number(table, name)] or names
    return [name for name in names if len(set(cells(table, name))) > 1]


def is_running_number(table: ResultTable, name: str) -> bool:
    """A rank or a serial number beside the real label."""
    numbers = finite_numbers(cells(table, name))
    return len(numbers) == len(table.rows) and is_code(name, numbers) and not is_time(name, numbers)


def without_totals(table: ResultTable) -> ResultTable:
    positions = [n for n, name in enumerate(table.columns) if not is_numeric(table, name)]
    positions = positions[: table.labels or 2]
    rows = [row for row in table.rows if not any(is_total(row[n]) for n in positions)]
    left_out = len(table.rows) - len(rows)
    return table.model_copy(update={"rows": rows, "total_rows": table.total_rows - left_out})


def margin(table: ResultTable, names: list[str]) -> str | None:
    """The column among `names` that only sums or averages the others."""
    for name in filter(is_total, names):
        others = [other for other in names if other != name]
        if len(others) > 1 and (adds_up(table, others, name) or _lies_among(table, others, name)):
            return name
    return None


def adds_up(table: ResultTable, parts: list[str], whole: str) -> bool:
    return all(
        math.isclose(sum(row), total, rel_tol=1e-6, abs_tol=0.01 * len(row))
        for total, row in _beside(table, parts, whole)
    )


def _lies_among(table: ResultTable, parts: list[str], whole: str) -> bool:
    return all(min(row) <= total <= max(row) for total, row in _beside(table, parts, whole))


def _beside(table: ResultTable, parts: list[str], whole: str) -> list[tuple[float, list[float]]]:
    rows = zip(*(cells(table, name) for name in [whole, *parts]), strict=True)
    pairs = [(total, finite_numbers(row)) for total, *row in rows]
    return [(total, row) for total, row in pairs if is_number(total) and row]


def is_shares(table: ResultTable, name: str) -> bool:
    """Whether the column's percentages make up one whole."""
    total = sum(finite_numbers(cells(table, name)))
    return name in table.percents and math.isclose(total, 1, abs_tol=0.005)
