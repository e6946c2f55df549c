"""A figure through time: which way it went, and where it peaked."""

from itertools import pairwise, takewhile

from core.plan.words.calculations import against_earlier
from core.plan.words.citing import cite_rounded, cite_together
from core.plan.words.phrases import Phrase, clauses
from core.plan.words.statistics import earlier
from core.plan.words.telling.caveats import part_periods
from core.plan.words.telling.figures import number
from core.plan.words.telling.main_figure import main_figure, total
from core.plan.words.telling.story import Story, Told
from core.present.order import in_order
from schemas.expression import Corrected, Window
from schemas.message import msg
from schemas.plan import Sort
from schemas.trees import identity, unnamed


def series(story: Story) -> Told | None:
    part = story.result
    keys = story.keys(part)
    if len(keys) != 1 or story.units(part) or not story.is_whole:
        return None
    key, column = part.fields[keys[0]], main_figure(story, part)
    is_by_size = any(isinstance(s, Sort) and part.column(s.by) != keys[0] for s in story.after)
    order = in_order(part.headings[keys[0]], [row[keys[0]] for row in part.rows])
    if (
        column is None
        or is_by_size
        or not order
        or getattr(unnamed(key.expression), "function", "") in ("weekday", "hour")
    ):
        return None
    places = {label: place for place, label in enumerate(order)}
    every = sorted(story.ranked(part, column), key=lambda row: places[part.value(row, keys[0])])
    if len(every) < 2:
        return None
    cut = part_periods(story, part)
    rows = [row for row in every if part.value(row, keys[0]) not in cut]
    x = story.subject(part.fields[column].expression)
    told = _running(story, every[-1]) or _latest_change(story, rows or every, column)
    if told := told or _beside_earlier(story, (rows or every)[-1], column):
        return told
    whole = total(story, part, column)
    rows = rows if rows[1:] else every
    said = _course(story, x if whole else story.scoped(x), rows, column, with_figures=True)
    title = _course(story, story.scoped(x), rows, column, with_figures=False)
    is_fair = not cut or rows is not every
    return Told([whole, said], title if is_fair else None, has_total=bool(whole))


def _course(story: Story, x: Phrase, rows: list[int], column: int, with_figures: bool) -> Phrase:
    part = story.result
    figures = [number(part, row, column) for row in rows]
    high, low = rows[figures.index(max(figures))], rows[figures.index(min(figures))]
    ends = list(dict.fromkeys((rows[0], rows[-1], high, low)))
    values = dict(zip(ends, story.cite_rows(part, ends, column), strict=True))

    def at(row: int) -> Phrase:
        period = story.label(part, row)
        return (
            msg("{value} in {period}", value=values[row], period=period) if with_figures else period
        )

    steps = [after - before for before, after in pairwise(figures)]
    before, now = at(rows[0]), at(rows[-1])
    if high == low:
        return msg("{x} held level from {before} to {now}", x=x, before=before, now=now)
    expression = part.fields[column].expression
    is_level = isinstance(expression, Corrected) and expression.how == "latest"
    if min(steps) >= 0 or max(steps) <= 0 or (is_level and figures[0] != figures[-1]):
        rose = msg("{x} rose from {before} to {now}", x=x, before=before, now=now)
        fell = msg("{x} fell from {before} to {now}", x=x, before=before, now=now)
        has_peak = (
            with_figures and high not in (rows[0], rows[-1]) and figures.count(max(figures)) == 1
        )
        peak = msg("with a peak of {peak}", peak=at(high)) if has_peak else None
        return clauses([rose if figures[-1] > figures[0] else fell, peak])
    is_alone = figures.count(max(figures)) == 1
    if not with_figures:
        peaked = msg("{x} peaked in {period}", x=x, period=at(high))
        return peaked if is_alone else msg("{x}, {before} to {now}", x=x, before=before, now=now)

    tops, bottoms = (
        [r for r, n in zip(rows, figures, strict=True) if n == end][:3]
        for end in (max(figures), min(figures))
    )
    return msg(
        "{x} peaked in {top} ({high}), against a low in {bottom} ({low})",
        x=x,
        top=story.named(part, tops, None),
        high=values[high],
        bottom=story.named(part, bottoms, None),
        low=values[low],
    )


