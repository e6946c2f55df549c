"""How a table's columns differ from those that a question was pinned on."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.present.numbers import CURRENCY_SIGNS
from schemas.message import Message, msg
from schemas.table import Column, TableInfo

HOLDS = {
    "text": msg("text"),
    "id": msg("text"),
    "integer": msg("numbers"),
    "number": msg("numbers"),
    "date": msg("dates"),
    "datetime": msg("dates"),
    "duration": msg("lengths of time"),
    "boolean": msg("yes or no"),
}


@dataclass(frozen=True)
class Change:
    column: str
    message: Message
    breaks: bool = True  # a question that uses the column would fail, or mean something else


def column_changes(before: Sequence[Column], after: Sequence[Column]) -> list[Change]:
    """
    >>> old, new = Column(name="Cost", kind="integer"), Column(name="Cost", kind="text")
    >>> str(column_changes([old], [new])[0].message)
    'The column “Cost” held numbers and now holds text.'
    """
    now = {column.name: column for column in after}
    added = {name: column for name, column in now.items() if all(c.name != name for c in before)}
    changes = []
    for position, old in enumerate(before):
        if old.name in now:
            changes += _altered(old, now[old.name])
        elif position < len(after) and _could_be(old, added.get(after[position].name)):
            new = added.pop(after[position].name).name
            told = msg(
                "The column “{old}” is gone; “{new}” is in its place.", old=old.name, new=new
            )
            changes.append(Change(old.name, told))
        else:
            changes.append(Change(old.name, msg("The column “{name}” is gone.", name=old.name)))
    return changes + [
        Change(name, msg("The column “{name}” is new.", name=name), breaks=False) for name in added
    ]


def table_unit_changes(before: TableInfo, after: TableInfo) -> list[Change]:
    """A unit stated above the table may be that of any figure that has none of its own."""
    stated = {c.name for c in (*before.columns, *after.columns) if c.unit or c.percent}
    names = [c.name for c in before.columns if c.is_numeric and c.name not in stated]
    return [change for name in names for change in _unit_changes(name, before.unit, after.unit)]


def _could_be(old: Column, new: Column | None) -> bool:
    return new is not None and HOLDS[old.kind] == HOLDS[new.kind]


def _altered(old: Column, new: Column) -> list[Change]:
    if not _could_be(old, new):
        told = msg(
            "The column “{name}” held {old} and now holds {new}.",
            name=old.name,
            old=HOLDS[old.kind],
            new=HOLDS[new.kind],
        )
        return [Change(old.name, told)]
    old_unit, new_unit = ("%" if column.percent else column.unit for column in (old, new))
    return _unit_changes(old.name, old_unit, new_unit)


def _unit_changes(name: str, old_unit: str | None, new_unit: str | None) -> list[Change]:
    """A currency sign may come and go with the file's format. A scale such as 万元 does not."""
    if old_unit == new_unit:
        return []
    told = msg(
        "The unit of the column “{name}” was {old} and is now {new}.",
        name=name,
        old=old_unit or msg("not stated"),
        new=new_unit or msg("not stated"),
    )
    is_plain_money = (old_unit or new_unit) in (*CURRENCY_SIGNS, "元")
    return [Change(name, told, bool(old_unit and new_unit) or not is_plain_money)]
