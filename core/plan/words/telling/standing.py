"""Where one named group stands among all."""

from core.plan.words.phrases import Phrase, say
from core.plan.words.statistics import ordinal
from core.plan.words.telling.figures import number
from core.plan.words.telling.story import Story, Told
from schemas.expression import Column, Figure, Window
from schemas.message import msg
from schemas.trees import identity


def rank_asked(story: Story) -> Window | None:
    window = identity(story.result.fields[-1].expression)
    is_rank = isinstance(window, Window) and window.function == "rank" and not window.by
    is_one = story.result.total_rows == 1 < story.shown.total_rows
    return window if isinstance(window, Window) and is_rank and is_one else None


def standing(story: Story) -> Told | None:
    result, shown, window = story.result, story.shown, rank_asked(story)
    if not (window and window.order and story.keys(shown)) or story.units(shown):
        return None
    ranks, scores = shown.column(window), shown.column(window.order)
    place = result.value(0, len(result.fields) - 1)
    rows = [n for n, row in enumerate(shown.rows) if ranks is not None and row[ranks] == place]
    if not rows or ranks is None or scores is None or place is None:
        return None
    nth = story.outcome.cite(
        shown, rows[0], ranks, say(ordinal(int(number(shown, rows[0], ranks))), story.language)
    )
    figure = identity(window.order)
    is_own = [*map(identity, story.grouping.by if story.grouping else ())] == [
        *map(Column, story.naming.meaning.grain.key)
    ]
    of = figure.of if isinstance(figure, Figure) and is_own else None  # one row has no average
    x = story.scoped(
        story.naming.name(of) if of else story.measure(shown.fields[scores].expression)
    )
    where: Phrase = nth if window.descending else msg("{nth} from the lowest", nth=nth)
    if len(story.ranked(shown, scores)) == shown.total_rows:
        where = msg("{nth} of {all}", nth=where, all=story.outcome.cite_count(shown))
    names, value = (
        story.named(shown, rows[:10], None),
        story.cite(shown, rows[0], scores, exact=True),
    )
    alone = msg("{name} ranks {place} by {x}", name=names, place=where, x=x)
    shared = msg("{names} share the rank {place} by {x}", names=names, place=where, x=x)
    return (
        Told([msg("{said}, at {value}", said=shared if rows[1:] else alone, value=value)])
        if not rows[10:]
        else None
    )
