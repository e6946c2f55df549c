"""What a chart shows, in a few words."""

from collections.abc import Sequence
from dataclasses import replace

from core.plan.words.nouns import in_plural
from core.plan.words.phrases import Phrase, clauses, listed
from core.plan.words.steps import ranking, step_words
from core.plan.words.telling.main_figure import main_figure
from core.plan.words.telling.pairs import pair_in
from core.plan.words.telling.scope import qualified
from core.plan.words.telling.story import Story
from schemas.expression import Named
from schemas.message import msg
from schemas.plan import Aggregate, Filter, Match, Step, Take
from schemas.trees import conjuncts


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
    if pair:
        against = msg("{side} against {other}", side=pair.first, other=pair.second)
        what = pair.measure or against
    keys = [shown.fields[n].expression for n in story.keys(shown)]
    what = story.scoped(what)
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
    return clauses([what, against if pair and pair.measure else None, *narrowing])


def _top(story: Story, steps: Sequence[Step], noun: Phrase) -> Phrase | None:
    take = steps[0] if len(steps) == 1 else None
    if not (isinstance(take, Take) and take.by and take.count > 1 and not take.nth):
        return None
    score = Named(story.scoped(story.measure(take.by)), take.by)
    return ranking(
        replace(take, by=score, ties=True), story.naming, in_plural(noun, story.language)
    )
