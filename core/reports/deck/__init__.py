"""Slides with charts and tables that can be edited in PowerPoint."""

from core.reports.deck.slides import answer_deck, report_deck

__all__ = ["answer_deck", "report_deck"]
