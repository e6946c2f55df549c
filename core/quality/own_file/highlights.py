"""Fills for cells, which keep the rest of their format."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy

from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

from core.present.sheet_content import Mark, Tone
from core.present.sheet_writer import FILLS
from core.quality.own_file.package import MAIN, Element, Package, child

Cell = tuple[int, int]  # Excel's row and column, from 1


class Styles:
    def __init__(self, package: Package) -> None:
        root = package.tree(package.linked(package.workbook, "styles") or "")
        self._fills, self._formats = root.find(f"{MAIN}fills"), root.find(f"{MAIN}cellXfs")
        self._known = len(self._formats)
        self._made: dict[tuple[str, Tone | None, bool], str] = {}

    def like(self, style: str, tone: Tone | None, wrap: bool = False) -> str:
        """The number of a style that is this one, but for its fill."""
        if (style, tone, wrap) not in self._made:
            new = deepcopy(self._formats[int(style) if int(style) < self._known else 0])
            if tone:
                pattern = child(child(self._fills, "fill"), "patternFill", patternType="solid")
                child(pattern, "fgColor", rgb=FILLS[tone].upper().replace("#", "FF"))
                self._fills.set("count", str(len(self._fills)))
                new.attrib.update({"fillId": str(len(self._fills) - 1), "applyFill": "1"})
            if wrap:
                new[:] = []
                child(new, "alignment", wrapText="1", vertical="top")
                new.set("applyAlignment", "1")
            self._formats.append(new)
            self._formats.set("count", str(len(self._formats)))
            self._made[style, tone, wrap] = str(len(self._formats) - 1)
        return self._made[style, tone, wrap]


def address(cell: Cell) -> str:
    return f"{get_column_letter(cell[1])}{cell[0]}"


def highlight(sheet: Element, marks: Mapping[Cell, Mark], styles: Styles) -> None:
    wanted: dict[int, list[int]] = {}
    for row, column in marks:
        wanted.setdefault(row, []).append(column)
    for number, row in _numbered(sheet.find(f"{MAIN}sheetData")):
        if number not in wanted:
            continue
        cells = dict(_numbered(row.findall(f"{MAIN}c")))
        for column in wanted[number]:
            if column not in cells:  # an empty cell need not be in the file
                cells[column] = child(row, "c")
            cell = cells[column]
            cell.set("s", styles.like(cell.get("s", "0"), marks[number, column].tone))
        row.attrib.pop("spans", None)
        for index, (column, cell) in enumerate(sorted(cells.items())):
            cell.set("r", address((number, column)))
            row.insert(index, cell)


def _numbered(elements: Iterable[Element]) -> Iterator[tuple[int, Element]]:
    """Rows, or a row's cells. One that does not say where it is follows the last."""
    number = 0
    for element in elements:
        if place := element.get("r"):
            number = int(place) if place.isdigit() else coordinate_to_tuple(place)[1]
        else:
            number += 1
        yield number, element
