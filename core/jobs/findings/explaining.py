"""What accounts for a move that was found."""

from collections.abc import Iterator

from core.jobs.change import CHANGE, Change
from core.jobs.findings.drivers import drivers_of
from core.jobs.findings.shifts import Shift
from core.jobs.findings.survey import Survey
from schemas.expression import Expression
from schemas.kinds import Cell
from schemas.message import Message, msg
from schemas.plan import Plan
from schemas.trees import all_of


def driver_of(survey: Survey, shift: Shift) -> tuple[str, Cell] | None:
    """One member, if it alone accounts for most of the change, and for twice its share."""
    found = []
    for by in survey.dimensions if survey.subject.kind == "flow" else ():
        table = survey.over_time(by, "amount")
        then, now = table.iloc[shift.before].mean(), table.iloc[shift.after].mean()
        drivers = drivers_of(by, now - then, then)
        for member in drivers.members[:1]:
            own = table.columns == member
            part = (now - then)[own].sum() / (now - then).sum()
            size = then[own].sum() / (then.sum() or 1)
            found += [(drivers.score, by, member)] if part >= max(0.6, 2 * size) else []
    return max(found, key=lambda each: each[0])[1:] if found else None


def explanation(
    survey: Survey, shift: Shift, own: Expression | None
) -> Iterator[tuple[Message, Plan]]:
    """The way on to "Explain a change", between two stretches of the same length."""
    subject, timeline = survey.subject, survey.timeline
    count = min(len(shift.before), len(shift.after))
    before = [place for place in shift.before if place < shift.after[0]][-count:]
    if timeline and before:
        then, now = timeline.span(before), timeline.span(shift.after[:count])
        side = subject.side if subject.kind == "flow" and not subject.is_unpivoted else None
        asked = Change(
            table=subject.table,
            formula=None if subject.is_unpivoted else subject.asked,
            date=subject.date,
            start=now.start,
            end=now.end,
            earlier_start=then.start,
            earlier_end=then.end,
            where=all_of(subject.where, side, own),
        )
        yield msg("What accounts for it?"), CHANGE.plan(asked)
