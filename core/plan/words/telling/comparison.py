"""Two figures against each other: two periods, two groups, an amount and its target."""

from core.plan.words.citing import cite_exact, cite_rounded, cite_together
from core.plan.words.periods import when
from core.plan.words.phrases import Phrase, clauses
from core.plan.words.telling.figures import number
from core.plan.words.telling.pairs import Pair, derived, pair_in
from core.plan.words.telling.single import part_of
from core.plan.words.telling.story import Story, Told
from schemas.message import msg


def comparison(story: Story) -> Told | None:
    shown, result = story.shown, story.result
    if not story.grouping or shown.total_rows != 1 or result.total_rows != 1 or shown.cells.labels:
        return None
    if story.grouping.by or (pair := pair_in(story)) is None:
        return None
    if None in (shown.value(0, pair.a), shown.value(0, pair.b)):
        return Told([_one_sided(story, pair)])
    if told := _as_ratio(story, pair):
        return told
    rise = number(shown, 0, pair.a) - number(shown, 0, pair.b)
    gap = _gap(story, pair) if rise else None
    spots = [(0, pair.a), (0, pair.b)]
    a, b = cite_together(story.outcome, shown, spots)
    if not gap or _is_exact(story, pair):  # so the three add up
        a, b = (cite_exact(story.outcome, shown, *spot) for spot in spots)
    said = _change(story, pair, rise, gap, a, b) or _against(story, pair, rise, gap, a, b)
    if result.fields[-1].kind == "boolean":
        verdict = msg("Yes") if result.value(0, len(result.fields) - 1) else msg("No")
        said = msg("{verdict}: {found}", verdict=verdict, found=said)
    return Told([said], finding(story, pair, rise))


def finding(story: Story, pair: Pair, rise: float, gap: Phrase | None = None) -> Phrase:
    """Which side is higher, and by how much if `gap` is given."""
    a, b = pair.first, pair.second
    if pair.is_change and pair.measure and rise and not gap:
        x = story.scoped(pair.measure)
        rose = msg("{x} rose from {b} to {a}", x=x, a=a, b=b)
        return rose if rise > 0 else msg("{x} fell from {b} to {a}", x=x, a=a, b=b)
    a = a if pair.measure else story.scoped(a)
    if not rise:
        said = msg("{a} came in level with {b}", a=a, b=b)
    elif gap:
        above = msg("{a} came in {gap} above {b}", a=a, b=b, gap=gap)
        said = above if rise > 0 else msg("{a} came in {gap} below {b}", a=a, b=b, gap=gap)
    else:
        above = msg("{a} came in above {b}", a=a, b=b)
        said = above if rise > 0 else msg("{a} came in below {b}", a=a, b=b)
    return _on(story, pair, said)


def _on(story: Story, pair: Pair, said: Phrase) -> Phrase:
    return msg("{said} on {x}", said=said, x=story.scoped(pair.measure)) if pair.measure else said


def _is_exact(story: Story, pair: Pair) -> bool:
    """Whether the difference is the one figure that was asked for."""
    return len(story.result.fields) == 1 and derived(story, pair, story.result, "minus") is not None


def _gap(story: Story, pair: Pair) -> Phrase | None:
    """What was asked for comes first."""
    found: dict[str, str] = {}
    for part in (story.result, story.shown):
        for function in ("minus", "growth"):
            column = derived(story, pair, part, function)
            if column is not None and function not in found and part.value(0, column) is not None:
                cite = (
                    cite_exact if function == "minus" and _is_exact(story, pair) else cite_rounded
                )
                found[function] = cite(story.outcome, part, 0, column, signed=False)
    first, second = [*found.values(), None, None][:2]
    return msg("{said} ({meant})", said=first, meant=second) if first and second else first


def _change(
    story: Story, pair: Pair, rise: float, gap: Phrase | None, a: str, b: str
) -> Phrase | None:
    if not (pair.is_change and pair.periods and pair.measure and rise):
        return None
    x = story.scoped(pair.measure)
    now, before = (
        msg("{value} {when}", value=value, when=when(period))
        for value, period in zip((a, b), pair.periods, strict=True)
    )
    if gap:
        rose = msg(
            "{x} rose by {gap}, from {before} to {now}", x=x, gap=gap, before=before, now=now
        )
        fell = msg(
            "{x} fell by {gap}, from {before} to {now}", x=x, gap=gap, before=before, now=now
        )
    else:
        rose = msg("{x} rose from {before} to {now}", x=x, before=before, now=now)
        fell = msg("{x} fell from {before} to {now}", x=x, before=before, now=now)
    return rose if rise > 0 else fell


def _against(story: Story, pair: Pair, rise: float, gap: Phrase | None, a: str, b: str) -> Phrase:
    if rise < 0 and not gap and not pair.is_target:  # "which is higher?" wants that one first
        flipped = Pair(pair.b, pair.a, pair.second, pair.first, pair.measure, None, False)
        return _against(story, flipped, -rise, gap, b, a)
    return msg("{said}: {a} against {b}", said=finding(story, pair, rise, gap), a=a, b=b)


def _as_ratio(story: Story, pair: Pair) -> Told | None:
    result, shown = story.result, story.shown
    if any(derived(story, pair, result, each) is not None for each in ("minus", "growth")):
        return None
    share, times = (derived(story, pair, result, each) for each in ("share", "over"))
    if (column := times if share is None else share) is None or result.value(0, column) is None:
        return None
    value = story.cite(result, 0, column)
    a, b = cite_together(story.outcome, shown, [(0, pair.a), (0, pair.b)])
    columns = [shown.fields[n].expression for n in (pair.a, pair.b)]
    first, second = pair.first if pair.measure else story.scoped(pair.first), pair.second
    if share is not None and (said := part_of(story, columns[0], columns[1], value)):
        return Told([msg("{said}: {a} out of {b}", said=said, a=a, b=b)])
    said = msg("{a} came to {value} times {b}", a=first, value=value, b=second)
    if result.fields[column].percent:
        said = msg("{a} came to {value} of {b}", a=first, value=value, b=second)
    return Told([msg("{said}: {a} against {b}", said=_on(story, pair, said), a=a, b=b)])


def _one_sided(story: Story, pair: Pair) -> Phrase:
    said: list[Phrase] = []
    for column, side in ((pair.a, pair.first), (pair.b, pair.second)):
        if story.shown.value(0, column) is None:
            said.insert(0, msg("no row matched for {side}", side=side))
            continue
        what = msg("{figure} for {side}", figure=pair.measure, side=side) if pair.measure else side
        value = story.cite(story.shown, 0, column, exact=True)
        said.append(msg("{figure} came to {value}", figure=story.scoped(what), value=value))
    return msg("{first}; {then}", first=said[0], then=clauses(said[1:]))
