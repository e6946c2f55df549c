"""Whether a series has a trend, a break or one odd period that chance would not give it.

Each shape is fitted by least squares, and judged against the series' own scatter around it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import erfc, log, log1p, sqrt
from typing import Literal

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float64]
Shape = Literal["trend", "break", "spike"]
FEWEST_PERIODS = 6
LONGEST_COMPARED = 12
FREEDOM_FROM_ROWS = 40


@dataclass(frozen=True)
class Shift:
    shape: Shape
    before: list[int]  # the places in the series that are compared
    after: list[int]
    size: float  # the logarithm of their ratio
    chance: float  # of a fit as good among all the shapes tried, in a series that has none
    may_be_seasonal: bool


@dataclass(frozen=True)
class Series:
    values: Floats  # as they would be reported
    tested: Floats  # with large rows tamed and the scatter evened out
    ordinals: list[int]
    cycle: int | None
    # The variance of `tested`, were its rows independent draws. None where that is not known.
    expected: float | None = None
    wanders: bool = False  # a stock starts each period from the last, so its steps are tested

    def size(self, before: list[int], after: list[int]) -> float:
        return log_ratio(self.values[before].mean(), self.values[after].mean())

    def a_cycle_apart(self, places: list[int], cycles: int = -1) -> dict[int, int]:
        known = {ordinal: place for place, ordinal in enumerate(self.ordinals)}
        wanted = {p: self.ordinals[p] + cycles * (self.cycle or 10**6) for p in places}
        return {place: known[ordinal] for place, ordinal in wanted.items() if ordinal in known}


def log_ratio(before: float, after: float) -> float:
    """From or to nothing, or across zero, it is large but finite."""
    if before == after or not np.isfinite([before, after]).all():
        return 0
    size = min(abs(log(after / before)), 3) if before * after > 0 else 3
    return size if after > before else -size


def chance_of(t: float, freedom: float) -> float:
    """Student's t, both tails, by Wallace's approximation.

    >>> round(chance_of(2.228, 10), 3), round(chance_of(4.587, 10), 4)
    (0.05, 0.001)
    """
    z = sqrt(freedom * log1p(t * t / freedom)) * (8 * freedom + 1) / (8 * freedom + 3)
    return erfc(z / sqrt(2))


def find_shift(series: Series, allowed: float, least: float, least_spike: float) -> Shift | None:
    """The best shape whose chance is within `allowed`, if it is large enough to matter."""
    if len(series.values) < FEWEST_PERIODS or not np.isfinite(series.tested).all():
        return None
    count = len(series.values)
    for chance, shape, start, sign, is_local, is_seasonal in sorted(_fits(series)):
        # Neighbouring breaks are nearly the same test, so they count for less than spikes.
        tries = {"trend": 6, "break": 1.5 * count, "spike": 3 * count}[shape]
        if (chance := chance * tries) > allowed:
            continue
        before, after = _compared(series, shape, start, is_local)
        pairs = series.a_cycle_apart(after)
        if shape == "spike":
            pairs = pairs or series.a_cycle_apart(after, 1)
        elif shape == "break":
            pairs = series.a_cycle_apart([*range(start, count)])
            pairs = {now: then for now, then in pairs.items() if then < start}
        size = series.size(before, after) * sign
        if pairs:  # what last year had too is the season
            on_the_year = series.size([*pairs.values()], [*pairs]) * sign
            if is_seasonal and shape == "break":
                before, after, size = [*pairs.values()], [*pairs], on_the_year
            if on_the_year < 0.6 * size:
                continue
        if size >= (least_spike if shape == "spike" else least):
            return Shift(shape, before, after, size * sign, chance, not pairs)
    return None


def _compared(series: Series, shape: Shape, start: int, local: bool) -> tuple[list[int], list[int]]:
    places = [*range(len(series.values))]
    if shape == "spike":
        return [place for place in places if place != start], [start]
    if shape == "break":
        reach = 3 if local else LONGEST_COMPARED
        return places[:start][-reach:], places[start:][: reach if local else None]
    pairs = series.a_cycle_apart(places[-(series.cycle or 0) :])
    if len(pairs) >= 3 and series.cycle != 7:
        return [*pairs.values()], [*pairs]
    ends = 7 if series.cycle == 7 and len(places) >= 14 else max(2, len(places) // 4)
    return places[:ends], places[-ends:]


def _fits(series: Series) -> Iterator[tuple[float, Shape, int, int, bool, bool]]:
    count, time = len(series.values), np.array(series.ordinals, float)
    places, ramp = np.arange(count), time - time.mean()
    shapes: list[tuple[Shape, int, Floats]] = [("trend", 0, ramp)]
    shapes += [("break", start, (places >= start).astype(float)) for start in range(3, count - 1)]
    shapes += [("spike", start, (places == start) * 1.0) for start in range(count)]
    backgrounds = [np.ones((count, 1))]
    if series.cycle and count >= series.cycle + 8:
        backgrounds.append((time[:, None] % series.cycle == np.arange(series.cycle)) * 1.0)
    for seasonal, background in enumerate(backgrounds):
        for on_a_slope in (False, True)[: 1 + (count >= 10)]:
            known = np.column_stack([background, ramp]) if on_a_slope else background
            tried = np.column_stack([column for _, _, column in shapes])
            effects, variances, freedom = _least_squares(series, known, tried)
            for n in np.flatnonzero(effects**2 > 4 * variances):
                chance = _chance(effects[n], variances[n], freedom, series.expected)
                sign = 1 if effects[n] > 0 else -1
                yield chance, *shapes[n][:2], sign, on_a_slope, bool(seasonal)


def _chance(effect: float, variance: float, freedom: int, expected: float | None) -> float:
    """A few periods tell their scatter poorly. Where the rows bear it out, it is known better."""
    chance = chance_of(effect / sqrt(variance), freedom)
    if not expected:
        return chance
    larger = max(variance, expected)
    borrowed = FREEDOM_FROM_ROWS * (expected / larger) ** 2
    return min(chance, chance_of(effect / sqrt(larger), freedom + borrowed))


def _least_squares(series: Series, known: Floats, tried: Floats) -> tuple[Floats, Floats, int]:
    """The effect of each of `tried`, added in its turn to what is `known`, and its variance."""
    y = series.tested[:, None]
    if series.wanders:
        y, known, tried = (np.diff(each, axis=0) for each in (y, known, tried))
    beyond = np.eye(len(y)) - known @ np.linalg.pinv(known)
    freedom = round(float(np.trace(beyond))) - 1
    y, tried = beyond @ y, beyond @ tried
    spread = (tried**2).sum(axis=0)
    slopes = np.where(spread > 1e-9, (tried * y).sum(axis=0) / spread.clip(1e-9), 0)
    left = y - tried * slopes
    scatter = (left**2).sum(axis=0) + 1e-12 * (series.tested**2).sum() + 1e-300
    # Periods that lean on their neighbours are worth fewer independent ones.
    leaning = ((left[1:] * left[:-1]).sum(axis=0) / scatter).clip(0, 0.9)
    variance = scatter / freedom * (1 + leaning) / (1 - leaning)
    return slopes * np.sqrt(spread), variance, freedom
