"""The colour and the comment of each faulty cell in the marked workbook."""

from collections.abc import Iterator

from core.present.sheet_content import Mark
from core.present.translations import translate
from core.quality.cells import row_names, shown
from core.quality.handout import Handout
from core.quality.wording import KINDS
from core.store.table import Table
from schemas.message import Language, Message, msg
from schemas.quality import Finding

MOST_COMMENTS = 500  # for one finding: Excel grows slow with many thousands


def fault_marks(handout: Handout, language: Language) -> dict[tuple[int, str], Mark]:
    """By position and column. The weightier finding keeps a shared cell."""
    marks = dict[tuple[int, str], Mark]()
    for finding in reversed([f for f in handout.findings if f.status == "open"]):
        names = [finding.column] if finding.column else list(handout.data.columns)
        for index, position in enumerate(finding.positions):
            marks |= {(position, name): Mark(finding.severity) for name in names}
            if index < MOST_COMMENTS:
                said = _comment(handout.review.table, finding, index)
                lines = (translate(line, language) for line in said)
                marks[position, names[0]] = Mark(finding.severity, "\n".join(lines))
    return marks


def total_marks(handout: Handout, language: Language) -> dict[tuple[int, str], Mark]:
    """By Excel's row, since a total is not among the table's rows."""
    return {
        (finding.rows[0], finding.column): Mark(
            finding.severity, translate(finding.message, language)
        )
        for finding in handout.findings
        if finding.status == "open" and finding.kind == "total_mismatch" and finding.column
    }


def _comment(table: Table, finding: Finding, index: int) -> Iterator[Message]:
    yield finding.headline if finding.kind == "broken_rule" else KINDS[finding.kind]
    if finding.twins:
        [row] = row_names(table, [finding.twins[index]])
        same = finding.kind in ("duplicate_row", "duplicate_key")
        yield msg("Same as row {row}.", row=row) if same else msg("Compare row {row}.", row=row)
    elif finding.kind == "conflict":
        yield msg("Other rows of the same “{key}” differ.", key=finding.related[0])
    if finding.column and finding.suggested and (value := finding.suggested[index]):
        yield msg("Suggested: {value}", value=shown(value, table.info.column(finding.column)))
    yield finding.advice
