"""What a chart of labelled figures holds: its categories, and a series of marks for each figure."""

from dataclasses import replace

from core.present import columns
from core.present.amounts import labeller, rounded
from core.present.arranging import Series, arrange
from core.present.chart import PHONE_WIDTH, ChartData
from core.present.charts import charted_rows
from core.present.marks import MUTED, ChartSeries, marked
from core.present.numbers import Style, finite_numbers
from core.present.periods import period_label, year_said_once
from core.present.translations import translate
from core.present.waterfall import floating_bars, levels_and_steps
from core.present.wrapping import display_width
from schemas.answer import ResultTable
from schemas.kinds import Cell
from schemas.message import Language, msg
from schemas.program import ChartSpec


def add_categories(chart: ChartData, spec: ChartSpec, whole: ResultTable) -> None:
    table = charted_rows(whole, spec)
    language, style, found = chart.language, chart.style, arrange(spec, table, chart.language)

    short = labeller(found.numbers(), language, spec.unit, style.percent)

    def brief(n: float | None) -> str:
        if n is not None and style.decimals > 2 and not style.percent and abs(n) < 1000:
            return style.show(n, language)  # a rate's last digits are what differs
        return "" if n is None else short(n)

    def exact(n: float | None) -> str:
        return "" if n is None else style.show(n, language, spec.unit)

    if spec.kind == "waterfall":
        steps = levels_and_steps(found, language)
        chart.labels = [label for label, _ in steps]
        chart.series = floating_bars([amount for _, amount in steps], spec, brief, exact)
    else:
        plain = [
            ChartSeries(
                _written(name, language) if spec.x else chart.title,
                n,
                [*map(brief, n)],
                exact=[*map(exact, n)],
                cells=_cells(spec, whole, found, name),
            )
            for name, n in ((name, found.along(name)) for name in found.names)
        ]
        chart.labels, chart.series = found.labels, marked(spec, plain, found.rest, language)
    first = chart.series[0]
    if spec.kind == "pie":
        chart.series[0] = replace(first, texts=_shares(first, spec, table, chart) or first.texts)
    if not spec.x and spec.behind:
        colours = [MUTED if label == spec.behind else first.colour for label in chart.labels]
        chart.series[0] = replace(first, colours=colours)
    if found.tail and spec.kind in ("bar", "pareto"):
        chart.series[0] = replace(first, colours=[*[first.colour] * (len(first.values) - 1), MUTED])
    _add_axes(chart, spec, found)


def _add_axes(chart: ChartData, spec: ChartSpec, found: Series) -> None:
    language, style = chart.language, chart.style
    chart.in_time, names = found.in_time, [_written(label, language) for label in chart.labels]
    names = year_said_once(names) if found.in_time else names
    chart.incomplete = [n for n, label in enumerate(chart.labels) if label in spec.incomplete]
    chart.categories = [name + "*" * (n in chart.incomplete) for n, name in enumerate(names)]
    abreast = len(chart.series) if spec.kind == "grouped_bar" else 1
    room = max(*map(display_width, chart.categories), chart.longest_text * abreast) + 1
    is_level = found.in_time or spec.kind in ("line", "pie", "pareto", "heatmap")
    chart.horizontal = not is_level and (spec.kind == "target" or room * len(names) > PHONE_WIDTH)
    chart.note(*found.notes)
    unit = None if style.percent else spec.unit
    is_one = len(spec.y) == 1 and bool(spec.x)
    named = "" if not unit or chart.sign else translate(msg("Unit: {unit}", unit=unit), language)
    chart.value_title = columns.with_unit(spec.y[0], unit) if is_one else named
    if found.rest:
        chart.note(msg("The others come to {amount}", amount=rounded(found.rest, language, unit)))
    if unit and spec.kind in ("pie", "heatmap") and not chart.sign:
        chart.note(msg("Unit: {unit}", unit=unit))
    if chart.incomplete:
        chart.note(msg("* Incomplete period"))


def _cells(
    spec: ChartSpec, table: ResultTable, found: Series, name: Cell
) -> list[list[tuple[int, int]]]:
    if not spec.x:
        return [[(0, table.columns.index(str(label)))] for label in found.labels]
    if name not in spec.y and not spec.series:  # a row, whose periods head the columns
        row = columns.cells(table, spec.x).index(name)
        return [[(row, table.columns.index(str(n)))] if n in spec.y else [] for n in found.labels]
    column = table.columns.index(spec.y[0] if spec.series else str(name))
    names = columns.cells(table, spec.series) if spec.series else [name] * len(table.rows)
    labels = enumerate(zip(columns.cells(table, spec.x), names, strict=True))
    rows = {label: row for row, (label, of) in labels if of == name}
    groups = [[label] for label in found.labels]
    groups[-1] = found.tail or groups[-1]
    return [[(rows[label], column) for label in group if label in rows] for group in groups]


def _shares(
    slices: ChartSeries, spec: ChartSpec, table: ResultTable, chart: ChartData
) -> list[str]:
    """Only where the slices are known to be the whole."""
    if not (spec.adds_up or any(columns.is_shares(table, name) for name in table.columns)):
        return []
    whole = sum(finite_numbers(slices.values))
    return [rounded((n or 0) / whole, chart.language, percent=True) for n in slices.values]


def _written(label: Cell, language: Language) -> str:
    if label is None or label == "":
        return translate(msg("(empty)"), language)
    text = Style(Style.of("", [label]).decimals, grouped=False).show(label, language)
    return period_label(text, language)
