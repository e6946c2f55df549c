"""The values that are saved with the formulas. They come from the sandbox, like every figure."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
import pyarrow as pa

from core.evidence.plan_run import Positions
from core.evidence.runner import Runner
from core.plan.code import plan_code
from core.plan.formulas import Block, Frame, SheetColumn, Workings
from core.present.sheet_columns import excel_values
from schemas.expression import Expression, Figure
from schemas.kinds import Cell
from schemas.plan import Aggregate, Extra, Plan, Select


class SavedValues:
    """One run gives, for each point of the Plan, the rows that are left and their values."""

    def __init__(
        self,
        workings: Workings,
        columns: Sequence[SheetColumn],
        frames: Iterable[Frame],
        runner: Runner,
    ) -> None:
        self.catalog = workings.catalog
        wanted: dict[Plan, list[Expression]] = {f.plan: [f.block.mark] for f in frames}
        for block in dict.fromkeys(column.block for column in columns):
            for plan in [block.numbered] if block.title else block.needed:
                wanted.setdefault(plan, [block.mark])
        for column in columns:
            if saved := column.saved:
                listed = wanted.setdefault(saved.plan, [column.block.mark])
                listed += [each for each in dict.fromkeys(saved.expressions) if each not in listed]
        self._wanted, self._tables = wanted, _run(wanted, workings, runner)
        self.rows, self.of = cache(self._rows), cache(self._of)

    def places(self, plan: Plan, block: Block) -> Positions:
        """Where in the block the Plan's rows are, in their order. -1 for one that is not."""
        return self._among(self._positions(plan), block)

    def _rows(self, block: Block) -> Positions:
        """The positions of those that it holds."""
        plans = [block.numbered] if block.title else block.needed
        return np.unique(np.concatenate([self._positions(plan) for plan in plans]))

    def _of(self, column: SheetColumn) -> list[Cell]:
        block, saved = column.block, column.saved
        rows = self.rows(block)
        if saved is None:
            return list(range(1, len(rows) + 1))
        places = self.places(saved.plan, block)
        found = np.full(len(rows), -1)
        found[places[places >= 0]] = np.flatnonzero(places >= 0)
        if not saved.expressions:
            return list((found >= 0).astype(int).tolist())
        table = self._tables[saved.plan].take(pa.array(found, mask=found < 0))
        cells = [table.column(self._wanted[saved.plan].index(each)) for each in saved.expressions]
        if saved.row_in:
            marks = cells[0].fill_null(0).to_numpy().astype(int)
            return [place + 1 or None for place in self._among(marks - 1, saved.row_in).tolist()]
        if saved.combine is None:
            return excel_values(cells[0])
        combine, each_row = cache(saved.combine), zip(*map(excel_values, cells), strict=True)
        return [combine(row) if n >= 0 else None for row, n in zip(each_row, found, strict=True)]

    def _positions(self, plan: Plan) -> Positions:
        positions: Positions = self._tables[plan].column(0).to_numpy().astype(int) - 1
        return positions

    def _among(self, positions: Positions, block: Block) -> Positions:
        rows = self.rows(block)
        return np.where(np.isin(positions, rows), np.searchsorted(rows, positions), -1)


def _run(
    wanted: dict[Plan, list[Expression]], workings: Workings, runner: Runner
) -> dict[Plan, pa.Table]:
    """They are parts of a Plan that was checked, and are not checked again."""
    catalog = workings.catalog
    extras = tuple(
        Extra(str(number), Plan(plan.table, (*plan.steps, Select(tuple(expressions)))))
        for number, (plan, expressions) in enumerate(wanted.items())
    )
    whole = Plan(catalog.focus, (Aggregate((Figure("count"),)),), extras)
    code = plan_code(whole, catalog, workings.language)
    slots = [code.outputs[extra.name].variable for extra in extras]
    result = runner.run(code.text, catalog.tables[whole.table], catalog.tables, slots)
    return {plan: result.slots[slot].table for plan, slot in zip(wanted, slots, strict=True)}
