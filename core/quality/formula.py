"""A way of working one column out from others: a product, then sums and differences."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from core.quality.cells import as_text, originals
from core.quality.table_data import Floats, Positions, TableData

Rows = Positions | slice
EVERY_ROW = slice(None)


class Factor(NamedTuple):
    column: str
    form: Literal["plain", "off", "on"] = "plain"  # x, 1 − x (a discount) or 1 + x (a tax)
    per: int = 1  # 100 where a rate is written as 13 for 13%

    def values(self, data: TableData, rows: Rows) -> Floats:
        if self.form == "plain":
            return data.numbers(self.column)[rows] / self.per
        rate = zero_when_blank(data, self.column, rows) / self.per
        return 1 - rate if self.form == "off" else 1 + rate

    def __str__(self) -> str:
        rate = self.column if self.per == 1 else f"{self.column} ÷ {self.per}"
        return {"plain": rate, "off": f"(1 − {rate})", "on": f"(1 + {rate})"}[self.form]


Addend = tuple[int, str]  # a sign and a column


@dataclass(frozen=True)
class Formula:
    """
    >>> str(Formula((Factor("Qty"), Factor("Price"), Factor("Off", "off")), ((1, "Post"),)))
    'Qty × Price × (1 − Off) + Post'
    """

    factors: tuple[Factor, ...] = ()
    addends: tuple[Addend, ...] = ()
    constant: float = 1

    @property
    def columns(self) -> tuple[str, ...]:
        return (*(factor.column for factor in self.factors), *(name for _, name in self.addends))

    def expected(self, data: TableData, rows: Rows = EVERY_ROW) -> Floats:
        result = np.full_like(
            data.numbers(self.columns[0])[rows], self.constant if self.factors else 0
        )
        with np.errstate(all="ignore"):
            for factor in self.factors:
                result *= factor.values(data, rows)
            for sign, name in self.addends:
                result += sign * zero_when_blank(data, name, rows)
        return result

    def __str__(self) -> str:
        constant = [as_text(self.constant)] if self.constant != 1 else []
        product = " × ".join(map(str, [*self.factors, *constant]))
        ordered = sorted(self.addends, key=lambda addend: -addend[0])
        terms = [f"{'+' if sign > 0 else '−'} {name}" for sign, name in ordered]
        if len(terms) > 5:
            terms[2:-1] = ["+ …"]
        return " ".join([product, *terms]).strip().removeprefix("+ ")


def zero_when_blank(data: TableData, name: str, rows: Rows) -> Floats:
    """In a column that is often left empty, such as a discount, empty means none."""
    values = data.numbers(name)[rows]
    if data.cells(name).null_count - data.columns[name].misfits < 0.1 * data.size:
        return values
    unfit = np.zeros(data.size, bool)
    unfit[list(originals(data.table.misfits, name))] = True
    return np.where(np.isnan(values) & ~unfit[rows], 0, values)
