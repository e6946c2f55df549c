"""The figure that a table of groups is about, and its total."""

from core.plan.checks.extras import TOTAL
from core.plan.outcome import Part
from core.plan.words.calculations import share_of_whole
from core.plan.words.citing import cite_exact
from core.plan.words.phrases import Phrase
from core.plan.words.telling.figures import adds_up, number
from core.plan.words.telling.story import Story
from schemas.expression import Call, Named, Window
from schemas.message import msg
from schemas.plan import Sort
from schemas.trees import figures_in, identity, parts, unnamed


def main_figure(story: Story, part: Part) -> int | None:
    """What the table is about: what it is sorted by, else what the other figures lead up to."""
    figures = story.figures(part)
    plain = [
        n
        for n in figures
        if not share_of_whole(each := part.fields[n].expression)
        and not any(parts(identity(each), Window))
    ]
    sorted_by = [part.column(step.by) for step in story.after if isinstance(step, Sort)]
    worked_out = [
        n
        for n in plain
        if isinstance(unnamed(each := part.fields[n].expression), Call)
        and (isinstance(each, Named) or all(part.column(f) is not None for f in figures_in(each)))
    ]
    asked = [n for n in plain if part.fields[n].expression in story.asked]
    asked = asked if len(asked) < len(plain) else []
    chosen = [
        *asked,
        *(n for n in sorted_by[-1:] if n in plain),
        *worked_out[-1:],
        *plain,
        *figures,
    ]
    return next(iter(chosen), None)


def total(story: Story, part: Part, column: int) -> Phrase | None:
    whole, figure = story.outcome.parts.get(TOTAL), part.fields[column].expression
    if not (whole and whole.total_rows == 1 and not whole.cells.labels and adds_up(figure)):
        return None
    if (at := whole.column(figure)) is None or whole.value(0, at) is None or part.total_rows < 2:
        return None
    value = story.cite(whole, 0, at)
    if getattr(identity(figure), "of", figure) is None and not getattr(
        identity(figure), "where", None
    ):
        count, cited = int(number(whole, 0, at)), cite_exact(story.outcome, whole, 0, at)
        there = story.there_are(count, cited, story.row)
        return there if story.tests else msg("{there_are} in all", there_are=there)
    return msg(
        "{figure} came to {value}", figure=story.scoped(story.naming.name(figure)), value=value
    )
