"""The review at a glance, in the same words on the page and in the reports."""

from collections.abc import Sequence

from core.quality.cells import row_names
from core.quality.wording import SEVERITIES, STATUSES
from core.store.table import Table
from schemas.message import Message, counted, msg
from schemas.quality import Finding


def tally(findings: Sequence[Finding]) -> list[tuple[Message, int]]:
    """Open findings by severity, then the fixed and the accepted."""
    open_ = [finding.severity for finding in findings if finding.status == "open"]
    statuses = [finding.status for finding in findings]
    return [
        *((label, open_.count(severity)) for severity, label in SEVERITIES.items()),
        *((label, statuses.count(s)) for s, label in STATUSES.items()),
    ]


def verdict(table: Table, findings: Sequence[Finding]) -> Message:
    faults = [f for f in findings if f.status == "open" and f.severity != "note"]
    rows = len({position for finding in faults for position in finding.positions})
    size = {"rows": table.info.rows, "columns": len(table.info.columns)}
    checked = msg("All {rows} rows and {columns} columns were checked.", **size)
    if rows:
        result = counted("{count} row needs a look.", "{count} rows need a look.", rows)
    elif faults:
        result = msg("No single row is at fault.")
    else:
        result = msg("Nothing needs fixing.")
    return msg("{first} {second}", first=checked, second=result)


def listed_rows(table: Table, finding: Finding, most: int) -> str:
    names = row_names(table, finding.positions[:most]) or map(str, finding.rows[:most])
    return ", ".join(names) + (", …" if len(finding.rows) > most else "")
