"""How a result is laid out: its groups, order, totals and chart."""

import streamlit as st

from core.analyst.plan import Pick, Plan, Rank, Term
from pages.widgets.ask.controls.fields import Fields, choose, term_label
from pages.widgets.common.text import tr
from schemas.kinds import ChartKind

CHARTS_BY_GROUPS: dict[int, list[ChartKind]] = {
    0: [],
    1: ["bar", "line", "pie"],
    2: ["grouped_bar", "stacked_bar", "line", "heatmap"],
}
UNGROUPED = {"having": None, "rank": None, "count_groups": False, "subtotals": False}


def edit_groups(plan: Plan, fields: Fields, key: str) -> Plan:
    if not plan.measures or (plan.comparison and not plan.groups):
        return plan
    given: list[Term | None] = [*plan.groups, None, None]
    options: list[Term | None] = [None, *fields.groupings()]
    with st.container(horizontal=True):
        first = choose(tr("For each"), options, given[0], _group_name, f"{key}_first")
        second = given[1]
        if first or second:
            second = choose(tr("And across"), options, second, _group_name, f"{key}_second")
    groups = tuple(dict.fromkeys(term for term in (first, second) if term))
    if len(groups) == len(plan.groups):
        return plan.but(groups=groups)
    plan = plan.but(groups=groups, chart=None, shares=False)
    # Kept, "the largest" would cut a new pivot down to one cell.
    return plan.but(rank=None) if groups else plan.but(**UNGROUPED)


def edit_order(plan: Plan, fields: Fields, key: str) -> Plan:
    """Orders the groups by their figure, or the rows by a column."""
    if len(plan.groups) == 2 and not plan.rank:
        return plan  # a pivot has no one figure to be ordered by
    if plan.groups:
        return plan.but(rank=_edit_rank(plan.rank, f"{key}_{len(plan.groups)}", optional=True))
    pick = plan.pick
    if (plan.measures and not pick) or (pick and pick != Pick(by=pick.by, rank=pick.rank)):
        return plan
    sortable = fields.terms(lambda c: c.is_numeric or c.is_date or c.kind == "duration")
    options: list[Pick | None] = [None, *(Pick(by=term) for term in sortable)]
    chosen = choose(tr("Sort by"), options, pick and Pick(by=pick.by), _pick_name, f"{key}_by")
    if chosen is None:
        return plan.but(pick=None)
    rank = _edit_rank(pick.rank if pick else Rank(count=None), f"{key}_rows", optional=False)
    return plan.but(pick=chosen.but(rank=rank))


def edit_chart(plan: Plan, key: str) -> Plan:
    kinds = CHARTS_BY_GROUPS[len(plan.groups)]
    if not kinds and not plan.chart:
        return plan
    options: list[ChartKind | None] = [None, *kinds]
    key = f"{key}_{len(plan.groups)}"
    return plan.but(chart=choose(tr("Chart"), options, plan.chart, _chart_names().__getitem__, key))


def edit_extras(plan: Plan, key: str) -> Plan:
    """Totals and shares, and a switch for each part that has no control of its own."""
    if plan.groups and not plan.comparison and not plan.count_groups:
        plan = plan.but(subtotals=st.toggle(tr("With totals"), plan.subtotals, key=f"{key}_totals"))
        additive = all(m.aggregate in ("count", "sum") and not m.over for m in plan.measures)
        offered = plan.shares or (additive and len(plan.groups) == 1)
        label = tr("With shares of the total")
        plan = plan.but(shares=offered and additive and st.toggle(label, plan.shares, key=key))
    switches = {
        "comparison": tr("Compare the two sides"),
        "having": tr("Only groups past the threshold"),
        "count_groups": tr("Count the groups"),
        "distinct": tr("Each value once"),
        "check": tr("Answer yes or no"),
    }
    for part, label in switches.items():
        if getattr(plan, part) and not st.toggle(label, True, key=f"{key}_{part}"):
            plan = plan.but(**{part: Plan.model_fields[part].default})
    return plan


def _edit_rank(given: Rank | None, key: str, optional: bool) -> Rank | None:
    names = {None: tr("The usual order"), True: tr("Largest first"), False: tr("Smallest first")}
    options = [each for each in names if optional or each is not None]
    before = given.largest if given else None
    largest = choose(tr("Order"), options, before, names.__getitem__, f"{key}_largest")
    if largest is None:
        return None
    rank = given or Rank(count=None)
    count = st.number_input(
        tr("Only place number") if rank.nth else tr("Keep the first"),
        min_value=1,
        value=rank.count,
        placeholder=tr("All"),
        key=f"{key}_count",
    )
    return Rank(largest=largest, count=count, nth=rank.nth and count is not None)


def _group_name(term: Term | None) -> str:
    return term_label(term) if term else tr("No grouping")


def _pick_name(pick: Pick | None) -> str:
    if pick is None:
        return tr("No sorting")
    return term_label(pick.by) if pick.by else tr("Place in the file")


def _chart_names() -> dict[ChartKind | None, str]:
    return {
        None: tr("Whichever suits"),
        "bar": tr("Bars"),
        "grouped_bar": tr("Bars side by side"),
        "stacked_bar": tr("Stacked bars"),
        "line": tr("Lines"),
        "pie": tr("Pie"),
        "heatmap": tr("Heat map"),
        "scatter": tr("Scatter plot"),
        "histogram": tr("Histogram"),
    }
