"""Questions that are not calculations: about the files themselves, the future, or causes."""

from core.analyst.grammar.bag import IDLE
from core.analyst.grammar.parsing import export_asked
from core.analyst.plan import Plan
from core.analyst.reading.sheet import Sheet
from core.analyst.reading.tokens import Line
from schemas.kinds import Subject
from schemas.message import Message, msg

SUBJECTS: dict[str, Subject] = {"files": "files", "findings": "findings", "describe": "profile"}
AROUND = (*IDLE, *SUBJECTS, "export", "excel", "csv", "refer", "again", "count", "whether", "split")


def overview_asked(line: Line, sheet: Sheet) -> Plan | None:
    roles = {token.role for token in line}
    subject = next((subject for role, subject in SUBJECTS.items() if role in roles), None)
    if subject is None or not roles <= {*AROUND, "sum", "contains"}:
        return None
    return Plan.model_validate(
        {
            "table": sheet.table.name,
            "subject": subject,
            "export": export_asked(line),
            "measures": [{}] * ("count" in roles or "counter" in roles),
        }
    )


def refused_topic(line: Line) -> Message | None:
    roles = {token.role for token in line}
    if "why" in roles:
        return msg("A table shows what happened, not why. Ask for a breakdown or a comparison.")
    if "forecast" in roles:
        return msg("I work out what is in the file, and make no forecasts or recommendations.")
    return None
