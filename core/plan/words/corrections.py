"""What the checker changed in a Plan, in words."""

from collections.abc import Iterator

from core.plan.words.names import Naming
from core.plan.words.phrases import Phrase, listed
from schemas.expression import Column, Corrected, Expression, Other
from schemas.message import msg
from schemas.plan import Filter, Plan, Step
from schemas.trees import call, operands, parts


def left_out(step: Step, naming: Naming) -> Phrase | None:
    for status in naming.meaning.statuses:
        void = call("in", Column(status.column), *status.void)
        if status.left_out and step == Filter(call("not", void)):
            return msg("leaving out rows where {test}", test=naming.condition(void))
    return None


def corrections(plan: Plan, naming: Naming) -> Iterator[Phrase]:
    found = (_correction(each, naming) for each in parts(plan.steps, Corrected))
    yield from {str(words): words for words in found if words}.values()


def _correction(corrected: Corrected, naming: Naming) -> Phrase | None:
    of = getattr(getattr(corrected.asked, "figure", corrected.asked), "of", None)
    if of is None or corrected.how in ("dated", "apart"):
        return None
    measure, x = naming.measure(of), naming.name(of)
    if corrected.how == "once":
        parent = listed(measure.per) if measure and measure.per else _parent(of)
        return msg("counting {x} once for each {parent}", x=x, parent=parent)
    if corrected.how == "latest":
        opening = msg("taking the first figure in time, not a sum")
        closing = msg("taking the last figure in time, not a sum")
        return opening if measure and measure.opening else closing
    if corrected.how == "ratio":
        return msg("with {x} as a ratio of totals", x=x)
    if measure and measure.sign:
        out = call("in", Column(measure.sign.column), *measure.sign.negative)
        return msg("taking off rows where {test}", test=naming.condition(out))
    return msg("net of what went out")


def _parent(of: Expression) -> Phrase:
    if isinstance(of, Other):
        return msg("row of {table}", table=of.table)
    return next((_parent(each) for each in operands(of) if any(parts(each, Other))), msg("record"))
