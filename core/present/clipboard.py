"""A result as the clipboard takes it, so that it pastes into Excel or an email as a table."""

from html import escape

from core.present import columns
from core.present.numbers import is_number
from schemas.answer import ResultTable
from schemas.kinds import Cell
from schemas.message import Language

MOST_CELLS = 5000  # a larger table is downloaded
FORMULA_STARTS = tuple('=+-@＝＋－＠"')
CELL = "border:1px solid #ccc;padding:2px 8px;"
AS_TEXT = r"text-align:left;mso-number-format:'\@'"  # Excel then keeps 007 and =A1 as they are


def table_formats(table: ResultTable, language: Language) -> dict[str, str]:
    """By media type. Empty if the table is too large to be copied whole."""
    if table.total_rows > len(table.rows) or table.total_rows * len(table.columns) > MOST_CELLS:
        return {}
    head: list[Cell] = [columns.heading(table, name) for name in table.columns]
    body = zip(*(columns.written(table, name, language) for name in table.columns), strict=True)
    html, lines = [], []
    for row, written in zip((head, *table.rows), (head, *body), strict=True):
        texts = [" ".join(str(text or "").split()) for text in written]
        tag, cells = "th" if row is head else "td", [*zip(row, texts, strict=True)]
        html.append("".join(_html(tag, cell, text) for cell, text in cells))
        lines.append("\t".join(_plain(cell, text) for cell, text in cells))
    rows = "".join(f"<tr>{row}</tr>" for row in html)
    whole = f'<meta charset="utf-8"><table style="border-collapse:collapse">{rows}</table>'
    return {"text/html": whole, "text/plain": "\n".join(lines)}


def _html(tag: str, cell: Cell, text: str) -> str:
    look = "text-align:right" if is_number(cell) else AS_TEXT
    text = _plain(cell, text) if text.startswith("=") else text
    return f'<{tag} style="{CELL}{look}">{escape(text)}</{tag}>'


def _plain(cell: Cell, text: str) -> str:
    """Pasted without its format, text that starts like a formula would be run."""
    return f"'{text}" if isinstance(cell, str) and text.startswith(FORMULA_STARTS) else text
