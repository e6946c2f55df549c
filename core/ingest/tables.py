"""One table of a sheet: typed, described and saved."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.ingest import cells, notes
from core.ingest.grid import Progress
from core.ingest.layout import Layout
from core.ingest.recognition import wishes_for
from core.ingest.values.arrays import Mask, each_column, matches
from core.ingest.values.column import RawColumn, Typed
from core.ingest.values.mixed_units import unit_columns
from core.ingest.values.surroundings import Surroundings
from core.ingest.values.typed import type_columns
from core.ingest.values.units import is_unit_line, unit_above
from core.ingest.values.written import written_differently
from core.ingest.vocabulary import squeeze, starts_as
from core.store.table import MISFITS, save_table
from schemas.table import Column, ReadingChoices, SetAsideRow, TableInfo
from schemas.template import TemplateMatch

LONGEST_TEXT = 500  # of a row that was set aside


@dataclass
class Place:
    file: str
    file_digest: str
    part: str
    folder: Path


def build_table(
    layout: Layout,
    place: Place,
    choices: ReadingChoices,
    match: TemplateMatch | None,
    progress: Progress,
) -> TableInfo:
    sheet = layout.sheet
    above = [sheet.line(row) for row in layout.rows_that_are("title")]
    unit = unit_above(above)

    def gather(column: int, name: str) -> RawColumn:
        return RawColumn(
            name,
            sheet.columns[column],
            cells.codes_of(layout, column),
            wishes_for(name, choices, match),
            cells.unit_of(name, unit),
            cells.is_shown_as_percent(layout, column),
            sheet.grid.shown_scale.get(sheet.left + column, 0),
        )

    raws = list(each_column(gather, layout.names, layout.names.values()))
    around = Surroundings(sheet, layout.rows, above, layout.doubts)
    typed = type_columns(raws, around, progress)
    pairs = list(zip(raws, typed, strict=True))
    spread = each_column(RawColumn.spread, raws, [made.values for made in typed])
    data = dict(zip(layout.names.values(), spread, strict=True))
    columns = [made.column for made in typed]
    hidden_columns = set(sheet.grid.hidden_columns)
    for index, column in zip(layout.names, columns, strict=True):
        column.hidden = sheet.left + index in hidden_columns
    groups = layout.groups
    for name, labels in (groups | unit_columns(pairs, data | groups)).items():
        data[name] = labels
        columns.append(Column(name=name, kind="text", added=True))
    info = TableInfo(
        name=place.file,
        digest="",
        family=_family(layout, match),
        file=place.file,
        file_digest=place.file_digest,
        sheet=sheet.grid.sheet,
        encoding=sheet.grid.encoding,
        part=place.part,
        rows=len(layout.rows),
        columns=columns,
        places={name: sheet.left + index + 1 for index, name in layout.names.items()},
        title=_title(above),
        unit=unit,
        header_rows=[row + 1 for row in layout.header],
        set_aside=_set_aside(layout, typed),
        kept_labels=[label for row in layout.kept if (label := layout.label(row))],
        notes=[*(note for made in typed for note in made.notes), *notes.on_table(layout, match)],
        doubts=layout.doubts.raised,
        hidden=sheet.grid.hidden,
        template=match.template.name if match else None,
    )
    described = info.model_dump_json(exclude={"places"})  # they have no bearing on the data
    info.digest = _digest(described, [raw.wishes for raw in raws])[:32]
    misfits = _originals((raw, raw.misfits(made.values)) for raw, made in pairs)
    untrimmed = _originals((raw, _trimmed(raw, made)) for raw, made in pairs)
    hidden = np.isin(layout.rows, sheet.grid.hidden_rows)
    save_table(place.folder, info, pa.table(data), layout.rows + 1, misfits, untrimmed, hidden)
    return info


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _family(layout: Layout, match: TemplateMatch | None) -> str:
    if match and match.template.family:
        return match.template.family
    names = [column.name for column in match.template.columns] if match else layout.names.values()
    return _digest(sorted(map(squeeze, names)))[:16]


def _title(above: list[str]) -> str | None:
    plain = (line for line in above if not starts_as(line, "about") and not is_unit_line(line))
    return next((line[:LONGEST_TEXT] for line in plain if any(map(str.isalnum, line))), None)


def _set_aside(layout: Layout, typed: list[Typed]) -> list[SetAsideRow]:
    sheet = layout.sheet
    listed = {
        row: SetAsideRow(row=row + 1, reason=reason, text=sheet.line(row)[:LONGEST_TEXT])
        for row, reason in sorted(layout.set_aside.items())
    }
    for row in layout.rows_that_are("chosen"):
        listed[row].label = layout.label(row)
    totals = [row for row, aside in listed.items() if aside.reason in ("total", "subtotal")]
    for column, made in zip(layout.names, typed, strict=True):
        if totals and made.read:
            texts = sheet.columns[column].plain.take(sheet.columns[column].codes[totals])
            values = made.read(texts)
            for row, value in zip(totals, values.tolist(), strict=True):
                if sheet.looks[row, column] and not np.isnan(value):
                    listed[row].figures[made.column.name] = value
    return list(listed.values())


def _trimmed(raw: RawColumn, made: Typed) -> Mask:
    """Text that lost stray spaces, an "N/A" that became an empty cell, and 5% among 0.05."""
    if made.column.kind not in ("text", "id"):
        return np.asarray(~raw.real & ~raw.errors) | written_differently(raw, made)
    changed = np.array(pc.not_equal(raw.cells.raw, raw.cells.texts))
    changed[changed] = ~matches(raw.cells.raw.filter(changed), "[='`].*")  # only unwrapped
    return changed[raw.used]


def _originals(columns: Iterable[tuple[RawColumn, Mask]]) -> pa.Table:
    found = [MISFITS.empty_table()]
    for raw, which in columns:
        if len(positions := raw.positions(which)):
            names, texts = (
                pa.repeat(raw.name, len(positions)),
                raw.cells.raw.take(raw.codes[positions]),
            )
            found.append(pa.table([positions, names, texts], schema=MISFITS))
    return pa.concat_tables(found)
