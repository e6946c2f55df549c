"""A flat Plan as steps: its join, filters and pick; its rows or figures; last, its yes or no."""

from collections.abc import Mapping

from core.store.format_1.groups import contrasted, grouped, narrowing
from core.store.format_1.nodes import (
    Json,
    call,
    column,
    compared,
    figure,
    is_filled,
    joined,
    kept,
    node,
    overall,
    position,
    ranked,
)
from core.store.format_1.terms import Terms
from core.store.format_1.wide_sheets import narrowed, unpivoted

Columns = Mapping[str, Mapping[str, Json]]  # by table, then by name
COUNT = figure("count")


def converted(old: Json, columns: Columns, language: str) -> Json:
    new = {name: old[name] for name in ("table", "subject", "chart", "export") if old.get(name)}
    if old.get("subject", "data") != "data":
        return new | {"steps": [node("aggregate", figures=[COUNT])] * bool(old.get("measures"))}
    plan, own, steps = narrowed(old), columns.get(old["table"], {}), []
    terms = Terms(own)
    if join := plan.get("join"):
        other = {n: each for n, each in columns[join["table"]].items() if n not in own}
        terms = Terms(own, other, join["table"])
        on = [{"own": column(join["key"]), "other": column(join["other_key"])}]
        steps.append(node("look_up", source={"table": join["table"]}, on=on))
    steps += kept(terms.test(plan["filters"]))
    steps += [] if plan.get("pick") is None else _picked(plan, terms)
    reshaping, plan = unpivoted(plan, own, language)
    return new | {"steps": [*steps, *reshaping, *_answering(plan, terms)]}


def _picked(plan: Json, terms: Terms) -> list[Json]:
    pick = plan["pick"]
    step = pick.get("step", 0)
    if marked := terms.test(pick.get("beside", ())):
        if pick.get("onward"):
            mark = overall(figure("max" if step > 0 else "min", position(), marked))
            return kept(call(">" if step > 0 else "<", position(), mark))
        return kept(node("window", function="previous", of=marked, steps=step), call("not", marked))
    by = pick.get("by") and terms.term(pick["by"])
    if by and pick.get("near") is not None:
        by = call("absolute", call("minus", by, pick["near"]))
    within = [terms.term(pick["within"])] if by and pick.get("within") else []
    ranking = ranked(pick.get("rank", {}), by, *within)
    is_its_own_figure = pick.get("by") and plan.get("show") == [pick["by"]] and not plan["measures"]
    if "count" not in ranking:
        return [ranking]
    return [*kept(*map(is_filled, within)), ranking | {"ties": not is_its_own_figure}]


def _answering(plan: Json, terms: Terms) -> list[Json]:
    has_groups, is_counted = bool(plan.get("groups")), plan.get("count_groups")
    if plan.get("comparison"):
        steps, result = contrasted(plan, terms)
    elif has_groups:
        steps, result = grouped(plan, terms), COUNT
    elif plan["measures"]:
        figures = [terms.figure(measure) for measure in plan["measures"]]
        steps, result = [node("aggregate", figures=figures)], figures[0]
    else:
        steps, result = _listed(plan, terms)
    if not (check := plan.get("check")):
        return steps
    if has_groups and not is_counted:  # whether one of these is among the groups that are left
        group = plan["groups"][0]
        test = compared(terms.term(group), "is", terms.values(group, check["values"]))
    else:
        test = compared(result, check["test"], check["values"])
    if is_counted or (plan["measures"] and not has_groups):
        return narrowing(steps, node("select", columns=[test]))
    return narrowing(steps, node("aggregate", figures=[call(">", figure("count", where=test), 0)]))


def _listed(plan: Json, terms: Terms) -> tuple[list[Json], Json]:
    shown = [*map(terms.term, plan.get("show", ()))]
    if not shown and plan.get("count_groups"):
        return narrowing([], node("aggregate", figures=[COUNT])), COUNT
    if not shown:
        return [], column(next(iter(terms.own), ""))
    by = (plan.get("pick") or {}).get("by")
    if by and terms.term(by) not in shown and not terms.is_date(by):
        shown.append(terms.term(by))
    if not plan.get("distinct"):
        return [node("select", columns=shown)], shown[0]
    filled = kept(joined("or", *map(is_filled, shown)))
    return [*filled, node("aggregate", by=shown, as_listed=True)], shown[0]
