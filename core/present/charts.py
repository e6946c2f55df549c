"""Which chart suits a result, if any. Nothing here draws, so Plotly is not loaded."""

import math

from core.present import columns
from core.present.numbers import finite_numbers
from core.present.order import in_order
from schemas.answer import ResultTable
from schemas.kinds import ChartKind
from schemas.program import ChartSpec

MOST_SLICES = 6
MOST_BARS = 20
MOST_SERIES = 8  # the colours that can be told apart
MOST_GROUPED_BARS = 48
FEWEST_POINTS = 10  # for a scatter or a histogram that nobody asked for
WIDEST_SCALE_GAP = 50  # beyond it, the smaller series would lie flat on the axis


def choose_chart(table: ResultTable, wanted: ChartSpec | None) -> ChartSpec | None:
    """Completes `wanted`, replaces it where it would mislead, or picks a chart without it.

    >>> rows = [["Jan", 4], ["Feb", 6], ["Mar", 5]]
    >>> choose_chart(ResultTable(columns=["Month", "Orders"], rows=rows, total_rows=3), None).kind
    'line'
    """
    table = charted_rows(table, wanted)
    if not table.rows:
        return None
    if wanted and _is_of_one_row(table, wanted):
        return wanted.model_copy(update={"unit": table.units.get(wanted.y[0])})
    if wanted and wanted.kind in ("scatter", "histogram") and (spec := _of_points(table, wanted)):
        return spec
    spec = (wanted and _of_labels(table, wanted)) or _of_labels(table, None) or _unlabelled(table)
    if spec and wanted and (not wanted.y or wanted.y == spec.y):
        chosen = spec.model_dump(include={"kind", "x", "y", "series"})
        return wanted.model_copy(update=chosen | {"unit": spec.unit or wanted.unit})
    return spec and spec.model_copy(update={"table": wanted.table if wanted else None})


def charted_rows(table: ResultTable, spec: ChartSpec | None) -> ResultTable:
    """A total is no bar, unless it is where a waterfall ends."""
    has_levels = spec and spec.kind == "waterfall" and len(spec.y) == 1
    return table if has_levels else columns.without_totals(table)


def runs_across(table: ResultTable, spec: ChartSpec) -> bool:
    """Whether periods head the columns, so that each row is a line."""
    is_few = len(table.rows) <= MOST_SERIES and not spec.series and len(spec.y) > 2
    return is_few and bool(spec.x and in_order("", [*spec.y])) and not _in_time(table, spec.x or "")


def _is_of_one_row(table: ResultTable, wanted: ChartSpec) -> bool:
    """A comparison's two sides, each of which is a column."""
    is_known = all(name in table.columns and columns.is_numeric(table, name) for name in wanted.y)
    is_bars = wanted.kind == "bar" and not wanted.x
    return is_bars and len(table.rows) == 1 and len(wanted.y) > 1 and is_known


def _of_points(table: ResultTable, wanted: ChartSpec) -> ChartSpec | None:
    named = [name for name in [wanted.x, *wanted.y] if name in table.columns]
    numeric = [name for name in named if name and columns.is_numeric(table, name)]
    axes = list(dict.fromkeys(numeric + columns.measures(table)))
    if wanted.kind == "histogram":
        # Labels with a count each are bins already: binning the counts would be nonsense.
        binned = wanted.x in table.columns and wanted.x not in numeric
        binned |= len(set(numeric)) > 1 or (not named and table.labels > 0)
        if binned or not axes:
            return None
        return wanted.model_copy(update={"x": axes[0], "y": [], "series": None})
    if len(axes) < 2:
        return None
    x, y = axes[:2] if wanted.x in numeric or not numeric else axes[1::-1]
    series = wanted.series if wanted.series in table.columns else None
    if series and _count(table, series) > MOST_SERIES:
        series = None
    return wanted.model_copy(update={"x": x, "y": [y], "series": series})


def _unlabelled(table: ResultTable) -> ChartSpec | None:
    measures = columns.measures(table)
    if len(table.rows) < FEWEST_POINTS or measures != table.columns or len(measures) > 2:
        return None
    return _of_points(table, ChartSpec(kind="scatter" if len(measures) == 2 else "histogram"))


def _of_labels(table: ResultTable, wanted: ChartSpec | None) -> ChartSpec | None:
    labels = _labels(table, wanted)
    y = _figures(table, wanted, labels)
    if not labels or not y or (len(table.rows) < 2 and len(y) < 2):
        return None
    if wanted is None and not _worth_drawing(table, y):
        return None
    x, series = labels[0], labels[1] if len(labels) > 1 else None
    if wanted and not wanted.y:
        y = {"target": y[:2], "waterfall": y[:2], "variance": y[-1:], "pareto": y[:1]}.get(
            wanted.kind, y
        )
    spec = ChartSpec(kind="bar", x=x, y=y[:1] if series else y, series=series)
    spec.adds_up = bool(wanted and wanted.adds_up)
    kind = wanted.kind if wanted and _suits(wanted.kind, table, spec) else _best_kind(table, spec)
    return spec.model_copy(update={"kind": kind, "unit": table.units.get(y[0])})


