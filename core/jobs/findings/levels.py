"""A figure over a stretch of periods, and the words that go with it."""

from collections.abc import Sequence

from core.jobs.findings.story import Figures
from core.jobs.findings.survey import Survey
from core.plan.words.periods import period_name
from core.plan.words.phrases import Phrase
from schemas.expression import Expression, Named
from schemas.message import Message, msg
from schemas.trees import all_of, call

EACH = {"year": msg("a year"), "quarter": msg("a quarter"), "month": msg("a month")}
EACH |= {"week": msg("a week"), "day": msg("a day")}


def level(survey: Survey, places: Sequence[int], where: Expression | None = None) -> Expression:
    """For each period, so that stretches of different lengths can be compared."""
    subject, timeline = survey.subject, survey.timeline
    assert timeline
    label = period_name(timeline.span(places))
    if subject.kind == "level" and places[1:]:
        totals = (subject.filled(all_of(timeline.test([place]), where)) for place in places)
        figure: Expression = call("plus", *totals)
    else:
        figure = subject.filled(all_of(timeline.test(places), where))
    if subject.kind == "rate" or not places[1:]:
        return Named(label, figure)
    label = msg("{period}, average {each}", period=label, each=EACH[timeline.grain])
    return Named(label, call("over", figure, len(places)))


def per_period(survey: Survey, figure: str, places: Sequence[int]) -> Phrase:
    assert survey.timeline
    if survey.subject.kind == "rate" or not places[1:]:
        return figure
    if survey.subject.kind == "level":
        return msg("{figure} on average", figure=figure)
    return msg("{rate} {each}", rate=figure, each=EACH[survey.timeline.grain])


def down_or_up(figures: Figures, change: Expression) -> Message | None:
    if (number := figures.number(change)) is None:
        return None
    if number == 0:
        return msg("unchanged")
    size = figures.cite(change, signed=False)
    return msg("up {size}", size=size) if number > 0 else msg("down {size}", size=size)


def part_of_it(figures: Figures, share: Expression) -> Message:
    """Over 100%, the others moved the other way."""
    if (number := figures.number(share) or 0) < 0.9995:
        return msg("{share} of it", share=figures.cite(share))
    return (
        msg("all of it")
        if number < 1.005
        else msg("all of it, as the rest together went the other way")
    )
