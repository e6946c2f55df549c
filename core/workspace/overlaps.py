"""Which files may be versions of earlier ones. Stacked together, two versions would count twice."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import PurePath

from core.ingest.vocabulary import squeeze
from core.store.table import Table
from core.workspace.repeats import repeats
from core.workspace.stored import Overlap, StoredFile
from schemas.message import Message, counted, msg
from schemas.table import TableInfo

COPY_NUMBER = re.compile(r"\s*\(\d{1,2}\)$")  # as browsers, and we, tell two downloads apart


def find_overlaps(files: Sequence[StoredFile], tables: Mapping[str, Table]) -> list[Overlap]:
    pairs = ((earlier, file) for place, file in enumerate(files) for earlier in files[:place])
    found = (
        _overlap(earlier, file, tables) for earlier, file in pairs if file.keeping != "together"
    )
    return [each for each in found if each.same_name or each.rows or each.families]


def held_back_notes(table: TableInfo, overlaps: Sequence[Overlap]) -> list[Message]:
    """Under an answer: why a file that is like its table was not taken in."""
    held = {each.file: each for each in overlaps if table.family in each.families}
    notes = [_why_held(each, each.families[table.family]) for each in held.values()]
    if notes and not table.stacked_from:
        notes.append(msg("This covers {table} only.", table=table.name))
    return notes


def _why_held(overlap: Overlap, rows: int) -> Message:
    names = {"file": overlap.file, "earlier": overlap.earlier}
    if not rows:
        return msg(
            "{file} may be a newer copy of {earlier}, so the two are not added together.", **names
        )
    return counted(
        "{file} repeats {count} row of {earlier}, so the two are not added together.",
        "{file} repeats {count} rows of {earlier}, so the two are not added together.",
        rows,
        **names,
    )


def _overlap(earlier: StoredFile, file: StoredFile, tables: Mapping[str, Table]) -> Overlap:
    same_name = _bare(earlier.name) == _bare(file.name)
    overlap = Overlap(file=file.name, earlier=earlier.name, same_name=same_name)
    for old, new in product(_families(earlier, tables), _families(file, tables)):
        stackable = old[0].info.family == new[0].info.family
        if not stackable and not _one_extends_the_other(old[0], new[0]):
            continue
        retyped = {name for name, _ in _readings(earlier, old) ^ _readings(file, new)}
        found = repeats(old, new, same_name, retyped)
        if new[0].name == file.info.tables[0].name and found.rows > overlap.rows:
            overlap.rows, overlap.earlier_rows = found.rows, sum(t.info.rows for t in old)
        # With no dates, a copy whose every figure was corrected looks just like another month.
        unsure = same_name and not found.dated and file.keeping != "name_only"
        if stackable and (found.rows or unsure or (same_name and file.keeping == "apart")):
            overlap.families[new[0].info.family] = found.rows
    return overlap


def _families(file: StoredFile, tables: Mapping[str, Table]) -> Iterator[list[Table]]:
    own = [tables[info.name] for info in file.info.tables if info.name in tables]
    for family in dict.fromkeys(table.info.family for table in own):
        yield [table for table in own if table.info.family == family]


def _one_extends_the_other(old: Table, new: Table) -> bool:
    both = ({squeeze(column.name) for column in table.info.columns} for table in (old, new))
    fewer, more = sorted(both, key=len)
    return fewer <= more and 2 * len(fewer) > len(more)


def _readings(file: StoredFile, tables: Sequence[Table]) -> set[tuple[str, bool]]:
    """The choices that change a column's values."""
    parts = [file.choices[t.info.part] for t in tables if t.info.part in file.choices]
    return {
        pair for each in parts for pair in (*each.day_first.items(), *each.decimal_comma.items())
    }


def _bare(name: str) -> str:
    return COPY_NUMBER.sub("", PurePath(name).stem).casefold()
