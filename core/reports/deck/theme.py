"""The empty presentation that slides go into: a company's own, or ours."""

import io
import zipfile
from dataclasses import dataclass
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER as PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE as RELATION
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.util import Inches

from core.present.marks import COLOURS
from schemas.message import SheetproofError, msg

MOST_MEGABYTES = 100  # unpacked
TITLES = (PLACEHOLDER.TITLE, PLACEHOLDER.CENTER_TITLE)
MARGINAL = (PLACEHOLDER.DATE, PLACEHOLDER.FOOTER, PLACEHOLDER.SLIDE_NUMBER)
OUR_COLOURS = {"dk1": "#1c2826", "dk2": "#0f6e63", "lt2": "#eef4f3"}
ACCENTS = {f"accent{number}": colour for number, colour in enumerate(COLOURS[:6], start=1)}
NOT_A_DECK = msg(
    "This is not a PowerPoint file that can be read. Save it as .pptx, with no password."
)


class TemplateError(SheetproofError):
    pass


@dataclass(frozen=True)
class Box:
    """In PowerPoint's own units, of which a point has 12,700."""

    left: int
    top: int
    width: int
    height: int

    def below(self, height: int) -> "Box":
        return Box(self.left, self.top + height, self.width, self.height - height)

    def first(self, height: int) -> "Box":
        return Box(self.left, self.top, self.width, height)


def emptied(template: bytes) -> bytes:
    """Its masters, fonts and colours. Its slides go, with all that names or pictures them."""
    try:
        with zipfile.ZipFile(io.BytesIO(template)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_MEGABYTES * 2**20:
                limit = msg(
                    "A template can hold {limit} MB. Delete its slides.", limit=MOST_MEGABYTES
                )
                raise TemplateError(limit)
        deck, stream = Presentation(io.BytesIO(template)), io.BytesIO()
        plainest_layout(deck)
        _clear(deck)
        deck.save(stream)
    except (zipfile.BadZipFile, KeyError, ValueError, etree.XMLSyntaxError) as error:
        raise TemplateError(NOT_A_DECK) from error
    return stream.getvalue()


def opened(template: bytes | None) -> Any:
    """`template` has been `emptied`."""
    if template:
        return Presentation(io.BytesIO(template))
    deck: Any = Presentation()
    _clear(deck)
    master, wider = deck.slide_master, Inches(13.333) / deck.slide_width
    deck.slide_width = Inches(13.333)
    del deck.element.sldSz.attrib["type"]  # it said 4:3
    for part in (master, *deck.slide_layouts):
        for element in part.element.xpath(".//p:spPr/a:xfrm/*"):
            name = "x" if element.get("x") else "cx"
            element.set(name, str(round(int(element.get(name)) * wider)))
    title = master.placeholders[0]
    title.top, title.height = Inches(0.35), Inches(0.95)
    [style] = master.element.xpath(".//p:titleStyle/a:lvl1pPr")
    style.set("algn", "l")
    style.find(qn("a:defRPr")).attrib.update({"sz": "2800", "b": "1"})
    style.find(f".//{qn('a:schemeClr')}").set("val", "tx2")
    cover, below = list(deck.slide_layouts[0].placeholders)[:2]
    below.left, below.width = cover.left, cover.width
    [style] = below.element.xpath(".//a:lstStyle/a:lvl1pPr")
    style.set("algn", "l")
    style.find(f".//{qn('a:schemeClr')}")[:] = []  # its tint is too pale to read
    _recolour(master.part.part_related_by(RELATION.THEME))
    return deck


def plainest_layout(deck: Any) -> Any:
    """The one with a title at its top, and the least else."""

    def clutter(layout: Any) -> tuple[bool, int]:
        kinds = [each.placeholder_format.type for each in layout.placeholders]
        is_low = (title_of(layout).top or 0) > deck.slide_height / 4
        return is_low, sum(kind not in MARGINAL for kind in kinds)

    layouts = [layout for master in deck.slide_masters for layout in master.slide_layouts]
    if not (titled := [layout for layout in layouts if title_of(layout) is not None]):
        raise TemplateError(msg("This PowerPoint file has no slide layout with a title."))
    return min(titled, key=clutter)


def title_of(layout: Any) -> Any:
    return next((p for p in layout.placeholders if p.placeholder_format.type in TITLES), None)


def body_of(deck: Any, layout: Any) -> Box:
    """What lies between the title and the foot of the slide."""
    width, height, title = deck.slide_width, deck.slide_height, title_of(layout)
    left = min(max(title.left or 0, width // 25), width // 6)
    top = min((title.top or 0) + (title.height or height // 6), height // 3)
    shapes = [*layout.shapes, *layout.slide_master.shapes]
    feet = [shape.top for shape in shapes if shape.top and shape.top > height * 0.8]
    return Box(left, top, width - 2 * left, min([height * 19 // 20, *feet]) - top)


def _clear(deck: Any) -> None:
    gone = ".//p:sldIdLst/* | .//p:custShowLst | .//*[local-name()='sectionLst']/.."
    for element in deck.element.xpath(gone):
        element.getparent().remove(element)
    for key, relation in [*deck.part.rels.items()]:
        if relation.reltype in (RELATION.SLIDE, RELATION.COMMENT_AUTHORS, RELATION.VIEW_PROPS) or (
            relation.reltype.endswith(("/authors", "/changesInfo", "/revisionInfo"))
        ):
            deck.part.rels.pop(key)
    package = deck.part.package
    for key, relation in [*package._rels.items()]:
        if relation.reltype != RELATION.OFFICE_DOCUMENT:
            package.drop_rel(key)


def _recolour(part: Any) -> None:
    theme = parse_xml(part.blob)
    for name, colour in (OUR_COLOURS | ACCENTS).items():
        slot = theme.find(f".//{qn('a:clrScheme')}/{qn(f'a:{name}')}")
        slot[:] = [slot.makeelement(qn("a:srgbClr"), val=colour[1:].upper())]
    for font in theme.iterfind(f".//{qn('a:font')}[@script='Hans']"):
        font.set("typeface", "Microsoft YaHei")
    part._blob = etree.tostring(theme, encoding="UTF-8", standalone=True)
