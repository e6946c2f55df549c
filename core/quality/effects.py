"""What a fault does to the figures: how far its fix would move a total."""

import numpy as np
import pandas as pd

from core.meaning.hints import says
from core.quality.hit import Hit
from core.quality.table_data import TableData, is_measure, remembered
from schemas.quality import Effect


def effect_of(data: TableData, hit: Hit) -> Effect | None:
    """None if no total moves, or if nobody can say what the cells should hold."""
    if hit.remedy in ("remove", "merge"):
        name = next(iter(amounts(data)), None)
        change = -float(np.nansum(data.numbers(name)[hit.positions])) if name else 0.0
    elif (name := hit.column) in amounts(data) and name and hit.suggested:
        meant = pd.to_numeric(pd.Series(hit.suggested), errors="coerce").to_numpy(float)
        change = float(np.nansum(meant - np.nan_to_num(data.numbers(name)[hit.positions])))
    else:
        return None
    if name is None or not (change := round(change, 6)):
        return None
    return Effect(column=name, total=float(np.nansum(data.numbers(name))), change=change)


@remembered
def amounts(data: TableData) -> list[str]:
    """The columns that people add up: money first, and the largest first."""
    measures = [m for m in data.meaning.measures if m.adds == "freely" and m.column in data.columns]
    measures = [m for m in measures if is_measure(data, m.column) and not m.unit_column]
    measures.sort(key=lambda m: (not m.money, -abs(np.nansum(data.numbers(m.column)))))
    return [m.column for m in measures if m.money or says(m.column, "quantity")]
