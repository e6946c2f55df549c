"""A checked Plan as formulas that Excel 2016 and WPS know.

Rows are never removed or moved: a Filter is a column of flags, and an Aggregate is a new block with
a row for each group. Nothing is calculated here. Each column names the Plan that gives its values.
"""

from core.plan.formulas.blocks import Block, NoFormulaError, SheetColumn, Workings
from core.plan.formulas.frame import Frame
from core.plan.formulas.steps import frame_of

__all__ = ["Block", "Frame", "NoFormulaError", "SheetColumn", "Workings", "frame_of"]
