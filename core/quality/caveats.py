"""Which open faults an answer rests on: those whose fix would change it."""

from functools import reduce

import numpy as np

from core.quality.cells import texts
from core.quality.hit import Hit
from core.quality.table_data import Mask, Positions, TableData
from core.store.artifacts import Artifacts
from schemas.answer import Source
from schemas.message import Message, msg

MOST_TOLD = 3
_CAVEAT = msg("Worth checking in {table}: {faults}")
_STORED = msg(
    "The review has {count} open finding on the data used here: {first}"
)  # in older answers


def used_positions(source: Source, artifacts: Artifacts) -> Positions | None:
    """None where the answer used every row, or did not say which."""
    if source.positions_file:
        return np.asarray(artifacts.table(source.positions_file)["position"], np.int64)
    return np.empty(0, np.int64) if source.used_rows == 0 else None


def is_caveat(note: Message) -> bool:
    return note.template in (_CAVEAT.template, _STORED.template)


def caveats(
    data: TableData, faults: list[Hit], columns: list[str], used: Positions | None
) -> list[Message]:
    bearing = []
    for hit in (hit for hit in faults if hit.affects_answers):
        if used is None or not len(hit.positions):
            bearing.append(hit)
        elif (cells := np.isin(hit.positions, used) | _would_join(data, hit, columns, used)).any():
            bearing.append(hit.only(cells))
    if not bearing:
        return []
    # A misspelt or missing name shows in the answer itself, so it comes first.
    bearing.sort(
        key=lambda hit: not (hit.column and hit.column in columns and data.is_text(hit.column))
    )
    told = reduce(
        lambda a, b: msg("{sentence} {next}", sentence=a, next=b),
        (hit.message for hit in bearing[:MOST_TOLD]),
    )
    if more := len(bearing[MOST_TOLD:]):
        told = msg("{sentence} The review lists {more} more.", sentence=told, more=more)
    return [_CAVEAT.model_copy(update={"values": {"table": data.table.name, "faults": told}})]


def _would_join(data: TableData, hit: Hit, columns: list[str], used: Positions) -> Mask:
    """Once fixed, the row is like the used ones: "Scotlnad" belongs in Scotland's total."""
    joins = np.full(len(hit.positions), hit.column is not None and hit.remedy == "set")
    if hit.column is None or not len(used):
        return joins
    for name in columns:
        if name == hit.column and data.is_text(name):
            held = set(data.cells(name).take(used).unique().to_pylist())
            now = texts(data.table, name, hit.positions.tolist())
            meant = hit.suggested or [None] * len(now)
            moves = zip(now, meant, strict=True)
            joins &= [old not in held and (new is None or new in held) for old, new in moves]
        elif name != hit.column and data.is_text(name):
            codes = data.groups(name).codes
            joins &= np.isin(codes[hit.positions], codes[used])
        elif name != hit.column and data.columns[name].is_date:
            days = np.nan_to_num(data.numbers(name))
            joins &= (days[hit.positions] >= days[used].min()) & (
                days[hit.positions] <= days[used].max()
            )
    return joins
