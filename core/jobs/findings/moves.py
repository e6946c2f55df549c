"""What has moved over time: the whole, or one member against the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log

import numpy as np

from core.jobs.findings.shifts import Floats, Series, Shift, find_shift, log_ratio
from core.jobs.findings.survey import Survey
from schemas.kinds import Cell

Member = tuple[Cell, Series, Floats, Floats]  # with the figures of the rest, and its own rows
SUMS = ("amount", "tamed", "base", "rows", "squares")
# The least that is worth telling, as the logarithm of a ratio.
LEAST_MOVE, LEAST_SPIKE, LEAST_SPIKE_IN_ONE_YEAR = log(1.12), log(1.5), log(1.9)
LEAST_MEMBER_MOVE, LEAST_MEMBER_SPIKE = log(1.25), log(2)
LEAST_SHARE = 0.015  # of the whole, that a member's move must come to
FEWEST_ROWS_FOR_A_RATE, LEAST_COUNT = 4, 8  # in a period
MOST_MOVES = 4  # in one column
FEWEST_ROWS_FOR_A_SPIKE = 8  # in a period, where their number varies


@dataclass(frozen=True)
class MemberMove:
    by: str
    member: Cell
    shift: Shift
    share: float  # of the whole before it


def whole_move(survey: Survey, allowed: float) -> Shift | None:
    if survey.timeline is None:
        return None
    amount, tamed, base, rows, squares = (
        survey.over_time(None, column).to_numpy(float).sum(axis=1) for column in SUMS
    )
    if survey.subject.kind == "rate":
        amount = tested = _over(amount, base)
    else:
        tested = np.sqrt(tamed) if tamed.min() >= 0 else tamed
    series = _series(survey, amount, tested, _lumpiness(squares, tamed))
    shift = find_shift(series, allowed, LEAST_MOVE, _least_spike(survey, series, rows, LEAST_SPIKE))
    # With no other year to go by, a short and moderate swing is most likely the season.
    is_short = shift and shift.may_be_seasonal and len(shift.after) < 3 and shift.shape != "trend"
    return None if shift and is_short and abs(shift.size) < LEAST_SPIKE_IN_ONE_YEAR else shift


def member_moves(survey: Survey, allowed: float) -> list[MemberMove]:
    """The surest first. `allowed` is shared among the columns, and then among their members."""
    if survey.timeline is None:
        return []
    found: list[MemberMove] = []
    for by in survey.dimensions:
        # When one member collapses, every other's share rises. So the rest are tried without it.
        taken: list[MemberMove] = []
        while len(taken) < MOST_MOVES:
            members = [*_members(survey, by, [move.member for move in taken])]
            moves = _moves(survey, by, members, allowed / len(survey.dimensions))
            if not (surest := min(moves, key=lambda move: move.shift.chance, default=None)):
                break
            taken.append(surest)
        found += taken
    return sorted(found, key=lambda move: move.shift.chance)


def _moves(survey: Survey, by: str, members: list[Member], allowed: float) -> Iterator[MemberMove]:
    least = LEAST_MOVE if survey.subject.kind == "rate" else LEAST_MEMBER_MOVE
    for member, series, rest, rows in members:
        spike = _least_spike(survey, series, rows, LEAST_MEMBER_SPIKE)
        if survey.subject.kind == "rate":  # one refund can all but empty what it is a rate of
            spike = np.inf
        if not (shift := find_shift(series, allowed / len(members), least, spike)):
            continue
        (own_then, own_now), (rest_then, rest_now) = (
            (values[shift.before].mean(), values[shift.after].mean())
            for values in (series.values, rest)
        )
        whole = abs(own_then + rest_then) or abs(own_now)
        share, others = abs(own_now - own_then) / whole, log_ratio(rest_then, rest_now)
        is_own = abs(shift.size) > abs(others) and abs(shift.size - others) >= least
        if survey.subject.kind == "rate":  # 2% to 5% is little, where the rest go from 40% to 43%
            apart = (own_now - own_then) - (rest_now - rest_then)
            is_own, share = is_own and abs(apart) >= LEAST_MOVE * abs(rest_then), share / 2
        if is_own and share >= LEAST_SHARE:
            yield MemberMove(by, member, shift, share)


def _members(survey: Survey, by: str, without: list[Cell]) -> Iterator[Member]:
    """Each is tested against the rest, which takes out the seasons and growth that all share."""
    frames = [survey.over_time(by, column).drop(columns=without) for column in SUMS]
    amount, tamed, base, rows, squares = (frame.to_numpy(float) for frame in frames)
    is_rate = survey.subject.kind == "rate"
    sizes = (base if is_rate else tamed).clip(0)
    shares = _over(sizes, sizes.sum(axis=1, keepdims=True))
    is_busy = (rows.sum(axis=0) >= len(rows) / 2) & (sizes.sum(axis=0) >= sizes.sum() * 0.01)
    if is_rate:
        is_busy &= np.median(rows, axis=0) >= FEWEST_ROWS_FOR_A_RATE
    elif (amount % 1 == 0).all():  # counts of none, one or two have runs that mean nothing
        is_busy &= amount.max(axis=0, initial=0) >= LEAST_COUNT
    is_tried = is_busy & frames[0].columns.notna() & (rows.shape[1] > 1)
    members = frames[0].columns.tolist()
    for n in np.flatnonzero(is_tried):
        own, rest = amount[:, n], amount.sum(axis=1) - amount[:, n]
        if is_rate:
            own, rest = _over(own, base[:, n]), _over(rest, base.sum(axis=1) - base[:, n])
        tested = own - rest if is_rate else np.arcsin(np.sqrt(shares[:, n]))
        expected = _lumpiness(squares[:, n], tamed[:, n]) / (sizes.sum(axis=1).mean() or 1)
        yield members[n], _series(survey, own, tested, expected), rest, rows[:, n]


def _series(survey: Survey, values: Floats, tested: Floats, expected: float) -> Series:
    timeline, kind = survey.timeline, survey.subject.kind
    assert timeline
    known = expected if kind == "flow" else None
    return Series(values, tested, timeline.ordinals, timeline.cycle, known, kind == "level")


def _lumpiness(squares: Floats, amounts: Floats) -> float:
    """The variance of a total's square root, where its rows arrive at random."""
    return float(squares.sum() / amounts.sum() / 4) if amounts.min() >= 0 < amounts.sum() else 0


def _least_spike(survey: Survey, series: Series, rows: Floats, least: float) -> float:
    """A few skewed rows make odd periods all the time, and so do refunds and single days."""
    is_steady = np.median(rows) >= FEWEST_ROWS_FOR_A_SPIKE or rows.min() == rows.max()
    is_steady &= series.values.min() >= 0
    return least if is_steady and survey.timeline and survey.timeline.grain != "day" else np.inf


def _over(above: Floats, below: Floats) -> Floats:
    return np.asarray(above / np.where(below == 0, np.nan, below))
