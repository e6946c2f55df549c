"""Format 1's figures for each group, and its comparisons, as steps."""

import re

from core.store.format_1.nodes import (
    Json,
    call,
    compared,
    figure,
    is_filled,
    joined,
    kept,
    node,
    overall,
    ranked,
)
from core.store.format_1.terms import Terms

TIME_AS_TEXT = re.compile(
    r"(?i)^(years?|yr|fy)\b|\b(years?|yr|fy|month|quarter|week|day|hour|weekday)\W*$"
    r"|(年|年份|年度|月|月份|季度|周|周次|日|星期)$"
)
SHOW = node("show")


def grouped(plan: Json, terms: Terms) -> list[Json]:
    keys = [*map(terms.term, plan["groups"])]
    figures = [terms.figure(measure, keys) for measure in plan["measures"]]
    rank, shares = plan.get("rank"), plan.get("shares")
    is_narrowed = plan.get("having") or plan.get("count_groups") or _count(plan)
    # Each group's own totals are worked into such a figure, so it has no grand total.
    has_total = all(m.get("aggregate") == "mean" or not m.get("per") for m in plan["measures"])
    totals = bool(plan.get("subtotals")) and has_total
    steps = kept(*map(is_filled, keys)) if is_narrowed and shares else []
    steps.append(_aggregate(plan, figures, keys, terms))
    if keys[1:] and not (is_narrowed or rank is not None or shares or figures[1:]):
        return [*steps, node("show", across=keys[1], totals=totals)]
    first = figures[0]
    share = call("share", first, overall(figure("sum", first)))
    steps += [node("derive", columns=[share])] if shares else []
    steps += _kept(plan, first, keys, terms, with_runners_up=not (shares or totals))
    if _is_counted(plan, keys):
        return narrowing(steps, node("aggregate", figures=[figure("count")]))
    if _is_pooled(plan):
        return narrowing(
            steps, node("aggregate", figures=[figure("sum", share if shares else first)])
        )
    steps += [node("show", totals=True)] if totals else []
    is_share_alone = shares and not figures[1:]
    return narrowing(steps, node("select", columns=[*keys, share])) if is_share_alone else steps


def contrasted(plan: Json, terms: Terms) -> tuple[list[Json], Json]:
    """The steps, and the figure that they come to."""
    comparison, keys = plan["comparison"], [*map(terms.term, plan.get("groups", ()))]
    sides, outcome = [comparison["first"], comparison["second"]], comparison.get("outcome", "both")
    tests = [terms.test(side.get("filters", ())) for side in sides]
    first, second = (
        terms.figure(side.get("measure") or plan["measures"][0], keys, test)
        for side, test in zip(sides, tests, strict=True)
    )
    measure = plan["measures"][0]
    is_none_0 = keys and measure.get("aggregate") == "sum" and not measure.get("over")
    results = {
        "gap": call("absolute", call("minus", first, second)),
        "growth": call("growth", first, second),
        "fall": call("negative", call("growth", first, second)),
        "ratio": call("over", call("first_filled", first, 0) if is_none_0 else first, second),
        "share": call("share", first, second),
    }
    if not keys:
        results |= {
            "larger": call("greatest", first, second),
            "is_larger": call(">", first, second),
        }
        results |= {"smaller": call("least", first, second), "is_smaller": call("<", first, second)}
        results["is_equal"] = call("=", first, second)
    result = results.get(outcome, call("minus", first, second))
    if not keys:
        steps = [node("aggregate", figures=[first, second])]
        last = node("select", columns=[result])
        return steps if outcome == "both" else narrowing(steps, last), result
    steps = kept(*map(is_filled, keys), joined("or", *tests) if all(tests) else None)
    steps.append(_aggregate(plan, [first, second, result], keys, terms))
    steps += _kept(plan, result, keys, terms, with_runners_up=False)
    if _is_counted(plan, keys):
        return narrowing(steps, node("aggregate", figures=[figure("count")])), figure("count")
    return narrowing(steps, node("select", columns=[*keys, result])), result


def narrowing(steps: list[Json], *later: Json) -> list[Json]:
    """The table that is shown stays the one before them."""
    is_shown = any(step["kind"] == "show" for step in steps)
    return [*steps, *[SHOW] * (not is_shown), *later]


def _aggregate(plan: Json, figures: list[Json], keys: list[Json], terms: Terms) -> Json:
    as_listed = any(_is_time_as_text(group, terms) for group in plan["groups"])
    return node("aggregate", figures=figures, by=keys, as_listed=as_listed)


def _kept(
    plan: Json, score: Json, keys: list[Json], terms: Terms, with_runners_up: bool
) -> list[Json]:
    having, rank, count = plan.get("having"), plan.get("rank"), _count(plan)
    steps = kept(compared(score, having["test"], having["values"])) if having else []
    if rank is None:
        return steps if _has_own_order(plan, terms) else [*steps, ranked({"count": None}, score)]
    if _is_within(plan, keys):
        return [*steps, ranked(rank, score, keys[0])]
    if (
        with_runners_up
        and count
        and (count == 1 or rank.get("nth"))
        and not plan.get("count_groups")
    ):
        steps += [ranked(rank | {"count": None}, score), SHOW]
    return [*steps, ranked(rank, score)]


def _count(plan: Json) -> int | None:
    return None if plan.get("rank") is None else plan["rank"].get("count", 1)


def _is_within(plan: Json, keys: list[Json]) -> bool:
    return bool(plan.get("rank_within") and _count(plan) and keys[1:])


def _is_counted(plan: Json, keys: list[Json]) -> bool:
    return bool(plan.get("count_groups")) and not _is_within(plan, keys)


def _is_pooled(plan: Json) -> bool:
    statistics = {(m.get("aggregate", "count"), bool(m.get("over"))) for m in plan["measures"]}
    adds_up = statistics <= {("sum", False), ("count", False)}
    is_several = (_count(plan) or 1) > 1 and not plan["rank"].get("nth")
    return bool(plan.get("pooled")) and is_several and adds_up


def _has_own_order(plan: Json, terms: Terms) -> bool:
    """Dates and numbers came in their own order, and names by their figures."""
    first = plan["groups"][0]
    if (op := first.get("op", "column")) != "column":
        return bool(op != "weekday")
    is_ordered = terms.about(first, "kind") in ("date", "datetime", "integer", "number")
    is_heading = plan.get("in_file_order") and first["columns"][0] not in terms.own
    return is_ordered or bool(is_heading) or _is_time_as_text(first, terms)


def _is_time_as_text(group: Json, terms: Terms) -> bool:
    return terms.about(group, "kind") == "text" and bool(TIME_AS_TEXT.search(group["columns"][0]))
