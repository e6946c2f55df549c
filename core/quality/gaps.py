"""The map of empty cells: for each column, where in the table they are."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from core.present.html import render_page
from core.quality.cells import row_names
from core.quality.table_data import TableData
from schemas.message import Language, Message, counted, msg

BANDS = 60
MOST_COLUMNS = 60


@dataclass(frozen=True)
class Band:
    share: float
    label: Message


@dataclass(frozen=True)
class Gaps:
    column: str
    count: int
    bands: list[Band]  # from the first rows to the last


def gaps(data: TableData) -> list[Gaps]:
    """Only the columns that have empty cells."""
    edges = np.linspace(0, data.size, min(BANDS, data.size) + 1).astype(int).tolist()
    spans = [(a, b, *row_names(data.table, [a, b - 1])) for a, b in pairwise(edges)]
    found = []
    for name in data.columns:
        if data.cells(name).null_count and (empty := data.empty(name)).any():
            bands = [
                Band(float(empty[a:b].mean()), _label(int(empty[a:b].sum()), first, last))
                for a, b, first, last in spans
            ]
            found.append(Gaps(name, int(empty.sum()), bands))
    return found


def gap_map(data: TableData, language: Language) -> str:
    """HTML for the page and the report alike."""
    found = gaps(data)
    caption = counted(
        "{count} column of {all} has empty cells. A strip runs from the first row to the last.",
        "{count} columns of {all} have empty cells. A strip runs from the first row to the last.",
        len(found),
        all=len(data.columns),
    )
    return render_page(
        Path(__file__).with_name("gaps.html"),
        language,
        "",
        gaps=found[:MOST_COLUMNS],
        caption=caption if found else msg("No empty cells"),
        rows=data.size,
    ).decode()


def _label(count: int, first: str, last: str) -> Message:
    return msg("Rows {first} to {last}: {count} empty", first=first, last=last, count=count)
