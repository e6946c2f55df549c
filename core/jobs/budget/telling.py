"""A comparison with a budget, in words."""

from collections.abc import Iterator

from core.jobs.budget.figures import Compared
from core.jobs.budget.parameters import Budget
from core.jobs.budget.timing import Timing
from core.jobs.periods import around, in_words
from core.jobs.pieces import TOTALS
from core.jobs.telling import MOST_NAMED, Figures, ranking
from core.plan.outcome import Outcome
from core.plan.words.periods import day_name
from core.plan.words.phrases import Phrase, listed
from schemas.expression import Expression
from schemas.message import Message, counted, msg


def sentences(
    asked: Budget, figures: Compared, when: Timing, unplanned: Expression, outcome: Outcome
) -> Iterator[Message]:
    totals, shown = Figures.of(outcome, TOTALS), Figures.of(outcome)
    overall = [*_overall(figures, when, totals, is_asked=bool(asked.figure))]
    groups = [*_groups(asked, figures, shown)] if shown.part.cells.labels else []
    yield from overall + groups if asked.show == "all" and not asked.top else groups + overall
    yield from _caveats(figures.plan, when, totals.count(unplanned))


def _overall(figures: Compared, when: Timing, totals: Figures, is_asked: bool) -> Iterator[Message]:
    plan = figures.plan
    if totals.value(figures.budget) is None:
        yield msg("There is no {plan} for these rows.", plan=plan)
        return
    actual: Phrase = msg("the actual total")
    if when.days:
        actual = msg("{figure} for {side}", figure=actual, side=in_words(when.days))
    cited = {
        "what": actual,
        "plan": plan,
        "actual": totals.about(figures.actual),
        "budget": totals.about(figures.budget),
        "share": totals.about(figures.attainment),
    }
    said = msg("{what} is {actual}, {share} of the {budget} {plan}", **cited)
    variance = totals.number(figures.variance)
    gap = (totals.cite if is_asked else totals.about)(
        figures.variance if variance > 0 else figures.remaining
    )
    over, under = (
        msg("{said} ({gap} over)", said=said, gap=gap),
        msg("{said} ({gap} under)", said=said, gap=gap),
    )
    yield said if not variance else over if variance > 0 else under


def _caveats(plan: Message, when: Timing, unplanned: int) -> Iterator[Message]:
    if unplanned:
        yield msg("It includes actual figures that have no {plan}.", plan=plan)
    if when.days and when.actual and when.budget:
        end = min(when.days[1], when.actual.days[1])
        whole = around(when.days[1], when.budget.months or 1, when.budget.days[0].month)
        if (max(whole[1], when.days[1]) - end).days > 6 and when.budget.months:
            yield msg(
                "The actual figures end on {day}; the {plan} is not scaled down to that.",
                day=day_name(end),
                plan=plan,
            )


def _groups(asked: Budget, figures: Compared, shown: Figures) -> Iterator[Message]:
    if asked.top and shown.rows:
        ranked = figures.named(asked.figure or ("attainment" if figures.is_target else "variance"))
        yield ranking(shown, ranked, ranked.label, asked.lowest)
        return
    rows, state = _singled_out(asked, figures, shown)
    names = _with_gaps(asked, figures, shown, rows)
    if rows and asked.give == "count":
        number = shown.cite_rows()
        yield counted(
            "{number} is {state}: {names}.",
            "{number} are {state}: {names}.",
            len(rows),
            number=number,
            state=state,
            names=names,
        )
    else:
        yield _those(names, len(rows), state)


def _with_gaps(asked: Budget, figures: Compared, shown: Figures, rows: list[int]) -> Phrase:
    """ "123%" alone could be read as 123% over."""

    def said(row: int) -> Phrase:
        name, gap = shown.label(row), figures.columns(asked.figure)[2]
        if asked.percent != 100 or asked.figure == "attainment":
            return msg("{name} (at {share})", name=name, share=shown.about(figures.attainment, row))
        return msg("{name} (by {gap})", name=name, gap=shown.about(gap, row, signed=False))

    return listed([*map(said, rows[:MOST_NAMED]), *[msg("others")] * (len(rows) > MOST_NAMED)])


def finding(asked: Budget, figures: Compared, outcome: Outcome) -> Message:
    shown = Figures.of(outcome)
    rows, state = _singled_out(asked, figures, shown)
    return _those(shown.named(rows), len(rows), state)


def _those(names: Phrase, count: int, state: Message) -> Message:
    if not count:
        return msg("none is {state}", state=state)
    return counted("{names} is {state}", "{names} are {state}", count, state=state, names=names)


def _singled_out(asked: Budget, figures: Compared, shown: Figures) -> tuple[list[int], Message]:
    """Those that were asked for, or else those that missed, the farthest first."""
    view = asked.show if asked.show != "all" else "under" if figures.is_target else "over"
    way = 1 if view in ("over", "met") else -1
    rows = [
        row for row in range(len(shown.part.rows)) if shown.value(figures.budget, row) is not None
    ]
    rows.sort(key=lambda row: -way * shown.number(figures.attainment, row))
    if asked.show == "all":
        rows = [
            r
            for r in rows
            if way * shown.number(figures.actual, r) > way * shown.number(figures.budget, r)
        ]
    plan = figures.plan
    if asked.percent != 100 and asked.show != "all":
        plan = msg("{percent}% of {plan}", percent=asked.percent, plan=plan)
    states = {
        "over": msg("above {plan}", plan=plan),
        "under": msg("below {plan}", plan=plan),
        "met": msg("at or above {plan}", plan=plan),
        "within": msg("within {plan}", plan=plan),
    }
    return rows, states[view]
