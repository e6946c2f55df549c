"""A few shares of a whole. The legend names them, since labels on thin slices collide."""

from core.present.amounts import rounded
from core.present.chart import ChartData
from core.present.plots.axes import PLOT_HEIGHT, Plot, markup, trace
from core.present.wrapping import display_width


def pie(chart: ChartData) -> Plot:
    [series] = chart.series
    texts = [*map(markup, series.texts)]
    amounts = [
        rounded(n or 0, chart.language, chart.unit, chart.style.percent) for n in series.values
    ]
    amounts = [*map(markup, amounts)]
    entries = map(_legend_entry, chart.categories, amounts, texts)
    marks = trace("pie", chart, series) | {
        # Plotly adds up slices whose labels are equal, as two shortened ones may be.
        "labels": [entry + " " * number for number, entry in enumerate(entries)],
        "values": series.values,
        "text": texts,
        "textinfo": "text",
        "textposition": "inside",
        "insidetextorientation": "horizontal",
        "sort": False,
        "direction": "clockwise",
        "hole": 0.4,
        "domain": {"y": [0.06, 1]},
    }
    return [marks], {"height": PLOT_HEIGHT}


def _legend_entry(label: str, amount: str, text: str) -> str:
    is_share = text.endswith("%") and not amount.endswith("%")
    figures = f"{amount} · <b>{text}</b>" if is_share else f"<b>{text}</b>"
    return markup(label, 36) + ("<br>" if display_width(label) > 14 else "  ") + figures
