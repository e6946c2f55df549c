"""The controls that correct a reading. Each reads the file again at once."""

from typing import Any

import streamlit as st

from core.present.kinds import KIND_NAMES
from core.store.table import Table
from pages.widgets.common.session import workspace
from pages.widgets.common.text import plain, say, tr
from pages.widgets.data.reading_sheet import REASONS
from schemas.message import Message, SheetproofError, msg
from schemas.table import ReadingChoices, TableInfo

LISTED_ROWS = 12
LONGEST_TEXT = 60
HEADER_WITHIN = 30  # rows below the present header
SHOWN_AS = {"integer": "number", "datetime": "date"}
KINDS: dict[str, Message] = {
    kind: name for kind, name in KIND_NAMES.items() if kind not in SHOWN_AS
}
ENCODINGS = {
    "utf-8": msg("Unicode (UTF-8)"),
    "utf-16": msg("Unicode (UTF-16)"),
    "gb18030": msg("Simplified Chinese (GBK)"),
    "cp950": msg("Traditional Chinese (Big5)"),
    "cp932": msg("Japanese (Shift-JIS)"),
    "cp949": msg("Korean"),
    "cp1252": msg("Western European"),
    "cp1250": msg("Central European"),
    "cp1251": msg("Cyrillic"),
    "cp866": msg("Cyrillic (DOS)"),
    "cp1253": msg("Greek"),
    "cp1254": msg("Turkish"),
    "cp1255": msg("Hebrew"),
    "cp1256": msg("Arabic"),
    "cp1257": msg("Baltic"),
    "cp874": msg("Thai"),
    "mac_roman": msg("Western European (Mac)"),
}


def reread(info: TableInfo, **changes: Any) -> None:
    choices = workspace().choices(info.name).model_copy(update=changes)
    try:
        with st.spinner(tr("Reading the file again…")):
            workspace().reread(info.name, choices)
    except SheetproofError as error:
        st.error(plain(say(error.message)))
    else:
        st.rerun()


def show_notes(info: TableInfo) -> None:
    for note in info.notes:
        (st.warning if note.affects_answers else st.info)(plain(say(note.message)))


def show_set_aside(info: TableInfo) -> None:
    rows = [row for row in info.set_aside if row.reason != "header"]
    st.markdown(f"**{tr('Rows set aside')}**")
    if not rows:
        st.caption(tr("None: every row under the header is data."))
        return
    rows.sort(key=lambda row: row.reason == "title")  # those are marked in the sheet above
    listing, pages = st.container(gap="xsmall"), -(-len(rows) // LISTED_ROWS)
    page = st.pagination(pages, key=f"reading_aside_{info.digest}") if pages > 1 else 1
    for row in rows[(page - 1) * LISTED_ROWS :][:LISTED_ROWS]:
        what, action = listing.columns([3, 1], vertical_alignment="center")
        where, text = (
            tr("Row {row}", row=str(row.row)),
            plain(row.text[:LONGEST_TEXT] + "…" * (len(row.text) > LONGEST_TEXT)),
        )
        what.markdown(f":small[{where} :orange-badge[{say(REASONS[row.reason])}] {text}]")
        key = f"reading_keep_{info.digest}_{row.row}"
        if row.reason != "title" and action.button(tr("Keep as data"), key=key, width="stretch"):
            _move_row(info, row.row, keep=True)


def choose_header(info: TableInfo) -> None:
    options = range(1, max(info.header_rows, default=0) + HEADER_WITHIN)
    now = (info.header_rows[0], len(info.header_rows)) if info.header_rows else (None, 1)
    left, right = st.columns(2)
    start = left.selectbox(
        tr("Header row"),
        [*options, None],
        index=(now[0] or len(options) + 1) - 1,
        format_func=lambda row: str(row or tr("No header")),
        key=f"reading_header_{info.digest}",
    )
    height = right.number_input(
        tr("Rows in the header"), 1, 20, now[1], key=f"reading_height_{info.digest}"
    )
    if start != now[0] or (start and height != now[1]):
        reread(info, header_rows=list(range(start, start + height)) if start else [])


def choose_kind(info: TableInfo) -> None:
    left, right = st.columns(2)
    names = [column.name for column in info.columns if not column.added]
    name = left.selectbox(tr("Column"), names, key=f"reading_column_{workspace().id}_{info.name}")
    column = info.column(name)
    now = SHOWN_AS.get(column.kind, column.kind)
    kind = right.selectbox(
        tr("Read as"),
        list(KINDS),
        index=list(KINDS).index(now),
        format_func=lambda kind: say(KINDS[kind]),
        key=f"reading_kind_{info.digest}_{name}",
    )
    if kind != now:
        reread(info, kinds=workspace().choices(info.name).kinds | {name: kind})


def choose_encoding(info: TableInfo) -> None:
    now = workspace().choices(info.name).encoding
    options = [None, *ENCODINGS]
    encoding = st.selectbox(
        tr("If the words look garbled, read them as"),
        options,
        index=options.index(now),
        format_func=lambda name: say(ENCODINGS[name]) if name else tr("What the file seems to be"),
        key=f"reading_encoding_{info.digest}_{now}",
    )
    if encoding != now:
        reread(info, encoding=encoding)


def choose_row(table: Table) -> None:
    key = f"reading_row_{table.info.digest}"
    row = st.number_input(
        tr("Set a row aside"), 1, value=None, placeholder=tr("Its row number in Excel"), key=key
    )
    if row in table.row_numbers:
        _move_row(table.info, int(row or 0), keep=False)
    elif row:
        st.caption(tr("Row {row} is not one of the data rows.", row=str(row)))


def offer_undo(info: TableInfo) -> None:
    if workspace().choices(info.name) != ReadingChoices() and st.button(tr("Undo my changes")):
        reread(info, **dict(ReadingChoices()))


def _move_row(info: TableInfo, row: int, keep: bool) -> None:
    choices = workspace().choices(info.name)
    kept, aside = {*choices.keep_rows} - {row}, {*choices.set_aside_rows} - {row}
    (kept if keep else aside).add(row)
    reread(info, keep_rows=sorted(kept), set_aside_rows=sorted(aside))
