"""What keeps formulas out of a workbook: hidden cells, and what Excel cannot do, or not in time."""

from typing import TYPE_CHECKING

from core.exports.outgoing import Outgoing
from core.plan.formulas import NoFormulaError, SheetColumn
from core.plan.formulas.keys import LONGEST_CRITERION
from core.present.sheet_columns import fits_excel
from core.present.sheet_content import MOST_ROWS
from schemas.message import msg

if TYPE_CHECKING:
    from core.reports.workbook.live import Live

MOST_SHOWN_CELLS = 50_000
MOST_CELLS = 3_000_000  # in one workbook's source rows and workings
MOST_READS = 2e9  # of a cell, in one recalculation
ARRAY_COST = 5  # against SUMIFS

TOO_LARGE = msg("As formulas they would be too many for Excel to recalculate in good time.")
DIFFERS = msg("Worked out again, they are no longer those of this answer.")
HIDDEN = msg("They rest on cells that are hidden in Excel, which are not in this file.")


def require_all_shown(leaving: Outgoing) -> None:
    if any(each.notes for each in (leaving, *leaving.more)):
        raise NoFormulaError(HIDDEN)


def require_nothing_hidden(live: "Live", leaving: Outgoing) -> None:
    cited = {s.table: c for s, c in zip(leaving.original.sources, leaving.cited, strict=True)}
    for block in (block for block in live.blocks if block.title is None):
        if (marks := cited.get(block.plan.table)) is None:
            raise NoFormulaError
        names = {c.heading for c in live.columns if c.block is block and c.is_source}
        is_hidden = marks.hidden.sheet or marks.hidden_rows[live.values.rows(block)].any()
        if is_hidden or names & {*marks.hidden.columns}:
            raise NoFormulaError(HIDDEN)


def require_fit(live: "Live") -> None:
    rows = sum(len(live.values.rows(block)) + 5 for block in live.blocks)
    reads = sum(_reads(live, column) for column in live.columns)
    if rows >= MOST_ROWS or live.size > MOST_CELLS or reads > MOST_READS:
        raise NoFormulaError(TOO_LARGE)
    for column in live.columns:
        if column.is_source and column.about and (stored := column.about.stored):
            if not fits_excel(stored.cells.take(live.values.rows(column.block))):
                reason = msg(
                    "Excel cannot calculate with some cells of “{column}”.", column=stored.name
                )
                raise NoFormulaError(reason)
        elif column.saved and column.saved.combine:
            keys = {*live.values.of(column)}
            if any(len(str(key)) > LONGEST_CRITERION for key in keys):
                raise NoFormulaError(msg("They are grouped by texts too long for Excel to match."))


def _reads(live: "Live", column: SheetColumn) -> float:
    formula, each = column.formula or "", 0.0
    for other, reach in {*live.workings.references(formula)}:
        rows = len(live.values.rows(other.block))
        if reach == "searched":  # the first of each is usually near the top
            each += len({*live.values.of(other)}) / 2
        each += {"all": rows, "so_far": rows / 2}.get(reach, 0)
    cost = ARRAY_COST if column.is_array or "SUMPRODUCT" in formula else 1
    return each * cost * len(live.values.rows(column.block))
