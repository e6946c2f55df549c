"""A workbook that proves itself: its figures are formulas over the source cells that it holds."""

from core.reports.workbook.book import ANSWER_SOURCE_ROWS, answer_workbook, report_workbook

__all__ = ["ANSWER_SOURCE_ROWS", "answer_workbook", "report_workbook"]
