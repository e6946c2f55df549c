"""Earlier turns for the model: the latest with their code, older ones as their facts alone."""

from core.agent.privacy import Privacy, without_cells
from core.agent.prompting import clip, fitting, quoted
from core.agent.task import Task
from schemas.answer import Answer

RECENT_TURNS = 2
VALUES_KEPT = 8
OUTCOMES = {
    "failed": "failed, and was not answered",
    "declined": "declined, and was not answered",
    "needs_clarification": "not answered: the person was asked back",
}


def history_lines(task: Task, room: int) -> list[str]:
    """Oldest first. The recent turns share half the room, and the rest is for older ones."""
    turns, privacy = task.question.history[::-1], task.privacy
    # An earlier table may have been removed since, so any hidden column counts.
    private = privacy.strict or bool(privacy.hidden)
    answered = [turn for turn in turns if turn.program][:RECENT_TURNS]
    lines = []
    for age, turn in enumerate(turns):
        recent = age == 0 or any(turn is each for each in answered)
        length = room // 8 if recent else 100
        record = _private(turn, task, privacy, recent) if private else _open(turn, recent)
        if turn.status != "answered":
            record["outcome"] = OUTCOMES[turn.status]
        lines.append(quoted({key: _short(key, value, length) for key, value in record.items()}))
    return fitting(lines, room)[::-1]


def _short(key: str, value: object, length: int) -> object:
    if isinstance(value, list):
        return [_short(key, cell, 40) for cell in value[:VALUES_KEPT]]
    return clip(value, length * 2 if key == "code" else length) if isinstance(value, str) else value


def _open(turn: Answer, recent: bool) -> dict[str, object]:
    understood = turn.understood_as.partition("\n")[0]  # the rest only retells the code
    record: dict[str, object] = {"question": turn.question, "understood_as": understood}
    if recent and turn.program:
        record |= {"table": turn.program.table, "code": turn.program.code}
    if (recent or not turn.values) and turn.status != "failed":  # a fault may quote the server
        record["reply"] = turn.text
    if turn.values:
        record["values"] = list(turn.values)
        if not recent:
            record["figures"] = [claim.text for claim in turn.claims]
    return {key: value for key, value in record.items() if value}


def _private(turn: Answer, task: Task, privacy: Privacy, recent: bool) -> dict[str, object]:
    record: dict[str, object] = {"question": _as_typed(turn)}
    program = turn.program
    if recent and program and not privacy.names_hidden(program.code):
        known = [_as_typed(earlier) for earlier in task.question.history] + list(
            task.catalog.tables
        )
        known += [
            c.name for table in task.catalog.tables.values() for c in privacy.columns(table.info)
        ]
        record |= {"table": program.table, "code": without_cells(program.code, "\n".join(known))}
    return record


def _as_typed(turn: Answer) -> str:
    """A question built with the controls is our wording, which quotes cells."""
    return turn.question if turn.is_typed else ""
