"""From an answer to the chart that is to be drawn."""

import re

import numpy as np
import numpy.typing as npt

from core.present import columns, spread
from core.present.categories import add_categories
from core.present.chart import ChartData
from core.present.charts import charted_rows, choose_chart
from core.present.marks import ChartSeries
from core.present.numbers import Style, finite_numbers
from core.present.results import rows_between
from core.present.titles import chart_title
from core.store.artifacts import Artifacts
from schemas.answer import Answer, ResultTable
from schemas.message import Language, msg
from schemas.program import ChartSpec

__all__ = ["ChartData", "ChartSeries", "chart_data", "described"]
CHARTED_ROWS = 10_000


def chart_data(answer: Answer, artifacts: Artifacts) -> ChartData | None:
    spec, stored = answer.chart, answer.table
    if spec and spec.table is not None:
        stored = next(iter(answer.more_tables[spec.table :]), None)
    if spec is None or stored is None:
        return None
    table = rows_between(stored, artifacts, 0, CHARTED_ROWS)
    # The rows beyond those stored may hold groups that the chart has no room for.
    if (spec := choose_chart(table, spec)) is None:
        return None
    values = None
    if spec.kind == "histogram" and table.file and table.total_rows > len(table.rows):
        values = artifacts.table(table.file)[spec.x].to_numpy().astype(float)
        values = values[np.isfinite(values)]
    return described(spec, table, answer.language, answer.understood_as, values)


def described(
    spec: ChartSpec,
    table: ResultTable,
    language: Language,
    about: str = "",
    values: npt.NDArray[np.float64] | None = None,
) -> ChartData:
    """`spec` comes from `choose_chart`. `values` are a histogram's, if `table` has only some."""
    about = spec.subtitle or about
    rows, title = charted_rows(table, spec), chart_title(spec, about, language)
    subtitle = re.sub(rf"^{re.escape(title)}(?:$|[;；,，] ?)", "", about)
    style = columns.style(rows, *spec.y) if spec.y else Style()
    chart = ChartData(spec.kind, language, title, subtitle, spec.unit, style)
    if spec.kind in ("scatter", "histogram"):
        _add_spread(chart, spec, rows, values)
    else:
        add_categories(chart, spec, table)
    if table.total_rows > len(table.rows) and values is None:
        shown, count = len(table.rows), table.total_rows
        chart.note(msg("Drawn from the first {shown} of {count} rows", shown=shown, count=count))
    return chart


def _add_spread(
    chart: ChartData, spec: ChartSpec, table: ResultTable, values: npt.NDArray[np.float64] | None
) -> None:
    assert spec.x
    chart.x_title, chart.x_style = columns.heading(table, spec.x), columns.style(table, spec.x)
    if spec.kind == "scatter":
        chart.series = spread.points(spec, table, chart.language)
        chart.value_title = columns.heading(table, spec.y[0])
        return
    if values is None:
        values = np.array(finite_numbers(columns.cells(table, spec.x)), dtype=float)
    chart.categories, bars = spread.histogram(values, chart.x_style.percent, chart.language)
    chart.series, chart.value_title = [bars], bars.name
