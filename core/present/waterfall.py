"""A waterfall: two levels, and the steps that lead from one to the other."""

import math
from collections.abc import Callable
from itertools import accumulate

from core.present.arranging import Series
from core.present.marks import CLEAR, GREY, ChartSeries, colour_of, signed
from core.present.translations import translate
from schemas.kinds import Cell
from schemas.message import Language, msg
from schemas.program import ChartSpec

MOST_STEPS = 10
Writer = Callable[[float], str]


def levels_and_steps(series: Series, language: Language) -> list[tuple[Cell, float]]:
    """From one figure whose first and last rows are levels, or from a before and an after."""
    if len(series.names) == 1:
        first, *steps, last = zip(
            series.labels, (n or 0 for n in series.along(series.names[0])), strict=True
        )
    else:
        before, after = ([n or 0 for n in series.along(name)] for name in series.names)
        first, last = (series.names[0], math.fsum(before)), (series.names[1], math.fsum(after))
        steps = [(label, b - a) for label, a, b in zip(series.labels, before, after, strict=True)]
        steps.sort(key=lambda step: step[1] if last[1] < first[1] else -step[1])
    if len(steps) > MOST_STEPS:
        kept = sorted(steps, key=lambda step: -abs(step[1]))[: MOST_STEPS - 1]
        tail = [amount for label, amount in steps if (label, amount) not in kept]
        other = translate(msg("Other ({n})", n=len(tail)), language)
        steps = [*(step for step in steps if step in kept), (other, math.fsum(tail))]
    return [first, *steps, last]


def floating_bars(
    amounts: list[float], spec: ChartSpec, short: Writer, exact: Writer
) -> list[ChartSeries]:
    """Stacked: a base that is not seen, the bar, and any part of it on the other side of zero."""
    ends = [*accumulate(amounts[:-1]), amounts[-1]]
    spans = [sorted(span) for span in zip([0, *ends[:-2], 0], ends, strict=True)]
    bases = [low if low > 0 else min(high, 0) for low, high in spans]
    bars = [
        low - base if high <= 0 else high - base
        for (low, high), base in zip(spans, bases, strict=True)
    ]
    below = [low if low < 0 < high else None for low, high in spans]
    levels, blank = (0, len(amounts) - 1), [""] * len(amounts)
    colours = [GREY if n in levels else colour_of(each, spec) for n, each in enumerate(amounts)]
    texts = [short(a) if n in levels else signed(short(a), a) for n, a in enumerate(amounts)]
    name, told = spec.y[-1], [*map(exact, amounts)]
    return [
        ChartSeries("", [*bases], blank, "base", CLEAR),
        ChartSeries(name, [*bars], texts, colours=colours, exact=told),
        *([ChartSeries(name, below, blank, colours=colours, exact=told)] if any(below) else []),
    ]
