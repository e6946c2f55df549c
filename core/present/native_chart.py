"""A chart that Excel and PowerPoint draw from cells, so that it can be edited there."""

from dataclasses import replace
from typing import Any

from core.present.chart_data import ChartData, ChartSeries
from core.present.marks import COLOURS, MUTED
from core.present.native_axes import bar_count, category_axis, label_format, lies_down, value_axis
from core.present.numbers import finite_numbers
from core.present.wrapping import display_width
from schemas.kinds import Cell

GAPS = {"histogram": 5, "target": 150}  # between bars, in hundredths of one
LABELLED_BARS = 24  # that lie one under another
LABELLED_LETTERS = 130  # of figures, that fit across a chart


def chart_columns(chart: ChartData) -> list[list[Cell]]:
    """Each is led by its heading. The first has the categories; a scatter's come in pairs."""
    if chart.kind == "scatter":
        pairs = (([chart.x_title, *each.xs], [each.name, *each.values]) for each in chart.series)
        return [list(column) for pair in pairs for column in pair]
    figures: list[list[Cell]] = [[each.name, *each.values] for each in _series(chart)]
    return [[chart.x_title, *chart.categories], *figures]


def native_chart(workbook: Any, chart: ChartData, sheet: str, top: int, size: int) -> Any:
    """Over `chart_columns`, which start in the row `top` of that sheet. `size` is its text's."""
    columns, series, font = chart_columns(chart), _series(chart), {"size": size}
    is_flat, is_stacked = lies_down(chart), chart.kind in ("stacked_bar", "waterfall")
    kind = {"type": "bar" if is_flat else "column"} | ({"subtype": "stacked"} if is_stacked else {})
    native = lines = workbook.add_chart({"type": chart.kind} if _is_its_own(chart) else kind)
    if not _is_its_own(chart) and any(_is_line(chart, each) for each in series):
        native.combine(lines := workbook.add_chart({"type": "line"}))
    for number, each in enumerate(series):
        x, y = (2 * number, 2 * number + 1) if chart.kind == "scatter" else (0, number + 1)
        last = top + len(each.values)
        cells = {
            "name": [sheet, top, y],
            "name_data": [each.name],
            "categories": [sheet, top + 1, x, last, x],
            "categories_data": columns[x][1:],
            "values": [sheet, top + 1, y, last, y],
            "values_data": each.values,
        }
        looks = _marks(chart, each) | {"data_labels": _labels(chart, each, font)}
        (lines if _is_line(chart, each) else native).add_series(cells | looks)
    is_labelled = any(_labels(chart, each, font) for each in series) and chart.kind != "line"
    figures = value_axis(chart, font, is_bare=is_labelled)
    along, across = category_axis(chart, font), figures
    native.set_x_axis(across if is_flat else along)
    native.set_y_axis(along if is_flat else across)
    if chart.kind == "pareto":
        lines.set_y2_axis({"min": 0, "max": 1, "num_format": "0%", "num_font": font})
    has_legend = len(series) > 1 and chart.kind != "waterfall"
    native.set_legend({"position": "bottom", "font": font} if has_legend else {"none": True})
    native.set_title({"none": True})
    native.set_chartarea({"border": {"none": True}})
    native.set_plotarea({"fill": {"none": True}})
    return native


def _series(chart: ChartData) -> list[ChartSeries]:
    """A stacked bar has no label beyond its end, so a waterfall's ride on a line that is unseen."""
    if chart.kind != "waterfall":
        return chart.series
    base, bars = chart.series[:2]
    tops = [(a or 0) + max(b or 0, 0) for a, b in zip(base.values, bars.values, strict=True)]
    return [*chart.series, replace(bars, name="", values=[*tops], mark="line", colours=None)]


def _is_its_own(chart: ChartData) -> bool:
    return chart.kind in ("line", "pie", "scatter")


def _is_line(chart: ChartData, series: ChartSeries) -> bool:
    """No line can be laid over bars that lie down, so there a target is a second bar."""
    return series.mark == "line" or (series.mark == "tick" and not lies_down(chart))


def _marks(chart: ChartData, series: ChartSeries) -> dict[str, Any]:
    unseen, colour = {"none": True}, {"color": series.colour}
    marker = {"type": "circle", "size": 6, "fill": colour, "border": colour}
    if series.mark == "base":
        return {"fill": unseen, "border": unseen, "gap": 50}
    if series.mark == "point":
        return {"marker": marker}
    if _is_line(chart, series) and chart.kind == "waterfall":
        return {"line": unseen}
    if _is_line(chart, series) and series.mark == "tick":
        return {"line": unseen, "marker": marker | {"type": "long_dash", "size": 28}}
    if series.mark == "line":
        hollow = {"fill": {"color": "#ffffff"}}
        points = [hollow if n in chart.incomplete else None for n in range(len(series.values))]
        line = {"line": colour | {"width": 2.25}, "y2_axis": series.second_axis, "points": points}
        return line | {"marker": marker | {"size": 6 if len(points) <= 40 else 2}}
    own = MUTED if series.mark == "tick" else series.colour
    colours = [*COLOURS] if chart.kind == "pie" else series.colours or [own] * len(series.values)
    fills = [
        None
        if each == own and n not in chart.incomplete and chart.kind != "pie"
        else {"fill": {"color": each, "transparency": 55 * (n in chart.incomplete)}}
        for n, each in enumerate(colours[: len(series.values)])
    ]
    return {"fill": {"color": own}, "points": fills, "gap": GAPS.get(chart.kind, 50)}


def _labels(chart: ChartData, series: ChartSeries, font: dict[str, Any]) -> dict[str, Any] | None:
    shown = {"value": True, "font": font, "num_format": label_format(chart)}
    if chart.kind == "waterfall":
        texts = [{"value": text, "font": font} for text in series.texts]
        return shown | {"position": "above", "custom": texts} if series.mark == "line" else None
    if chart.kind == "pie":
        return shown | {"category": True, "separator": "\n", "position": "outside_end"}
    if chart.kind in ("scatter", "stacked_bar", "pareto") or not _has_room(chart, series):
        return None
    if chart.kind == "line":
        ahead = [each for each in chart.series if each.colour != MUTED]
        return shown | _peak_and_end(series) if ahead == [series] else None
    if chart.kind == "target" and not lies_down(chart):  # above the bar it would meet the target
        inside = {"position": "inside_base", "fill": {"color": "#ffffff", "transparency": 15}}
        return shown | inside if series.mark == "bar" and finite_numbers(series.values) else None
    return shown | {"position": "outside_end"}


def _has_room(chart: ChartData, series: ChartSeries) -> bool:
    if lies_down(chart):
        return bar_count(chart) <= LABELLED_BARS
    widest = max(map(display_width, series.texts), default=0) + 2
    return bar_count(chart) * widest <= LABELLED_LETTERS


def _peak_and_end(series: ChartSeries) -> dict[str, Any]:
    """Labels at the other points would lie on the line."""
    filled = {n: value for n, value in enumerate(series.values) if value is not None}
    kept = {max(filled, key=filled.__getitem__), max(filled)} if filled else set()
    others = [None if n in kept else {"delete": True} for n in range(len(series.values))]
    return {"position": "above", "custom": others}
