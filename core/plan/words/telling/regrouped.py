"""Words for a figure that was worked out from groups, and not from rows."""

from dataclasses import replace

from core.plan.words.phrases import Phrase, listed
from core.plan.words.statistics import per_group
from core.plan.words.steps import ranking
from core.plan.words.telling.scope import qualified, scoped
from core.plan.words.telling.story import Story
from schemas.expression import Expression, Figure
from schemas.message import msg
from schemas.plan import Aggregate, Filter, Take
from schemas.trees import conjuncts


def what_is_counted(story: Story, figure: Figure) -> Phrase | None:
    """What is counted, where "there are 3 of them" says all of it."""
    assert story.grouping
    if _is_regrouped(story):
        is_ranked = any(isinstance(step, Take) for step in story.after)
        is_plain = figure.statistic == "count" and not figure.of and not is_ranked
        keys = story.grouping.by
        if not is_plain or sum(isinstance(step, Aggregate) for step in story.after) > 1:
            return None
        return story.naming.thing(keys[0]) if len(keys) == 1 else msg("group")
    return story.counted(figure)


def _is_regrouped(story: Story) -> bool:
    is_grouped = bool(story.grouping and story.grouping.by)
    return is_grouped and any(isinstance(step, Aggregate) for step in story.after)


def kept_groups(story: Story) -> list[Expression]:
    return [t for step in story.after if isinstance(step, Filter) for t in conjuncts(step.test)]


def narrowed_groups(story: Story) -> Phrase | None:
    """The groups that a figure was narrowed to: "the top 3 customers by sales"."""
    narrowing = [step for step in story.after if isinstance(step, Filter | Take)]
    if not (story.grouping and story.grouping.by and narrowing):
        return None
    keys = [key for key in story.grouping.by if key not in story.apart] or [*story.grouping.by]
    groups = listed(map(story.naming.things, keys))
    for step in narrowing:
        if isinstance(step, Filter):
            groups = qualified(story.naming, groups, conjuncts(step.test))
        else:
            one = groups if step.count > 1 and not step.nth else story.naming.names(tuple(keys))
            take = replace(step, within=tuple(k for k in step.within if k not in story.apart))
            groups = msg("the {ranked}", ranked=ranking(take, story.naming, one))
    return groups


def figure_name(story: Story, expression: Expression) -> Phrase:
    name = story.naming.name(expression)
    if isinstance(expression, Figure) and story.grouping and _is_regrouped(story):
        keys = [key for key in story.grouping.by if key not in story.apart]
        things = msg("number of {things}", things=listed(map(story.naming.things, keys)))
        name = (
            per_group(story.naming, expression, keys)
            if expression.of
            else scoped(story.naming, things, conjuncts(expression.where))
        )
    groups = narrowed_groups(story)
    return msg("{figure} for {side}", figure=name, side=groups) if groups else name
