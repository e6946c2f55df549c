"""What a table means. This is the only place that guesses what a column is for."""

from core.meaning.catalog import Catalog
from core.meaning.infer import infer_meaning

__all__ = ["Catalog", "infer_meaning"]
