"""A table on a slide: as many of its rows and columns as can be read."""

from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from core.present.wrapping import display_width, wrap_text
from core.reports.deck.text import INSET, LETTER, LINE, fill
from core.reports.deck.theme import Box
from core.reports.grid import Grid
from schemas.message import Language

LIGHT_STYLE = "{3B4B98B0-60AC-42C2-AFA5-B58CD77FA1E5}"  # its text suits a dark slide too
SIZES = range(16, 8, -1)
BLACK = RGBColor.from_string("000000")  # type: ignore[no-untyped-call]
WIDEST_CELL = 40  # letters
PADDING = Pt(5)
CUT_SIZE = 12  # where the rows cannot all fit, it is no use making them smaller


def fitting(grid: Grid, box: Box) -> tuple[Grid, int]:
    """The largest size at which it all fits; or else its first rows and columns."""

    def room(size: int) -> tuple[int, int]:
        widths = _widths(grid, size)
        columns = sum(sum(widths[: n + 1]) <= box.width for n in range(len(widths)))
        return max(1, (box.height - _row_height(size, 2)) // _row_height(size)), max(1, columns)

    wide = [size for size in SIZES if room(size)[1] == len(grid.columns)] or [SIZES[-1]]
    size = next((size for size in wide if room(size)[0] >= grid.size[0]), min(wide[0], CUT_SIZE))
    return grid.first(*room(size)), size


def add_table(slide: Any, grid: Grid, box: Box, size: int, language: Language) -> None:
    widths = _widths(grid, size)
    stretch = min(box.width / sum(widths), max(1.5, box.width / 2 / sum(widths)))
    lines = [grid.columns, *grid.rows]
    shape = slide.shapes.add_table(len(lines), len(widths), box.left + INSET, box.top, 1, 1)
    table = shape.table
    shape.element.xpath(".//a:tableStyleId")[0].text = LIGHT_STYLE
    table.horz_banding = not grid.shades
    for column, width in zip(table.columns, widths, strict=True):
        column.width = int(width * stretch)
    for number, (row, texts) in enumerate(zip(table.rows, lines, strict=True)):
        row.height = max(_row_height(size), min(Pt(size * 2), box.height * 2 // 3 // len(lines)))
        for place, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            room = int((widths[place] * stretch - 2 * INSET) / Pt(size * LETTER)) + 1
            if len(folded := wrap_text(text, room)) > (1 if number else 2):
                text = " ".join(folded[: 1 if number else 2])[:-1] + "…"
            fill(cell.text_frame, [" ".join(text.split()) or " "], size, language)
            cell.margin_top = cell.margin_bottom = Pt(2)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            side = PP_ALIGN.RIGHT if grid.numeric[place] else PP_ALIGN.LEFT
            cell.text_frame.paragraphs[0].alignment = side
            if (shade := grid.shades.get((number - 1, place))) is not None:
                cell.text_frame.paragraphs[0].runs[0].font.color.rgb = BLACK
                cell.fill.solid()
                cell.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
                cell.fill.fore_color.brightness = 0.95 - 0.6 * shade


def _row_height(size: int, lines: int = 1) -> int:
    return int(Pt(size * LINE * lines) + PADDING)


def _widths(grid: Grid, size: int) -> list[int]:
    """A heading may take two lines."""
    letters = [
        max(
            min(display_width(heading), max(12, display_width(heading) * 2 // 3)) + 1,
            *(display_width(row[place]) * (1.1 if grid.numeric[place] else 1) for row in grid.rows),
            3,
        )
        for place, heading in enumerate(grid.columns)
    ]
    return [int(Pt((min(n, WIDEST_CELL) + 1) * size * LETTER) + 2 * INSET) for n in letters]
