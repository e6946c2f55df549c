"""Columns from another table: "add each employee's email to the staff list"."""

from core.analyst.jobs.taking import GROUPING, take_where
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.jobs.reshape.look_up import LOOK_UP, Merge, propose
from schemas.plan import Plan

COLUMNS = ("label", "figure", "date", "elsewhere")
ASKING = ("count", "howmuch", "sum", "mean", "not", "top", "most", "bottom", "which")
SAID = (
    "preamble",
    "attach",
    "onto",
    "matching_on",
    "unmatched_too",
    "both_tables",
    "everyone",
    "handing_back",
)


def recognise(reader: Reader) -> Plan | None:
    catalog, name = reader.setting.catalog, reader.view.name
    if not reader.has("attach", "export", "excel", "csv") or reader.has(*ASKING):
        return None
    columns = [each for each in reader.all(*COLUMNS) if each.field and each.field.stored]
    tables = {each: each.name for each in reader.all("table", "linked")}
    tables |= {each: name for each in reader.all("rows") if each.name == "title"}
    others = {m.field.table.name for m in columns if m.field} | {*tables.values()}
    merges = [each for each in propose(catalog, name) if each.table == name]
    merges = [each for each in merges if each.other_table in others or reader.has("both_tables")]
    if not merges or others - {name, merges[0].other_table}:
        return None
    asked, is_adding = merges[0], reader.has("attach")
    own = [m for m in columns if m.field and m.field.table.name == name]
    theirs = [m for m in columns if m not in own]
    kept = [m for m in own if not _is_aside(reader, m, asked)]
    brought = [
        m
        for m in theirs
        if m.field and m.field.name not in asked.other_key and not _is_aside(reader, m, asked)
    ]
    if (is_adding and kept) or not (brought or is_adding):
        return None
    if not _is_target(reader, tables, asked, is_told=is_adding and bool(brought)):
        return None
    asked = asked.but(brought=_names(brought), kept=_names(own) if kept else ())
    reader.drop(*columns, *tables, *reader.all(*SAID, *GROUPING))
    return LOOK_UP.plan(asked.but(where=take_where(reader, is_timed=False)))


def _names(mentions: list[Mention]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.field.name for each in mentions if each.field))


def _is_aside(reader: Reader, column: Mention, asked: Merge) -> bool:
    """It says whose the columns are, or what to match on: "each employee's", "by product"."""
    is_key = column.field is not None and column.field.name in asked.key
    is_led = reader.is_beside(column, -1, *GROUPING, "matching_on", "to", "onto")
    return (
        is_key
        or (is_led and column.kind != "figure" and not reader.is_beside(column, 1, "and"))
        or reader.is_beside(column, 1, "owned")
    )


def _is_target(reader: Reader, tables: dict[Mention, str], asked: Merge, is_told: bool) -> bool:
    """Whether the rows wanted are this table's. Unless the words say, they are the longer one's."""
    for mention, table in tables.items():
        verb = reader.beside(mention, -1)
        if reader.is_beside(mention, -1, "to", "onto") or (verb and verb.text[-1] in "到进"):
            return table == asked.table
    for mention, table in tables.items():
        if reader.is_beside(mention, -1, "from"):
            return table != asked.table
    if len({*tables.values()}) == 1 and not reader.has("attach"):
        return asked.table in tables.values()
    catalog = reader.setting.catalog
    is_mutual = any(
        each.table == asked.other_table and each.other_table == asked.table
        for each in propose(catalog, asked.table)
    )
    own, other = (catalog.tables[name].info.rows for name in (asked.table, asked.other_table))
    return is_told or not is_mutual or own >= other
