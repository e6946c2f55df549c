"""Jobs that hand back a file: look up, split, unpivot, remove duplicates, a sheet for each."""

from core.analyst.jobs.taking import GROUPING, stored, take_labels, take_where, text_of
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.jobs.reshape import look_up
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

COLUMNS = ("label", "figure", "date", "elsewhere")
SEPARATORS = {"comma": ",", "space": " ", "hyphen": "-", "slash": "/", "semicolon": ";"}
HANDING_BACK = ("cleaned", "reshape", "entries")


def recognise_look_up(reader: Reader) -> Plan | None:
    catalog, name = reader.setting.catalog, reader.view.name
    if not reader.has("attach", "export", "excel") or reader.has(
        "count", "howmuch", "sum", "mean", "which", "not", "lacks"
    ):
        return None
    merges = [each for each in look_up.propose(catalog, name) if each.table == name]
    columns = [each for each in reader.all(*COLUMNS) if each.field and each.field.stored]
    tables = reader.all("table", "linked") + [
        m.but(name=name) for m in reader.all("rows") if m.name == "title"
    ]
    others = {m.field.table.name for m in columns if m.field} | {m.name for m in tables}
    merges = [each for each in merges if each.other_table in others or reader.has("two_lists")]
    if (
        not merges
        or others - {name, merges[0].other_table}
        or not _is_target(reader, tables, merges[0])
    ):
        return None
    asked = merges[0]
    names = [(m.field.name, m.field.table.name == name) for m in columns if m.field]
    brought = tuple(n for n, is_own in names if not is_own and n not in asked.other_key)
    kept = tuple(n for n, is_own in names if is_own)
    is_adding = reader.has("attach")
    nouns = [
        m
        for m in columns
        if reader.is_beside(m, -1, *GROUPING, "matching_on")
        or reader.is_beside(m, 1, "owned")
        or (m.field and m.field.name in (*asked.key, *asked.other_key))
    ]
    is_borrowed = is_adding and any(
        m not in nouns and m.field and m.field.table.name == name for m in columns
    )
    if is_borrowed or (not brought and (not is_adding or (kept and not nouns))):
        return None
    reader.drop(
        *columns,
        *reader.all(
            "attach",
            "onto",
            "matching_on",
            "unmatched_too",
            "two_lists",
            "table",
            "linked",
            "staff",
            *HANDING_BACK,
            *GROUPING,
        ),
    )
    asked = asked.but(
        brought=tuple(dict.fromkeys(brought)),
        kept=()
        if is_adding or len(columns) == len(brought) + len(nouns)
        else tuple(dict.fromkeys(kept)),
    )
    return look_up.LOOK_UP.plan(asked.but(where=take_where(reader)))


def _is_target(reader: Reader, tables: list[Mention], asked: look_up.Merge) -> bool:
    """Whether the rows wanted are this table's. Unless the words say, they are the longer one's."""
    catalog = reader.setting.catalog
    starts = {each.span: each for each in reader.line}
    for table in tables:
        placed = starts[table.span]
        if reader.is_beside(placed, -1, "from") or (
            reader.is_beside(placed, 1, "owned") and table.name != asked.table
        ):
            return table.name != asked.table
    for table in tables:
        if reader.is_beside(starts[table.span], -1, "to", "in", "onto"):
            return table.name == asked.table
    is_one_to_one = any(
        each.table == asked.other_table
        for each in look_up.propose(catalog, asked.other_table)
        if each.other_table == asked.table
    )
    sizes = [catalog.tables[name].info.rows for name in (asked.table, asked.other_table)]
    return not is_one_to_one or sizes[0] >= sizes[1]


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
        " row" not in m.text and m.text[0] != "一" for m in words
    )
    if not (words and is_by_time and period_columns(reader.view.table)):
        return None
    reader.take_all(
        "unpivot",
        "grain",
        "keeping_all",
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
    return UNIQUE.plan(asked.but(where=take_where(reader)))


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
    return SHEETS.plan(Sheets(table=reader.view.name, column=labels[0], where=take_where(reader)))
