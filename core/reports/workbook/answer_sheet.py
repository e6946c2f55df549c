"""An answer's sheet: its sentence, its table, and a chart of that table."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from core.present.sheet_cells import cut
from core.present.sheet_content import SheetContent
from core.present.sheet_writer import SheetWriter
from core.present.wrapping import wrap_text

TEXT_WIDTH = 100  # in characters, of the lines above the table
SPARE_WIDTH = 12
LOOKS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 14, "font_color": "#0f6e63"},
    "sentence": {"font_size": 12},
    "comment": {"italic": True, "font_size": 11},
    "warning": {"bold": True, "font_size": 11, "font_color": "#b3261e"},
    "note": {"font_size": 9, "font_color": "#566562"},
}
Line = tuple[str, str]  # its look, and its text


class AnswerSheet(SheetWriter):
    """Each line above the table is one cell, so that it can be copied whole."""

    def __init__(
        self,
        workbook: Any,
        sheet: SheetContent,
        lines: Sequence[Line],
        check: str | None,
    ) -> None:
        super().__init__(workbook, sheet)
        self.lines, self.check = lines, check
        self.top = len(lines) + 1

    def write(self) -> None:
        super().write()
        self.page.hide_gridlines(2)
        self.page.set_paper(9)  # A4

    def _write_heading(self, widths: list[int]) -> int:
        spare = [SPARE_WIDTH] * (TEXT_WIDTH // SPARE_WIDTH + 1)
        reach = [*accumulate([*widths, *spare])]
        last = max(1, next(n for n, width in enumerate(reach) if width >= TEXT_WIDTH))
        self.page.set_column(len(widths), len(widths) + 2 * len(spare), SPARE_WIDTH)
        for row, (kind, text) in enumerate(self.lines):
            size = LOOKS[kind]["font_size"]
            room = int(reach[last] * 10.5 / size / (1.1 if LOOKS[kind].get("bold") else 1))
            count = sum(len(wrap_text(line, room)) for line in text.splitlines())
            self.page.set_row(row, min(409, 4 + max(1, count) * size * 1.45))
            self.page.write_string(row, 0, cut(text), self._merged(row, last, kind))
        if self.check:
            self.page.set_row(len(self.lines), 18)
            look = self._merged(len(self.lines), last, "warning")
            self.page.write_formula(len(self.lines), 0, self.check, look, "")
        return self.top

    def _merged(self, row: int, last: int, kind: str) -> Any:
        look = self.workbook.add_format(LOOKS[kind] | {"text_wrap": True, "valign": "top"})
        self.page.merge_range(row, 0, row, last, "", look)
        return look
