"""Comments on cells, beside those that the sheet has. Excel needs a VML shape for each."""

import re
from collections.abc import Mapping

from core.quality.own_file.highlights import Cell, address
from core.quality.own_file.package import LINK_ID, MAIN, SPREADSHEET, Package, child

_NAMESPACES = (
    'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"'
    ' xmlns:x="urn:schemas-microsoft-com:office:excel"'
)
_SHAPE_TYPE = (
    f'<v:shapetype {_NAMESPACES} id="_x0000_t202" coordsize="21600,21600" o:spt="202"'
    ' path="m,l,21600r21600,l21600,xe"><v:path o:connecttype="rect"/></v:shapetype>'
)
_SHAPE = (
    f'<v:shape {_NAMESPACES} id="_x0000_s{{id}}" type="#_x0000_t202" fillcolor="#ffffe1"'
    ' style="position:absolute;width:225pt;height:90pt;visibility:hidden"><v:textbox/>'
    '<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/>'
    "<x:AutoFill>False</x:AutoFill><x:Row>{row}</x:Row><x:Column>{column}</x:Column>"
    "</x:ClientData></v:shape>"
)
# The format fixes the order of a sheet's elements.
_AFTER_THE_DRAWING = re.compile(
    r"}(legacyDrawingHF|drawingHF|picture|oleObjects|controls|webPublishItems|tableParts|extLst)$"
)


def add_comments(package: Package, sheet: str, texts: Mapping[Cell, str]) -> None:
    if not texts:
        return
    part = package.linked(sheet, "comments")
    part = (
        part
        or package.add(sheet, "comments", "xl/comments{}.xml", f"{SPREADSHEET}.comments+xml")[1]
    )
    root = package.tree(part, f'<comments xmlns="{MAIN[1:-1]}"><authors/><commentList/></comments>')
    authors, listed = root.find(f"{MAIN}authors"), root.find(f"{MAIN}commentList")
    child(authors, "author").text = "Sheetproof"
    theirs, new = {comment.get("ref"): comment for comment in listed}, []
    for cell, text in sorted(texts.items()):
        if (known := theirs.get(address(cell))) is not None:
            body = known.find(f"{MAIN}text")
            for plain in body.findall(f"{MAIN}t"):  # plain text cannot be followed by a run
                child(body, "r").append(plain)
            child(child(body, "r"), "t", f"\n\n{text}")
        else:
            comment = child(listed, "comment", ref=address(cell), authorId=str(len(authors) - 1))
            child(child(comment, "text"), "t", text)
            new.append(cell)
    _add_shapes(package, _drawing(package, sheet), new)


def _drawing(package: Package, sheet: str) -> str:
    root = package.tree(sheet)
    link = root.find(f"{MAIN}legacyDrawing")
    if link is not None and (part := package.linked(sheet, "vmlDrawing", link.get(LINK_ID))):
        return part
    content_type = "application/vnd.openxmlformats-officedocument.vmlDrawing"
    link_id, part = package.add(sheet, "vmlDrawing", "xl/drawings/vmlDrawing{}.vml", content_type)
    package.parts[part] = f"<xml {_NAMESPACES}></xml>".encode()
    if link is None:
        link = child(root, "legacyDrawing")
        if later := [each for each in root if _AFTER_THE_DRAWING.search(str(each.tag))]:
            later[0].addprevious(link)
    link.set(LINK_ID, link_id)
    return part


def _add_shapes(package: Package, part: str, cells: list[Cell]) -> None:
    """As text, since the VML that Excel writes is not always well formed."""
    drawings = b"".join(content for name, content in package.parts.items() if name.endswith(".vml"))
    last = max(map(int, re.findall(rb"_x0000_s(\d+)", drawings)), default=1024)
    shapes = [_SHAPE_TYPE] * (b'id="_x0000_t202"' not in package.parts[part])
    for number, (row, column) in enumerate(cells, last + 1):
        shapes.append(_SHAPE.format(id=number, row=row - 1, column=column - 1))
    package.parts[part] = package.parts[part].replace(
        b"</xml>", "".join(shapes).encode() + b"</xml>"
    )
