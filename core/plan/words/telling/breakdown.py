"""A figure for each group: the whole, the largest part and the smallest."""

from core.plan.outcome import Part
from core.plan.words.phrases import Phrase, listed
from core.plan.words.steps import extreme
from core.plan.words.telling.figures import adds_up, number
from core.plan.words.telling.main_figure import main_figure, total
from core.plan.words.telling.places import share_of
from core.plan.words.telling.story import Story, Told
from schemas.expression import Window
from schemas.message import Message, msg
from schemas.plan import Sort
from schemas.trees import identity, parts

FEW = 3  # groups, which are all named


def breakdown(story: Story) -> Told | None:
    part = story.result
    if not story.is_whole or not story.keys(part):
        return None
    if (column := main_figure(story, part)) is None or not (rows := story.ranked(part, column)):
        return None
    figure, whole = part.fields[column].expression, total(story, part, column)
    groups = listed(story.naming.thing(part.fields[n].expression) for n in story.keys(part))
    x = story.scoped(story.measure(figure))
    by_group = msg("{figures} by {keys}", figures=x, keys=groups)
    if story.units(part):
        return Told([_within_units(story, x, rows, column)], by_group)
    sorts = [step for step in story.after if isinstance(step, Sort)]
    is_rising = any(not step.descending and part.column(step.by) == column for step in sorts)
    rows = rows[::-1] if is_rising else rows
    first, title = _level_with(part, rows, rows[0], column), by_group
    if rows[1:] and first == rows:
        value = story.cite(part, rows[0], column, exact=True)
        said = msg("every {group} has the same {x}, {value}", group=groups, x=x, value=value)
    elif len(rows) == 1 or len(first) > FEW:
        named = story.named(part, rows[:FEW], column)
        said = msg("{what} starts with {names}", what=by_group, names=named)
        said = said if rows[1:] else msg("{verdict}: {found}", verdict=by_group, found=named)
    else:
        title = _leader(story, first, story.best(figure, not is_rising))
        lead = (
            _largest_part(story, first[0], column)
            if whole and not (is_rising or first[1:])
            else title
        )
        said = _ends(story, lead, rows, column, is_rising)
    after = _unnamed(story, column) or _first_few(story)
    return Told([whole, said, after], title, has_total=bool(whole))


def _ends(story: Story, lead: Phrase, rows: list[int], column: int, is_rising: bool) -> Message:
    part = story.result
    first, last = (_level_with(part, rows, end, column) for end in (rows[0], rows[-1]))
    others = [row for row in rows if row not in first] if len(rows) <= FEW else last[:1]
    value, *values = story.cite_rows(part, [first[0], *others], column)
    lead = msg("{said}, at {value}", said=lead, value=value)
    if share := share_of(story, part, first[0]):
        lead = msg("{said} ({meant})", said=lead, meant=share)
    if len(rows) <= FEW:
        pairs = zip(others, values, strict=True)
        rest = listed(
            msg("{name} at {value}", name=story.label(part, r), value=v) for r, v in pairs
        )
        notice = msg("followed by {names}", names=rest)
    elif not is_rising and not share and _outweighs(part, rows, column):
        notice = msg("more than all the others together")
    elif len(last) > FEW or _is_a_variant(story, last, rows):
        return lead
    else:
        names = story.named(part, last, None)
        low = msg("and {names} the lowest, at {value}", names=names, value=values[0])
        high = msg("and {names} the highest, at {value}", names=names, value=values[0])
        if story.counted(part.fields[column].expression):
            low = msg("and {names} the fewest, at {value}", names=names, value=values[0])
            high = msg("and {names} the most, at {value}", names=names, value=values[0])
        notice = high if is_rising else low
    return msg("{clause}, {next}", clause=lead, next=notice)


def _leader(story: Story, rows: list[int], best: Phrase) -> Message:
    names = story.named(story.result, rows, None)
    tie = story.of_rivals(msg("{names} tie for the {extreme}", names=names, extreme=best))
    return tie if rows[1:] else story.leads(names, best)


def _largest_part(story: Story, row: int, column: int) -> Message:
    """After the total, which has named the figure."""
    name, is_count = (
        story.label(story.result, row),
        story.counted(story.result.fields[column].expression),
    )
    return (
        msg("{name} has the most", name=name)
        if is_count
        else msg("{name} is the highest", name=name)
    )


def _first_few(story: Story) -> Phrase | None:
    """Beside a cumulative share."""
    part = story.result
    for column in story.figures(part) if part.total_rows > FEW + 1 else ():
        share = identity(part.fields[column].expression)
        windows = [w for w in parts(share, Window) if w.function == "running" and not w.by]
        if getattr(share, "function", "") == "share" and windows and part.value(FEW - 1, column):
            return msg(
                "the first three make up {share} of the total",
                share=story.cite(part, FEW - 1, column),
            )
    return None


def _is_a_variant(story: Story, last: list[int], rows: list[int]) -> bool:
    """研发 beside 研发部 is more likely a slip than the smallest department."""
    names = {row: story.label(story.result, row).casefold() for row in rows[:200] + last}
    return any(
        other.startswith(names[row]) for row in last for n, other in names.items() if n != row
    )


def _level_with(part: Part, rows: list[int], row: int, column: int) -> list[int]:
    return [each for each in rows if number(part, each, column) == number(part, row, column)]


def _outweighs(part: Part, rows: list[int], column: int) -> bool:
    figures = [number(part, row, column) for row in range(part.total_rows)]
    is_whole = adds_up(part.fields[column].expression) and min(figures) >= 0
    return is_whole and 2 * number(part, rows[0], column) > sum(figures)


def _within_units(story: Story, x: Phrase, rows: list[int], column: int) -> Phrase:
    """An amount in yen is not higher than one in euros."""
    part, units = story.result, story.units(story.result)
    best = {story.label(part, row, units): number(part, row, column) for row in reversed(rows)}
    leaders = [
        row
        for row in sorted(rows)
        if number(part, row, column) == best[story.label(part, row, units)]
    ]
    unit = story.naming.names(tuple(part.fields[n].expression for n in units))
    names = story.named(part, leaders[: 2 * FEW], column)
    return msg(
        "taking each {unit} separately, the {extreme}: {names}",
        unit=unit,
        extreme=extreme(x, True),
        names=names,
    )


def _unnamed(story: Story, column: int) -> Phrase | None:
    part, (key, *more) = story.result, story.keys(story.result)
    rows = [n for n, row in enumerate(part.rows) if row[key] is None and row[column]]
    if more or not rows or not adds_up(part.fields[column].expression):
        return None
    x, value = story.naming.name(part.fields[key].expression), story.cite(part, rows[0], column)
    return msg("rows with no {x} account for {value}", x=x, value=value)
