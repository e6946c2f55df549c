"""What a chart shows, in a few words."""

from calendar import monthrange
from collections.abc import Sequence
from dataclasses import replace

from core.plan.cells import StoredColumn, date_range
from core.plan.words.calculations import against_earlier
from core.plan.words.nouns import in_plural
from core.plan.words.periods import period_name
from core.plan.words.phrases import Phrase, clauses, listed
from core.plan.words.steps import ranking, step_words
from core.plan.words.telling.main_figure import main_figure
from core.plan.words.telling.pairs import pair_in
from core.plan.words.telling.scope import qualified
from core.plan.words.telling.story import Story
from schemas.expression import Column, Corrected, Named, Period, Window
from schemas.message import msg
from schemas.plan import Aggregate, Filter, Match, Step, Take
from schemas.trees import columns_in, conjuncts, parts, unnamed


def what_is_shown(story: Story) -> Phrase | None:
    """ "Sales by region in 2025". None where that would leave out a step that matters."""
    shown, pair = story.shown, pair_in(story)
    column, steps = main_figure(story, shown), story.shown_steps
    if not story.grouping:
        return _top(
            story, [step for step in story.before if isinstance(step, Take | Match)], story.row
        )
    if column is None or any(isinstance(step, Aggregate) for step in steps):
        return None
    narrowed = [step for step in steps if isinstance(step, Filter | Take)]
    if len(story.grouping.by) == 1 and (
        top := _top(story, narrowed, story.naming.thing(story.grouping.by[0]))
    ):
        return top
    what = story.measure(shown.fields[column].expression)
    windows = [
        f.expression for f in shown.fields if f.is_number and any(parts(f.expression, Window))
    ]
    if windows and (
        against_earlier(windows[-1]) or getattr(unnamed(windows[-1]), "function", "") == "running"
    ):
        what = story.naming.name(windows[-1])
    if pair:
        against = msg("{side} against {other}", side=pair.first, other=pair.second)
        what = pair.measure or against
    keys = [shown.fields[n].expression for n in story.keys(shown)]
    what = story.without_rivals(what)
    what = (
        msg("{figures} by {keys}", figures=what, keys=listed(map(story.naming.thing, keys)))
        if keys
        else what
    )
    for test in (step.test for step in steps if isinstance(step, Filter)):
        what = qualified(story.naming, what, conjuncts(test))
    narrowing = (
        step_words(replace(s, ties=True), story.naming) for s in steps if isinstance(s, Take)
    )
    return clauses(
        [what, against if pair and pair.measure else None, *narrowing, _dates_covered(story)]
    )


def _dates_covered(story: Story) -> Phrase | None:
    """The months of the file, where the question names no time."""
    day, plan = story.naming.meaning.calendar.default, story.outcome.checked.plan
    roles = [each.role for each in story.naming.meaning.dates if each.column == day]
    if (
        not day
        or roles != ["booked"]
        or any(story.naming.is_date(Column(c)) for c in columns_in(plan.steps))
    ):
        return None
    ends = date_range(StoredColumn(story.outcome.catalog.tables[plan.table], day))
    if not ends or any(parts(plan.steps, Corrected)):
        return None
    last = ends[1].replace(day=monthrange(ends[1].year, ends[1].month)[1])
    return period_name(Period(start=ends[0].replace(day=1), end=last))


def _top(story: Story, steps: Sequence[Step], noun: Phrase) -> Phrase | None:
    take = steps[0] if len(steps) == 1 else None
    if not (isinstance(take, Take) and take.by and take.count > 1 and not take.nth):
        return None
    score = Named(story.scoped(story.measure(take.by)), take.by)
    return ranking(
        replace(take, by=score, ties=True), story.naming, in_plural(noun, story.language)
    )
