"""A new sheet of plain text at the end of the workbook."""

from collections.abc import Mapping, Sequence
from itertools import count

from core.present.sheet_content import Tone
from core.quality.own_file.highlights import Styles, address
from core.quality.own_file.package import LINK_ID, MAIN, SPREADSHEET, Package, child

Line = Sequence[object]


def add_list(
    package: Package,
    styles: Styles,
    name: str,
    heading: Sequence[str],
    lines: Sequence[Line],
    tones: Mapping[int, Tone],
) -> None:
    """The first line names the columns. `tones` colour the first cell of a line."""
    kind, place = f"{SPREADSHEET}.worksheet+xml", "xl/worksheets/sheet{}.xml"
    link_id, part = package.add(package.workbook, "worksheet", place, kind)
    listed = package.tree(package.workbook).find(f"{MAIN}sheets")
    taken = {sheet.get("name").casefold() for sheet in listed}
    names = (f"{name} ({n})" if n > 1 else name for n in count(1))
    number = max(int(sheet.get("sheetId")) for sheet in listed) + 1
    free = next(each for each in names if each.casefold() not in taken)
    child(listed, "sheet", name=free, sheetId=str(number)).set(LINK_ID, link_id)

    root = package.tree(part, f'<worksheet xmlns="{MAIN[1:-1]}"/>')
    widths = child(root, "cols")
    for at, cells in enumerate(zip(*lines, strict=True), 1):
        width = min(60, 4 + max(len(str(cell or "").encode()) for cell in cells))
        child(widths, "col", min=str(at), max=str(at), width=str(width), customWidth="1")
    rows = child(root, "sheetData")
    for index, line in enumerate([*([text] for text in heading), *lines], -len(heading)):
        row = child(rows, "row", r=str(index + len(heading) + 1))
        for at, value in enumerate(line, 1):
            if value is not None:
                tone = "note" if index == 0 else tones.get(index) if at == 1 else None
                style = styles.like("0", tone, wrap=index >= 0)
                where = address((index + len(heading) + 1, at))
                child(
                    child(child(row, "c", r=where, s=style, t="inlineStr"), "is"), "t", str(value)
                )
