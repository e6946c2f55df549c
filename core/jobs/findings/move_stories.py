"""A trend, a break or an odd period, as Plans and sentences."""

from collections.abc import Iterator
from dataclasses import replace

from core.jobs.findings.explaining import driver_of, explanation
from core.jobs.findings.levels import down_or_up, level, part_of_it, per_period
from core.jobs.findings.moves import member_moves, whole_move
from core.jobs.findings.shifts import Shift
from core.jobs.findings.story import Figures, Story
from core.jobs.findings.subject import is_one_of, member_name
from core.jobs.findings.survey import Survey
from core.plan.words.periods import period_name, when
from core.plan.words.phrases import Phrase, clauses
from schemas.expression import Expression, Named
from schemas.message import Message, msg
from schemas.plan import Aggregate, Filter, Plan
from schemas.trees import call

SEASON = msg("The file has no earlier year by which to tell this from a seasonal pattern.")


def trend_stories(survey: Survey, allowed: float) -> Iterator[Story]:
    if not (shift := whole_move(survey, allowed)):
        return
    story = _story(survey, shift, survey.subject.name, None)
    if driver := driver_of(survey, shift):
        then, now = (
            level(survey, side, is_one_of(*driver)) for side in (shift.before, shift.after)
        )
        change = call("minus", level(survey, shift.after), level(survey, shift.before))
        share = Named(msg("Share of the change"), call("share", call("minus", now, then), change))
        told, name = story.words, member_name(*driver)

        def words(figures: Figures) -> list[Phrase]:
            part = part_of_it(figures, share)
            return [*told(figures), msg("{member} accounts for {part}", member=name, part=part)]

        story = replace(story, figures=_with(story.figures, share), words=words)
    is_yearly = survey.timeline and survey.timeline.grain in ("month", "quarter")
    yield replace(story, notes=(SEASON,) if shift.may_be_seasonal and is_yearly else ())


def member_stories(survey: Survey, allowed: float) -> Iterator[Story]:
    moves = member_moves(survey, allowed)
    for rises in (False, True):
        if move := next((each for each in moves if (each.shift.size > 0) == rises), None):
            own, name = is_one_of(move.by, move.member), member_name(move.by, move.member)
            what = msg("{figure} for {member}", figure=survey.subject.name, member=name)
            story = _beside_the_rest(survey, move.shift, what, own)
            worth = story.worth + min(move.share * 3, 1) - 0.3 * rises
            yield replace(story, kind="rising" if rises else "falling", worth=worth)


def _beside_the_rest(survey: Survey, shift: Shift, what: Phrase, own: Expression) -> Story:
    story = _story(survey, shift, what, own)
    then, now = (level(survey, side, call("not", own)) for side in (shift.before, shift.after))
    rest = Named(msg("Change in the rest"), _change(survey, now, then))

    def words(figures: Figures) -> list[Phrase]:
        moved = down_or_up(figures, rest)
        return [
            *story.words(figures),
            *([msg("the rest was {moved}", moved=moved)] if moved else []),
        ]

    return replace(story, figures=_with(story.figures, rest), words=words)


def _story(survey: Survey, shift: Shift, what: Phrase, own: Expression | None) -> Story:
    subject, timeline = survey.subject, survey.timeline
    assert timeline
    then, now = level(survey, shift.before, own), level(survey, shift.after, own)
    change = Named(msg("Change"), _change(survey, now, then))
    title = _headline(survey, shift, what)

    def words(figures: Figures) -> list[Phrase]:
        earlier, later = (when(timeline.span(side)) for side in (shift.before, shift.after))
        late = per_period(survey, figures.cite(now), shift.after)
        if shift.shape == "trend" or shift.after[-1] < len(timeline.periods) - 1:
            late = (
                late if shift.shape == "spike" else msg("{amount} {when}", amount=late, when=later)
            )
        early = msg("{amount} {when}", amount=figures.cite(then), when=earlier)
        if shift.shape == "spike":
            early = msg("{figure} on average at other times", figure=figures.cite(then))
        both = msg("{headline}: {now}, against {then}", headline=title, now=late, then=early)
        return [clauses([both, down_or_up(figures, change)])]

    whole = Filter(timeline.test(range(len(timeline.periods))))
    series = Aggregate((Named(what, subject.filled(own)),), (timeline.key,))
    marked = range(0) if shift.shape == "trend" else range(shift.after[0], shift.after[-1] + 1)
    is_welcome = subject.better * shift.size > 0
    return Story(
        "trend",
        (2.3 if shift.shape == "spike" or is_welcome else 3) + min(abs(shift.size), 0.5),
        title,
        subject.plan(Aggregate((then, now, change))),
        words,
        subject.plan(whole, series),
        "line",
        subject.where,
        marked=marked,
        offers=[*explanation(survey, shift, own)],
    )


def _headline(survey: Survey, shift: Shift, what: Phrase) -> Message:
    assert survey.timeline
    first, rose = survey.timeline.span(shift.after[:1]), shift.size > 0
    if shift.shape == "trend":
        return (
            msg("{what} rose over time", what=what)
            if rose
            else msg("{what} fell over time", what=what)
        )
    if shift.shape == "spike":
        if rose:
            return msg("{what} spiked {when}", what=what, when=when(first))
        return msg("{what} dipped {when}", what=what, when=when(first))
    start = period_name(
        replace(first, end=first.start) if survey.timeline.grain == "week" else first
    )
    if rose:
        return msg("{what} rose from {start} on", what=what, start=start)
    return msg("{what} fell from {start} on", what=what, start=start)


def _change(survey: Survey, now: Expression, then: Expression) -> Expression:
    return call("minus" if survey.subject.is_percent else "growth", now, then)


def _with(figures: Plan, more: Expression) -> Plan:
    *steps, last = figures.steps
    assert isinstance(last, Aggregate)
    return replace(figures, steps=(*steps, Aggregate((*last.figures, more))))
