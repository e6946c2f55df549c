"""The kind of chart, from those that suit the number of groupings."""

from dataclasses import replace

from pages.widgets.ask.controls.fields import choose
from pages.widgets.common.text import tr
from schemas.kinds import ChartKind
from schemas.plan import Aggregate, Plan
from schemas.trees import parts

BY_GROUPINGS: dict[int, list[ChartKind]] = {
    1: ["bar", "line", "pie"],
    2: ["grouped_bar", "stacked_bar", "line", "heatmap"],
}


def edit_chart(plan: Plan, key: str) -> Plan:
    kinds = BY_GROUPINGS.get(len(next(parts(plan.steps, Aggregate), Aggregate()).by), [])
    if not kinds and not plan.chart:
        return plan
    options: list[ChartKind | None] = [None, *kinds]
    return replace(plan, chart=choose(tr("Chart"), options, plan.chart, _names().__getitem__, key))


def _names() -> dict[ChartKind | None, str]:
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
        "target": tr("Bars against a target"),
        "variance": tr("Bars on either side of zero"),
        "waterfall": tr("Waterfall"),
        "pareto": tr("Bars with their cumulative share"),
    }