def _running(story: Story, last: int) -> Told | None:
    part = story.result
    for column in story.figures(part):
        window = identity(part.fields[column].expression)
        if not isinstance(window, Window) or window.descending or part.value(last, column) is None:
            continue
        if window.function in ("running", "moving"):
            what = story.scoped(story.naming.name(part.fields[column].expression))
            value, period = story.cite(part, last, column), story.label(part, last)
            said = msg("{x} stood at {value} by {period}", x=what, value=value, period=period)
            return Told([said], msg("{x} up to {period}", x=what, period=period))
    return None


def _beside_earlier(story: Story, last: int, figure: int) -> Told | None:
    part = story.result
    for column in story.figures(part):
        window = identity(part.fields[column].expression)
        is_earlier = isinstance(window, Window) and window.function == "previous"
        if (
            isinstance(window, Window)
            and is_earlier
            and window.of
            and part.value(last, column) is not None
        ):
            if part.column(window.of) != figure:
                continue
            x, period = story.scoped(story.subject(window.of)), story.label(part, last)
            now, then = cite_together(story.outcome, part, [(last, figure), (last, column)])
            first = msg("in {period}, {x} came to {value}", period=period, x=x, value=now)
            before = msg("against {value} {earlier}", value=then, earlier=earlier(window))
            return Told(
                [clauses([first, before])],
                msg("{side} against {other}", side=x, other=earlier(window)),
            )
    return None


def _latest_change(story: Story, rows: list[int], figure: int) -> Told | None:
    part = story.result
    changes = [
        (n, w) for n in story.figures(part) if (w := against_earlier(part.fields[n].expression))
    ]
    if not changes or not (
        known := [row for row in rows if part.value(row, changes[-1][0]) is not None]
    ):
        return None
    (column, window), last = changes[-1], known[-1]
    assert window.of
    x, period = story.with_tests(story.subject(window.of)), story.label(part, last)
    move, before = number(part, last, column), earlier(window)
    gap = cite_rounded(story.outcome, part, last, column, signed=False)
    up = msg(
        "in {period}, {x} rose {gap} on {earlier}", period=period, x=x, gap=gap, earlier=before
    )
    down = msg(
        "in {period}, {x} fell {gap} on {earlier}", period=period, x=x, gap=gap, earlier=before
    )
    level = msg("in {period}, {x} held level with {earlier}", period=period, x=x, earlier=before)
    said: Phrase = level if not move else up if move > 0 else down
    if figure != column and move:
        said = msg("{said}, to {value}", said=said, value=story.cite(part, last, figure))
    largest = max(known, key=lambda row: abs(number(part, row, column)))
    period, size = story.label(part, largest), number(part, largest, column)
    gap = cite_rounded(story.outcome, part, largest, column, signed=False)
    rise = msg("the largest move was a rise of {gap} in {period}", gap=gap, period=period)
    fall = msg("the largest move was a fall of {gap} in {period}", gap=gap, period=period)
    title = msg("{x} moved most in {period}", x=x, period=period) if size else None
    run = list(takewhile(lambda row: number(part, row, column) * move > 0, reversed(known)))
    if len(run) > 2 and run[::-1] == rows[rows.index(run[-1]) :]:  # with no gap in it
        since = {"x": x, "earlier": before, "period": story.label(part, run[-1])}
        higher = msg("{x} rose on {earlier} in every period from {period}", **since)
        title = (
            higher
            if move > 0
            else msg("{x} fell on {earlier} in every period from {period}", **since)
        )
        return Told([said, title], title)
    return Told([said, None if abs(size) == abs(move) else rise if size > 0 else fall], title)
