"""Jobs that hand back a file: split, unpivot, remove duplicates, a sheet for each."""

from core.analyst.jobs.taking import GROUPING, stored, take_labels, take_where, text_of
from core.analyst.parsing.reader import Reader
from core.jobs.reshape.columns import (
    SPLIT,
    UNPIVOT,
    SplitColumn,
    ToRows,
    period_columns,
    usual_separator,
)
from core.jobs.reshape.rows import SHEETS, UNIQUE, Sheets, Unique
from schemas.plan import Plan

SEPARATORS = {"comma": ",", "space": " ", "hyphen": "-", "slash": "/", "semicolon": ";"}
HANDING_BACK = ("cleaned", "reshape")


def recognise_split(reader: Reader) -> Plan | None:
    word, column = reader.first("split_up"), reader.first("label")
    name = stored(column)
    if not (word and column and name) or reader.has("sheets", "figure", "count", "howmuch"):
        return None
    mark = next((SEPARATORS[each.kind] for each in reader.take_all(*SEPARATORS)), None)
    usual = usual_separator(reader.view.table, name)
    separator = "，" if (mark, usual) == (",", "，") else mark or usual
    names = reader.take_all("given_name", "family_name")
    last = max(word.span, column.span)
    end = next(
        (
            m.span
            for m in reader.all("stop", "export", "excel", "csv", "list", "several_columns")
            if m.span > last
        ),
        (10**6, 0),
    )
    words = [
        m
        for m in reader.line
        if last < m.span < end and m.kind not in (*GROUPING, "in", "to", "several_rows", "split_up")
    ]
    into = [
        each.strip()
        for each in text_of([m.but(text="\0") if m.kind == "and" else m for m in words]).split("\0")
    ]
    is_named = len([*filter(None, into)]) > 1 and not names
    if not (names or mark or is_named or reader.has("several_columns", "several_rows")):
        return None
    if names and separator == ",":  # "Smith, Jo"
        names.sort(key=lambda each: each.kind == "given_name")
    labels = {"given_name": "First name", "family_name": "Last name"}
    as_rows = bool(reader.take_all("several_rows"))
    reader.drop(
        column,
        *words * is_named,
        *reader.all("split_up", "several_columns", "matching_on", "by", *HANDING_BACK),
    )
    said = [labels[each.kind] for each in names] or [*filter(None, into)] * is_named
    return SPLIT.plan(
        SplitColumn(
            table=reader.view.name,
            column=name,
            separator=separator if mark else None,
            into=tuple(said),
            as_rows=as_rows,
        )
    )


def recognise_unpivot(reader: Reader) -> Plan | None:
    words = reader.all("unpivot")
    is_by_time = reader.has("grain", "reshape") or any(
        len(m.text) > 2 and " row" not in m.text for m in words
    )
    if not (words and is_by_time and period_columns(reader.view.table)):
        return None
    reader.take_all(
        "unpivot",
        "grain",
        "keeping_all",
        "part_name",
        "staff",
        "label",
        "figure",
        "several_columns",
        "several_rows",
        *HANDING_BACK,
        *GROUPING,
    )
    return UNPIVOT.plan(
        ToRows(table=reader.view.name, skip_empty=bool(reader.take("dropping_blanks")))
    )


def recognise_unique(reader: Reader) -> Plan | None:
    is_one_each = (
        reader.has("keep")
        and reader.has("latest", "last", "earliest", "the_first")
        and reader.has("each", "per")
    )
    if not (reader.has("dedupe") or is_one_each) or reader.has("count", "howmuch", "sum", "figure"):
        return None
    which = reader.take("latest", "last", "earliest", "the_first")
    day = stored(reader.take("date"))
    if which and which.kind in ("latest", "earliest"):
        day = day or reader.view.meaning.calendar.default
    numbered = [each for each in reader.all("rows") if stored(each)]
    key = take_labels(reader) or tuple(filter(None, map(stored, numbered)))
    if key and not reader.has("by", "matching_on", "keep", "agree") and numbered:
        key = reader.choose(((), key))
    reader.take_all(
        "dedupe",
        "keep",
        "matching_on",
        "agree",
        "unpivot",
        "several_rows",
        "single",
        *HANDING_BACK,
        *GROUPING,
    )
    is_last = which is not None and which.kind in ("latest", "last")
    if day and not which:
        key, day = (*key, day), None
    asked = Unique(table=reader.view.name, key=key, keep="last" if is_last else "first", date=day)
    return UNIQUE.plan(asked.but(where=take_where(reader, is_timed=False)))


def recognise_sheets(reader: Reader) -> Plan | None:
    if (
        not reader.has("sheets")
        or not reader.has(*GROUPING, "split_up")
        or reader.has("figure", "count", "howmuch")
    ):
        return None
    if len(labels := take_labels(reader)) != 1:
        return None
    reader.take_all("sheets", "split_up", "staff", *HANDING_BACK)
    return SHEETS.plan(
        Sheets(table=reader.view.name, column=labels[0], where=take_where(reader, is_timed=False))
    )
