"""A workbook with something hidden of each kind, and the text of any export."""

import html
import io
import re
import zipfile

import openpyxl
from lxml import etree

STAFF = [
    ["Name", "Team", "City", "Hours", "Salary", "Grade"],
    ["Ada", "Audit", "Oslo", 11, 51017, "Gold"],
    ["Ben", "Legal", "Lima", 12, 62029, "Silver"],
    ["Ghost", "Audit", "Atlantis", 7013, 73031, "Gold"],
    ["Dee", "Audit", "Oslo", 14, 84047, "Silver"],
    ["Eve", "Legal", "Lima", 15, 95059, "Gold"],
]
BONUSES = [["Name", "Bonus"], ["Ada", 3301], ["Ben", 4409], ["Dee", 5507], ["Eve", 6607]]
SALARIES = [str(row[4]) for row in STAFF[1:]]
SECRETS = [*SALARIES, "Salary", "Gold", "Ghost", "Atlantis", "7013", "3301", "4409"]
TABLE = "staff.xlsx / Staff"


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def workbook(rows, hidden_rows=(), hidden_columns=""):
    book = openpyxl.Workbook()
    book.active.title = "Staff"
    for row in rows:
        book.active.append(row)
    for number in hidden_rows:
        book.active.row_dimensions[number].hidden = True
    for letter in hidden_columns:
        book.active.column_dimensions[letter].hidden = True
    return book


def staff_file():
    book = workbook(STAFF, [4], "EF")
    sheet = book.create_sheet("Extras")
    sheet.sheet_state = "hidden"
    for row in BONUSES:
        sheet.append(row)
    return saved(book)


def sheets(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    return {s.title: [[c for c in row if c is not None] for row in s.values] for s in book}


def text_of(content):
    """Without thousands separators, digests, ids and the chart library."""
    if content.startswith(b"PK"):
        text = " ".join(_texts(content))
    else:
        text = html.unescape(re.sub(r"(?s)<script>.*</script>", "", content.decode()))
    return re.sub(r"(?<=\d),(?=\d{3}\b)|[0-9a-f]{32,}", "", text)


def _texts(package):
    """Of every part: cells, formulas, charts, notes, and the workbooks inside a deck."""
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        for name in archive.namelist():
            if name.endswith(".xlsx"):
                yield from _texts(archive.read(name))
            elif name.endswith(".xml") and "Layout" not in name and "Master" not in name:
                yield from etree.fromstring(archive.read(name)).xpath("//text() | //@descr")


def leaked(content, secrets=SECRETS):
    text = text_of(content)
    return [secret for secret in secrets if secret in text]
