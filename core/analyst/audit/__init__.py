"""A second look at a finished Plan, which trusts none of the rules that built it.

Rules may drop a word that they take to be spare. Here each word must have left a trace, and the
answer must have the shape that was asked for. A Plan that fails is offered, and does not answer.
"""

from enum import IntEnum

from core.analyst.audit.shapes import is_misshapen
from core.analyst.audit.traces import is_untraced
from core.analyst.parsing.reader import Reader
from schemas.plan import Plan


class Objection(IntEnum):
    NONE = 0
    UNTRACED = 1  # the word may have been spare, so the reading is still a rival to the others
    MISSHAPEN = 2


def objection_to(plan: Plan, reader: Reader) -> Objection:
    if plan.job or plan.subject != "data":
        return Objection.NONE
    said = [each for each in reader.words if each not in reader.ignored]
    if is_misshapen(said, plan, reader):
        return Objection.MISSHAPEN
    return Objection.UNTRACED if is_untraced(said, plan, reader.view) else Objection.NONE
