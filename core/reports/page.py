"""A report as one HTML page that needs no network: a summary, and then the evidence."""

import json
from pathlib import Path
from typing import Any

from plotly.offline import get_plotlyjs

from core.exports.source_rows import SourceRows
from core.present.chart_data import ChartData, chart_data
from core.present.figures import draw
from core.present.html import render_page
from core.present.native_axes import bar_count
from core.present.plots.axes import markup
from core.present.results import as_result, said_in_full
from core.present.translations import translate
from core.reports.contents import Contents, Section, sections_of
from core.reports.evidence import computed_on, describe, evidence_lines, source_notes
from core.reports.grid import Grid, grid_of
from core.reports.headline import headline_of
from core.store.artifacts import Artifacts
from schemas.message import Language, msg

RESULT_ROWS, SOURCE_ROWS = 200, 10  # in the appendix
SUMMARY_ROWS, SUMMARY_COLUMNS = 10, 5
CHART_HEIGHT = 330  # before the page scales it down
LABELS = {
    "changes": msg("Columns that changed since these questions were pinned"),
    "evidence": msg("Evidence"),
    "code": msg("Code"),
    "footer": msg("Made with Sheetproof. Every figure was computed from the files named here."),
}


def report_page(
    report: Contents, language: Language, with_hidden: bool = False, with_evidence: bool = True
) -> bytes:
    artifacts, sections = report.workspace.artifacts, sections_of(report, with_hidden)
    panels = [_panel(section, artifacts, language) for section in sections]
    headlines = (headline_of(s.answer, artifacts, s.pinned) for s in sections if s.answer)
    return render_page(
        Path(__file__).with_name("report.html"),
        language,
        report.title or translate(msg("Report"), language),
        labels=LABELS,
        byline=computed_on(section.answer for section in sections),
        comment=report.comment,
        changes=report.changes(),
        headlines=list(filter(None, headlines)),
        panels=panels,
        appendix=[
            _evidence(s, artifacts, language) for s in sections if s.answer and with_evidence
        ],
        plotly=get_plotlyjs() if any(panel["figure"] for panel in panels) else "",
    )


def _panel(section: Section, artifacts: Artifacts, language: Language) -> dict[str, Any]:
    answer = section.answer
    chart = chart_data(answer, artifacts) if answer else None
    table = answer.table if answer and not chart and not said_in_full(answer) else None
    grid = grid_of(table, artifacts, language, SUMMARY_ROWS) if table else None
    return {
        "section": section,
        "title": section.title,
        "figure": chart and _figure(chart),
        "chart_notes": chart.notes if chart else [],
        "table": grid and grid.narrowed(SUMMARY_COLUMNS),
    }


def _figure(chart: ChartData) -> dict[str, Any]:
    """The panel has the title. Bars that lie down are set closer than in the app."""
    figure = draw(chart)
    height = min(figure.layout.height - figure.layout.margin.t, CHART_HEIGHT)
    if chart.horizontal:
        labels = [markup(label, 28) for label in chart.categories]
        lines = 1 + max(label.count("<br>") for label in labels)
        bars = max(len(labels) * (14 * lines + 5), bar_count(chart) * 16)
        height = max(height, bars + 50 + 30 * figure.layout.showlegend)
        figure.update_yaxes(tickvals=list(range(len(labels))), ticktext=labels)
    elif chart.kind == "heatmap":
        height = max(height, 110 + 18 * len(figure.layout.yaxis.tickvals or ()))
    figure.layout.title = None
    figure.update_layout(margin={"t": 12}, height=height)
    return {**json.loads(figure.to_json()), "config": {"displayModeBar": False}}


def _evidence(section: Section, artifacts: Artifacts, language: Language) -> dict[str, Any]:
    assert section.leaving
    answer, leaving = section.leaving.answer, section.leaving
    tables = [answer.table] if answer.table and not said_in_full(answer) else []

    def source(rows: SourceRows) -> Grid:
        table = as_result(rows.rows, rows.percents, rows.units)
        return grid_of(table, artifacts, language, SOURCE_ROWS)

    return {
        "section": section,
        "tables": [
            grid_of(table, artifacts, language, RESULT_ROWS)
            for table in (*tables, *answer.more_tables)
        ],
        "notes": [note for more in leaving.more for note in more.notes],
        "lines": evidence_lines(answer, language),
        "sources": [
            (describe(rows.source), source(rows), source_notes(rows))
            for rows in leaving.source_rows(SOURCE_ROWS)
        ],
    }
