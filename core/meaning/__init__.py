"""What a table means. This is the only place that guesses what a column is for."""

from core.meaning.catalog import Catalog

__all__ = ["Catalog"]
