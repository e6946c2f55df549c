"""The one checker. It holds a Plan against the Meaning, and rewrites or refuses what is senseless."""

from core.plan.checks.checker import check

__all__ = ["check"]
