"""A newer copy takes a file's place, with the corrections, fixes and pins that still apply."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from core.quality.origins import origin_of
from core.reports import Report
from core.store.table import Table
from core.workspace import Workspace
from core.workspace.choices import ChoiceCarrier, counterparts
from core.workspace.fixes import Move, carry_fixes, carry_remarks
from core.workspace.stored import StoredFile
from schemas.message import Message, msg


@dataclass(frozen=True)
class Replacement:
    file: str
    tables: dict[str, str]  # the name that each table has now, by its earlier one
    not_kept: list[Message]


def replace_file(workspace: Workspace, old_name: str, new_name: str) -> Replacement:
    """Both are in the workspace. The old one is erased; if the new cannot be read, neither is."""
    library, report = workspace.library, Report(workspace)
    with workspace.locked():
        before, focus, computed_on = library.tables(), workspace.focus, report.table
        old, new = library.stored(old_name), library.stored(new_name)
        taken = {file.name for file in library.files()} - {old.name}
        name = new.uploaded_as if new.uploaded_as not in ("", *taken) else new.name
        carrier = ChoiceCarrier(library.originals, old, new)
        read = carrier.read(name).model_copy(update={"keeping": old.keeping})
        moves = [m for file in (old, new) for m in _moves(file, read, before, workspace)]
        with workspace.shelf.database.transaction():
            lost = [*carry_fixes(workspace.shelf, {origin_of(m.old): m for m in moves})]
            for move in moves:
                carry_remarks(workspace.shelf, move.old, move.new or move.old)
            for gone in {old.name} | ({new.name} - {name}):
                workspace.leftovers.detach(gone)
            library.stored_files.remove(new.name)
            library.stored_files.replace(old.name, name, read)
        names = {move.old.name: move.new.name for move in moves if move.new}
        names |= _stack_names(before, library.tables(), names)
        if focus in names:
            workspace.set_focus(names[focus])
        if computed_on in names:
            report.use_table(names[computed_on])
        replaced = {move.old.name for move in moves}
        replaced |= {n for n, table in before.items() if replaced & {*table.info.stacked_from}}
        lost += _repin(report, names, replaced)
        workspace.tidy()
    workspace.warm()
    return Replacement(name, names, carrier.lost + lost)


def _moves(
    file: StoredFile, read: StoredFile, before: Mapping[str, Table], workspace: Workspace
) -> Iterator[Move]:
    folder = workspace.library.tables_folder
    pairs = counterparts(file.info.tables, read.info.tables)
    after = {old.name: Table(new, folder) for old, new in pairs}
    for info in file.info.tables:
        yield Move(Table(info, folder), after.get(info.name) if info.name in before else None)


def _stack_names(
    before: Mapping[str, Table], after: Mapping[str, Table], names: Mapping[str, str]
) -> dict[str, str]:
    """A stack is named for its first file, so it is known here by its parts."""
    return {
        name: stack.name
        for name, table in before.items()
        if names.keys() & table.info.stacked_from
        for stack in after.values()
        if {names.get(part, part) for part in table.info.stacked_from} <= {*stack.info.stacked_from}
    }


def _repin(report: Report, names: Mapping[str, str], replaced: set[str]) -> Iterator[Message]:
    """Each pin on the old file is computed on the new one. One that cannot be stays as it was."""
    for pin in report.pins():
        moving = {table.name for table in pin.tables} & replaced
        if moving and not (moving <= names.keys() and report.repin(pin, names)):
            yield msg(
                "The pinned question “{question}” cannot be computed on the new file. It still "
                "shows the old figures.",
                question=pin.answer.question,
            )
