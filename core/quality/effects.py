"""What a fault does to the figures: how far its fix would move a total."""

import numpy as np
import pandas as pd

from core.quality.hit import Hit
from core.quality.table_data import TableData, remembered
from core.quality.words import says
from schemas.quality import Effect


def effect_of(data: TableData, hit: Hit) -> Effect | None:
    """None if no total moves, or if nobody can say what the cells should hold."""
    if hit.remedy == "remove":
        name = next(iter(amounts(data)), None)
        change = -np.nansum(data.numbers(name)[hit.positions]) if name else 0
    elif (name := hit.column) in amounts(data) and name and hit.suggested:
        meant = pd.to_numeric(pd.Series(hit.suggested), errors="coerce").to_numpy(float)
        change = np.nansum(meant - np.nan_to_num(data.numbers(name)[hit.positions]))
    else:
        return None
    if name is None or not (change := round(float(change), 6)):
        return None
    return Effect(column=name, total=float(np.nansum(data.numbers(name))), change=change)


@remembered
def amounts(data: TableData) -> list[str]:
    """The columns of money that people add up, the largest first."""
    names = [
        name
        for name, column in data.columns.items()
        if column.is_numeric and not column.percent
        if says(name, "money") and not says(name, "per_unit")
    ]
    return sorted(names, key=lambda name: -abs(np.nansum(data.numbers(name))))
