"""What a check returns. The review turns it into a Finding, with a status and an example."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from core.quality.table_data import Mask, Positions, TableData
from schemas.message import Message
from schemas.quality import Kind, Remedy, Severity


@dataclass(frozen=True, eq=False)
class Hit:
    kind: Kind
    column: str | None
    severity: Severity
    message: Message  # its `count`, if it has one, is the number of positions
    positions: Positions = field(default_factory=lambda: np.empty(0, np.int64))
    suggested: list[str | None] | None = None  # what each cell should probably hold; "" for nothing
    twins: Positions | None = None  # the earlier row that each one repeats
    related: tuple[str, ...] = ()  # the columns it was checked against
    topic: str = ""  # tells apart hits of one kind in one column
    total_row: int | None = None  # Excel's number, for a fault outside the data rows
    remedy: Remedy = "set"
    affects_answers: bool = True  # False if reading already dealt with it, or says so itself

    def only(self, kept: Mask) -> "Hit":
        values = self.message.values
        if self.message.plural:
            values = values | {"count": int(kept.sum())}
        return replace(
            self,
            message=self.message.model_copy(update={"values": values}),
            positions=self.positions[kept],
            suggested=self.suggested and [self.suggested[i] for i in np.flatnonzero(kept)],
            twins=None if self.twins is None else self.twins[kept],
        )


def hit_of_values(data: TableData, hit: Hit, faulty: Mapping[int, str | None]) -> Hit:
    """The hit, in every row that has one of these values. Each has the value meant, if known."""
    codes = data.groups(hit.column or "").codes
    positions = np.flatnonzero(np.isin(codes, list(faulty)))
    suggested = [faulty[code] for code in codes[positions].tolist()]
    return replace(hit, positions=positions, suggested=suggested).only(
        np.ones(len(positions), bool)
    )
