"""Output, claims and the gate: no figure reaches the screen unless the data gave it."""

from core.evidence.proof import Proof
from core.evidence.question import Question
from core.evidence.run import FalseResultError, Run
from core.evidence.verdict import Refusal, Verdict

__all__ = ["FalseResultError", "Proof", "Question", "Refusal", "Run", "Verdict"]
