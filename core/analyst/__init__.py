"""The built-in analyst: a question becomes mentions, then Plans. It is sure, or it asks."""

from core.analyst.suggestions import suggest_questions
from core.analyst.taught_words import Glossary
from core.analyst.understanding import understand

__all__ = ["Glossary", "suggest_questions", "understand"]
