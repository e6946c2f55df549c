"""Two figures against each other for each group: who is over budget, what grew."""

from collections.abc import Sequence

from core.plan.checks.extras import TOTAL
from core.plan.outcome import Part
from core.plan.words.citing import cite_rounded, cite_together
from core.plan.words.phrases import Phrase, clauses, joined
from core.plan.words.telling.comparison import finding
from core.plan.words.telling.figures import number
from core.plan.words.telling.pairs import Pair, derived, direction, pair_in
from core.plan.words.telling.story import Story, Told
from core.present.numbers import is_number
from schemas.message import msg


def variances(story: Story) -> Told | None:
    shown = story.shown
    if not story.is_whole or not story.keys(shown) or story.units(shown) or shown.total_rows < 2:
        return None
    if not story.keys(story.result) or (pair := pair_in(story)) is None:
        return None
    rows = [n for n in story.ranked(shown, pair.a) if is_number(shown.value(n, pair.b))]
    if not rows or _is_about_a_ratio(story, pair):
        return None
    column = next(iter(_gaps(story, pair, shown)), None)

    def rise(row: int) -> float:
        gap = number(shown, row, pair.a) - number(shown, row, pair.b)
        return (
            gap
            if column is None
            else number(shown, row, column) * direction(story, pair, shown, column)
        )

    highest, lowest = max(map(rise, rows)), min(map(rise, rows))
    ends = [end for end, counts in ((highest, highest > 0), (lowest, lowest < 0)) if counts]
    ends.sort(key=lambda end: -abs(end))
    if not ends:
        return Told([msg("{a} came in level with {b}", a=pair.first, b=pair.second)])
    leaders = [[row for row in rows if rise(row) == end][:3] for end in ends]
    title = _most(story, pair, story.named(shown, leaders[0], None), ends[0] > 0, True)
    overall = _overall(story, pair)
    is_everywhere = (lowest > 0 or highest < 0) and len(rows) == shown.total_rows
    if is_everywhere:
        title = in_every_group(story, pair, lowest > 0)
        group = _group(story)
        every = msg("so did every {group}", group=group) if overall else title
        said = [every, moved(story, pair, shown, leaders[0], column, in_full=False)]
    else:
        said = [
            moved(story, pair, shown, each, column, n == 0 and not overall)
            for n, each in enumerate(leaders)
        ]
        alike = [row for row in rows if rise(row) * ends[0] > 0]
        if len(alike) == 1 and len(rows) == shown.total_rows > 2:
            title = _only(story, pair, alike[0], ends[0] > 0)
            name = story.label(shown, alike[0])
            only = _alone(pair, name, ends[0] > 0) if overall else title
            said[0] = _with_gap(story, pair, shown, only, alike[0], column)
    return Told(
        [
            overall,
            joined(said, lambda a, b: msg("{first}; {then}", first=a, then=b)),
            _lacking(story, pair),
        ],
        title,
    )


def moved(
    story: Story, pair: Pair, part: Part, rows: Sequence[int], column: int | None, in_full: bool
) -> Phrase:
    """Of the rows that moved most, one way or the other."""
    row, names = rows[0], story.named(part, rows, None)
    if column is None:
        is_up = number(part, row, pair.a) > number(part, row, pair.b)
    else:
        is_up = number(part, row, column) * direction(story, pair, part, column) > 0
    most = _most(story, pair, names, is_up, in_full)
    return most if rows[1:] and column is None else _with_gap(story, pair, part, most, row, column)


def _with_gap(
    story: Story, pair: Pair, part: Part, said: Phrase, row: int, column: int | None
) -> Phrase:
    if column is not None:
        gap = cite_rounded(story.outcome, part, row, column, signed=False)
        return msg("{said} (by {gap})", said=said, gap=gap)
    a, b = cite_together(story.outcome, part, [(row, pair.a), (row, pair.b)])
    change = msg("{said} (from {b} to {a})", said=said, a=a, b=b)
    return change if pair.is_change else msg("{said} ({a} against {b})", said=said, a=a, b=b)


