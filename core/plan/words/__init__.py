"""A Plan in words: headings, how it was understood, and the sentence that answers."""

from core.plan.words.calculations import band_labels
from core.plan.words.names import Naming, condition, name
from core.plan.words.phrases import say, title
from core.plan.words.restating import restate
from core.plan.words.sides import heading, headings
from core.plan.words.steps import step_words

__all__ = [
    "Naming",
    "band_labels",
    "condition",
    "heading",
    "headings",
    "name",
    "restate",
    "say",
    "step_words",
    "title",
]