def _labels(table: ResultTable, wanted: ChartSpec | None) -> list[str]:
    """The axis, then the series if there is one. Together they must tell every row apart."""
    asked = [name for name in (wanted.x, wanted.series) if name in table.columns] if wanted else []
    found = [name for name in columns.dimensions(table) if not wanted or name not in wanted.y]
    if len(found) > 2 and not wanted:
        return []  # a list of records
    if len(found) == 2:
        found.sort(key=lambda name: (not _in_time(table, name), -_count(table, name)))
    names = list(dict.fromkeys(name for name in [*asked, *found] if name))
    for labels in (names[:1], names[:2]):
        keys = set(zip(*(columns.cells(table, name) for name in labels), strict=True))
        if len(keys) == len(table.rows):
            return labels
    return []


def _figures(table: ResultTable, wanted: ChartSpec | None, labels: list[str]) -> list[str]:
    asked = [name for name in dict.fromkeys(wanted.y if wanted else []) if name in table.columns]
    asked = [name for name in asked if name not in labels and columns.is_numeric(table, name)]
    names = asked or [name for name in columns.measures(table) if name not in labels]
    if margin := columns.margin(table, names):
        names.remove(margin)
    alike = [name for name in names if _measure_of(table, name) == _measure_of(table, names[0])]
    if asked or margin or len(alike) > 4 or (names and names[0] in table.units):
        return alike
    sizes = [max(map(abs, finite_numbers(columns.cells(table, name)))) for name in alike]
    return alike if sizes and max(sizes) <= WIDEST_SCALE_GAP * min(sizes) else alike[:1]


def _worth_drawing(table: ResultTable, y: list[str]) -> bool:
    return len({n for name in y for n in finite_numbers(columns.cells(table, name))}) > 1


def _best_kind(table: ResultTable, spec: ChartSpec) -> ChartKind:
    assert spec.x
    series, places = _series_count(table, spec), _count(table, spec.x)
    if series > MOST_SERIES:
        return "heatmap"
    ranking = not spec.series and _is_ranking(table, spec.x, spec.y[0])
    if places > 2 and _in_time(table, spec.x) and not ranking:
        return "line"
    if series == 1:
        shares = any(columns.is_shares(table, name) for name in table.columns)
        return "pie" if shares and _suits("pie", table, spec) else "bar"
    margin = columns.margin(table, columns.measures(table))
    if _parts_of_wholes(table, spec) or (margin and columns.adds_up(table, spec.y, margin)):
        return "stacked_bar"  # only where the parts are known to add up: averages do not
    return "grouped_bar" if series <= 4 or series * places <= MOST_GROUPED_BARS else "heatmap"


def _suits(kind: ChartKind, table: ResultTable, spec: ChartSpec) -> bool:
    series = _series_count(table, spec)
    figures = finite_numbers(columns.cells(table, spec.y[0]))
    is_all = table.total_rows == len(table.rows)
    if kind == "pie":
        can_fold = spec.adds_up and is_all and not _in_time(table, spec.x or "")
        whole = spec.y[0] not in table.percents or columns.is_shares(table, spec.y[0])
        few = series == 1 and (table.total_rows <= MOST_SLICES or can_fold)
        return few and whole and min(figures) >= 0 and max(figures) > 0
    if kind == "stacked_bar" and spec.y[0] in table.percents and not spec.series:
        return series <= MOST_SERIES and _parts_of_wholes(table, spec)
    return {
        "bar": series == 1,
        "grouped_bar": 1 < series <= MOST_SERIES,
        "stacked_bar": 1 < series <= MOST_SERIES,
        "line": (series <= MOST_SERIES or runs_across(table, spec)) and len(table.rows) > 1,
        "heatmap": series > 1,
        "target": series == 2 and not spec.series,
        "variance": series == 1,
        "waterfall": is_all
        and not spec.series
        and (series == 2 or (series == 1 and _joins_up(figures, table))),
        "pareto": series == 1 and is_all and min(figures) >= 0 and max(figures) > 0,
    }.get(kind, False)


def _joins_up(figures: list[float], table: ResultTable) -> bool:
    """Whether the rows lead from the first level to the last."""
    is_filled = len(figures) == len(table.rows) > 2
    return is_filled and math.isclose(math.fsum(figures[:-1]), figures[-1], abs_tol=0.01)


def _parts_of_wholes(table: ResultTable, spec: ChartSpec) -> bool:
    rows = zip(*(columns.cells(table, name) for name in spec.y), strict=True)
    totals = (sum(finite_numbers(row)) for row in rows)
    return spec.y[0] in table.percents and all(math.isclose(t, 1, abs_tol=0.005) for t in totals)


def _is_ranking(table: ResultTable, x: str, y: str) -> bool:
    """The best three months are no trend, so no line joins them."""
    labels, figures = columns.cells(table, x), finite_numbers(columns.cells(table, y))
    by_size = figures in (sorted(figures), sorted(figures, reverse=True))
    return by_size and len(labels) <= MOST_BARS and in_order(x, labels) != labels


def _measure_of(table: ResultTable, name: str) -> tuple[bool, str | None]:
    return name in table.percents, table.units.get(name)


def _series_count(table: ResultTable, spec: ChartSpec) -> int:
    return _count(table, spec.series) if spec.series else len(spec.y)


def _count(table: ResultTable, name: str) -> int:
    return len(set(columns.cells(table, name)))


def _in_time(table: ResultTable, name: str) -> bool:
    return in_order(name, list(set(columns.cells(table, name)))) is not None
