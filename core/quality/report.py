"""The review as a file to hand back: a web page that opens offline, or a marked workbook."""

from datetime import date
from pathlib import Path

from markupsafe import Markup

from core.present.html import render_page
from core.present.translations import translate
from core.quality.changelog import HEADINGS, change_lines
from core.quality.excerpt import excerpt
from core.quality.gaps import gap_map
from core.quality.handout import Handout
from core.quality.marked import marked_workbook
from core.quality.review import Review
from core.quality.summary import listed_rows, tally
from core.quality.wording import KINDS, SEVERITIES, STATUSES
from schemas.message import Language, msg

SHOWN_ROWS = 8
LISTED_ROWS = 60
LOGGED_CHANGES = 200
LABELS = {
    "findings": msg("Findings"),
    "gaps": msg("Empty cells"),
    "log": msg("Change log"),
    "more": msg("Only the first changes are listed. The workbook has them all."),
    "row": msg("Row"),
    "rows": msg("Rows"),
    "twin": msg("Same as row"),
    "suggested": msg("Suggested"),
    "owner": msg("Owner"),
    "note": msg("Note"),
}


def write_report(
    review: Review, suffix: str, language: Language, with_hidden: bool = False
) -> bytes:
    """`suffix` is ".xlsx" or ".html"."""
    return (marked_workbook if suffix == ".xlsx" else _page)(Handout(review, with_hidden), language)


def _page(handout: Handout, language: Language) -> bytes:
    review, data, findings, log = handout.review, handout.data, handout.findings, handout.log
    table = review.table
    entries = [
        (f, excerpt(data, f, SHOWN_ROWS), listed_rows(table, f, LISTED_ROWS)) for f in findings
    ]
    return render_page(
        Path(__file__).with_name("report.html"),
        language,
        translate(msg("Review of {table}", table=table.name), language),
        verdict=handout.verdict,
        notes=handout.notes,
        tally=tally(findings),
        entries=entries,
        gap_map=Markup(gap_map(data, language)),
        steps=handout.steps,
        headings=HEADINGS,
        log=change_lines(review.original, log[:LOGGED_CHANGES], language),
        cut_short=len(log) > LOGGED_CHANGES,
        footer=msg(
            "Made with Sheetproof on {day}. Row numbers are those of the original file.",
            day=date.today().isoformat(),
        ),
        labels=LABELS,
        kinds=KINDS,
        severities=SEVERITIES,
        statuses=STATUSES,
    )
