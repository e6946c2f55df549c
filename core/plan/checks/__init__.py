"""The one checker: it holds a Plan against the Meaning, and rewrites or refuses it."""

from core.plan.checks.checker import check

__all__ = ["check"]
