"""The parts of an .xlsx file, and the links between them."""

import io
import posixpath
import re
import zipfile
from itertools import count
from pathlib import Path
from typing import Any

from lxml import etree

Element = Any  # lxml's own types say little

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
LINK_ID = f"{{{LINKS}}}id"
SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TYPES = "[Content_Types].xml"
_HIDDEN = re.compile(rb"""<(?:\w+:)?(?:row|col)\s[^>]*hidden=["'](?:1|true)""")

MALFORMED = (zipfile.BadZipFile, etree.XMLSyntaxError)
MOST_BYTES = 100_000_000  # unpacked; a tree of XML takes many times that in memory


class Package:
    def __init__(self, parts: dict[str, bytes]) -> None:
        self.parts = parts
        self._trees: dict[str, Element] = {}
        self.workbook = self.linked("", "officeDocument") or ""

    @classmethod
    def open(cls, path: Path) -> "Package | None":
        """None unless it is a plain .xlsx file: with no password or macros, and not too large."""
        if not zipfile.is_zipfile(path):
            return None
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                return None
            package = cls({name: archive.read(name) for name in archive.namelist()})
        plain = f"{SPREADSHEET}.sheet.main+xml".encode() in package.parts.get(_TYPES, b"")
        if not (plain and (styles := package.linked(package.workbook, "styles"))):
            return None
        needed = (package.tree(styles).find(f"{MAIN}{path}/*") for path in ("fills", "cellXfs"))
        return None if None in needed else package

    def tree(self, name: str, blank: str = "") -> Element:
        """Changes to it are saved. `blank` is what a part that is not there yet starts as."""
        if name not in self._trees:
            parser = etree.XMLParser(resolve_entities=False)
            self._trees[name] = etree.fromstring(
                self.parts.setdefault(name, blank.encode()), parser
            )
        return self._trees[name]

    def sheets(self) -> dict[str, str]:
        """Each sheet's part, by its name."""
        targets = self._targets(self.workbook)
        listed = self.tree(self.workbook).find(f"{MAIN}sheets")
        return {
            s.get("name"): targets[s.get(LINK_ID)][1] for s in listed if s.get(LINK_ID) in targets
        }

    def hides_anything(self) -> bool:
        listed = self.tree(self.workbook).find(f"{MAIN}sheets")
        return any(sheet.get("state", "visible") != "visible" for sheet in listed) or any(
            _HIDDEN.search(self.parts[part]) for part in self.sheets().values()
        )

    def linked(self, part: str, kind: str, link_id: str | None = None) -> str | None:
        found = (
            target
            for each, (type_, target) in self._targets(part).items()
            if type_ == f"{LINKS}/{kind}" and link_id in (None, each)
        )
        return next(found, None)

    def add(self, part: str, kind: str, name: str, content_type: str) -> tuple[str, str]:
        """Links a new part to `part`. Returns the link's id, and `name` with a number for {}."""
        name = next(name.format(n) for n in count(1) if name.format(n) not in self.parts)
        links = self.tree(_links_of(part), f'<Relationships xmlns="{_RELATIONSHIPS}"/>')
        taken = {link.get("Id") for link in links}
        link_id = next(f"rId{n}" for n in count(1) if f"rId{n}" not in taken)
        link = {"Id": link_id, "Type": f"{LINKS}/{kind}", "Target": f"/{name}"}
        etree.SubElement(links, f"{{{_RELATIONSHIPS}}}Relationship", link)
        types = self.tree(_TYPES)
        declared = {"PartName": f"/{name}", "ContentType": content_type}
        etree.SubElement(types, types.tag.replace("}Types", "}Override"), declared)
        return link_id, name

    def content(self) -> bytes:
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in self.parts.items():
                if (tree := self._trees.get(name)) is not None:
                    content = etree.tostring(tree, encoding="UTF-8", standalone=True)
                archive.writestr(name, content)
        return stream.getvalue()

    def _targets(self, part: str) -> dict[str, tuple[str, str]]:
        folder = "/" + posixpath.dirname(part)
        targets = {}
        for link in self.tree(_links_of(part)) if _links_of(part) in self.parts else ():
            target = posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/")
            if target in self.parts:
                targets[link.get("Id")] = link.get("Type"), target
        return targets


def child(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    element = etree.SubElement(parent, MAIN + tag, attributes)
    if text is not None:
        element.text = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)[:16_000]
        element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return element


def _links_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