def _only(story: Story, pair: Pair, row: int, is_up: bool) -> Phrase:
    said = finding(story, pair, 1 if is_up else -1)
    return msg("{said} only in {name}", said=said, name=story.label(story.shown, row))


def _alone(pair: Pair, name: str, is_up: bool) -> Phrase:
    if pair.is_change:
        return msg("only {name} rose", name=name) if is_up else msg("only {name} fell", name=name)
    above = msg("only {name} came in above", name=name)
    return above if is_up else msg("only {name} came in below", name=name)


def _group(story: Story) -> Phrase:
    key, *more = story.keys(story.shown)
    return msg("group") if more else story.naming.thing(story.shown.fields[key].expression)


def _overall(story: Story, pair: Pair) -> Phrase | None:
    whole = story.outcome.parts.get(TOTAL)
    sides = (story.shown.fields[n].expression for n in (pair.a, pair.b))
    spots = [(0, n) for side in sides if whole and (n := whole.column(side)) is not None]
    if (
        not whole
        or len(spots) < 2
        or whole.cells.labels
        or None in (whole.value(*s) for s in spots)
    ):
        return None
    a, b = cite_together(story.outcome, whole, spots)
    said = finding(story, pair, number(whole, *spots[0]) - number(whole, *spots[1]))
    change = msg("{said} (from {b} to {a})", said=said, a=a, b=b)
    said = change if pair.is_change else msg("{said} ({a} against {b})", said=said, a=a, b=b)
    return msg("overall, {said}", said=said)


def _gaps(story: Story, pair: Pair, part: Part) -> list[int]:
    found = (derived(story, pair, part, function) for function in ("minus", "growth"))
    return sorted(column for column in found if column is not None)


def _is_about_a_ratio(story: Story, pair: Pair) -> bool:
    ratios = (derived(story, pair, story.shown, function) for function in ("share", "over"))
    return any(each is not None for each in ratios) and not _gaps(story, pair, story.shown)


def _most(story: Story, pair: Pair, names: Phrase, is_up: bool, in_full: bool) -> Phrase:
    a, b = pair.first, pair.second
    if not in_full:
        if pair.is_change:
            rose = msg("{names} rose most", names=names)
            return rose if is_up else msg("{names} fell most", names=names)
        above = msg("{names} came in furthest above", names=names)
        return above if is_up else msg("{names} came in furthest below", names=names)
    if pair.is_change and pair.measure:
        x = story.scoped(pair.measure)
        rise = msg(
            "{names} had the largest rise in {x} from {b} to {a}", names=names, x=x, a=a, b=b
        )
        fall = msg(
            "{names} had the largest fall in {x} from {b} to {a}", names=names, x=x, a=a, b=b
        )
        return rise if is_up else fall
    what = msg("{figure} for {side}", figure=pair.measure, side=a) if pair.measure else a
    what = story.scoped(what)
    above = msg("{a} came in furthest above {b} in {names}", a=what, b=b, names=names)
    below = msg("{a} came in furthest below {b} in {names}", a=what, b=b, names=names)
    return above if is_up else below


def in_every_group(story: Story, pair: Pair, is_up: bool) -> Phrase:
    group = _group(story)
    everywhere = finding(story, pair, 1 if is_up else -1)
    return msg("{said} in every {group}", said=everywhere, group=group)


def _lacking(story: Story, pair: Pair) -> Phrase | None:
    """An empty cell is not a zero."""
    shown, said = story.shown, []
    for column, side in ((pair.a, pair.first), (pair.b, pair.second)):
        rows = [n for n, row in enumerate(shown.rows) if row[column] is None]
        if rows:
            names = story.named(shown, rows, None) if len(rows) <= 3 else msg("some groups")
            said.append(msg("no row matched {side} for {names}", side=side, names=names))
    return clauses(said) or None
