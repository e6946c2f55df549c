"""A Plan in words: headings, how it was understood, and the sentence that answers."""

from core.plan.words.names import band_labels, heading, headings, name

__all__ = ["band_labels", "heading", "headings", "name"]
