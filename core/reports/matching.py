"""Which of next month's tables stands in for each table that a question was pinned on."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from functools import partial

from schemas.table import TableInfo


def stand_ins(
    read: Sequence[TableInfo], offered: Sequence[TableInfo], pinned: Sequence[TableInfo]
) -> dict[str, TableInfo]:
    """New tables by old name; none at all if the table that was asked about has no stand-in.

    `read` is what one question read, led by the table it was about. `offered` is led by the table
    that the person chose. `pinned` is what all the report's questions were about.
    """
    main, *lookups = read
    rivals = [table for table in pinned if table.name != main.name]
    if not main.stacked_from:  # one month never becomes all months, unless the person says so
        offered = [offered[0], *(table for table in offered if not table.stacked_from)]
    free = [new for new in offered if not any(_belongs_to(r, main, new) for r in rivals)]
    if not free:
        return {}
    chosen_fits = free[0] == offered[0] and alike(main, free[0])
    target = free[0] if chosen_fits else max(free, key=lambda new: likeness(main, new))
    if twins := [old for old in lookups if _are_twins(old, main)]:
        pair = [new for new in free if _are_twins(new, target) or new == target]
        target = max(pair, key=lambda new: _same_name(main, new) - _same_name(twins[0], new))
    found = {main.name: target}
    for old in lookups:
        left = [new for new in offered if new not in found.values() and not new.stacked_from]
        if fitting := [new for new in left if _is_new_lookup(old, new, main)]:
            found[old.name] = max(fitting, key=partial(_closeness, old))
    return found


def tables_of(files: Collection[str], tables: Collection[TableInfo]) -> list[TableInfo]:
    """The files' own tables, then the stacks that take any of them in."""
    own = {table.name: table for table in tables if table.file in files and not table.stacked_from}
    return [*own.values(), *(table for table in tables if own.keys() & table.stacked_from)]


def likeness(old: TableInfo, new: TableInfo) -> float:
    """The columns in common; the sheet's name and being a stack of sheets settle a tie."""
    both_stacks = bool(old.stacked_from and new.stacked_from)
    return len(_names(old) & _names(new)) + 0.25 * _same_sheet(old, new) + 0.5 * both_stacks


def alike(old: TableInfo, new: TableInfo) -> bool:
    return 2 * len(_names(old) & _names(new)) >= min(len(old.columns), len(new.columns))


def _belongs_to(rival: TableInfo, old: TableInfo, new: TableInfo) -> bool:
    """South's question must not be answered from North's sheet, nor one on costs from sales."""
    if bool(rival.stacked_from) != bool(old.stacked_from):
        return alike(rival, new) and bool(new.stacked_from) == bool(rival.stacked_from)
    if rival.file == old.file and not old.stacked_from:
        return likeness(rival, new) >= likeness(old, new)
    same_export = _names(rival) <= _names(old) or _names(old) <= _names(rival)
    return not same_export and likeness(rival, new) > likeness(old, new)


def _is_new_lookup(old: TableInfo, new: TableInfo, main: TableInfo) -> bool:
    if old.file == main.file and (_same_sheet(old, new) or _names(old) == _names(main)):
        return _same_sheet(old, new)
    if _are_twins(old, main):
        return alike(old, new)
    return alike(old, new) and _overlap(old, new) > _overlap(main, new)


def _are_twins(one: TableInfo, other: TableInfo) -> bool:
    """Two lists with the same columns, which only their files' names tell apart."""
    return one.file != other.file and _names(one) == _names(other)


def _closeness(old: TableInfo, new: TableInfo) -> tuple[bool, float, float]:
    return _same_sheet(old, new), _overlap(old, new), _same_name(old, new)


def _overlap(one: TableInfo, other: TableInfo) -> float:
    return len(_names(one) & _names(other)) / len(_names(one) | _names(other))


def _same_name(one: TableInfo, other: TableInfo) -> float:
    return SequenceMatcher(None, one.name.casefold(), other.name.casefold()).ratio()


def _same_sheet(one: TableInfo, other: TableInfo) -> bool:
    return one.sheet is not None and (one.sheet, one.part) == (other.sheet, other.part)


def _names(table: TableInfo) -> set[str]:
    return {column.name for column in table.columns}
