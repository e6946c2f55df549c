"""A Plan that does not fit its table, and what could be asked in its place."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from schemas.meaning import Corrections
from schemas.message import Message, SheetproofError
from schemas.plan import Plan


@dataclass(frozen=True)
class Alternative:
    label: Message
    plan: Plan
    corrections: Corrections = field(default_factory=dict)


class PlanError(SheetproofError):
    def __init__(self, message: Message, alternatives: Sequence[Alternative] = ()) -> None:
        super().__init__(message)
        self.alternatives = tuple(alternatives)
