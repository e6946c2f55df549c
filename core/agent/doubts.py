"""Results that pass the gate and are still likely to be a slip. Each is queried once."""

from core.agent.code_reading import compared_values, filtered_columns, texts_in
from core.agent.prompting import harness, quoted
from core.agent.task import Task
from core.agent.vocabulary import CONTINUES, WIDENS
from core.evidence import Run
from core.evidence.audit.sums import misuses
from core.language.periods import find_periods
from core.language.values import value_index


def doubts_about(run: Run, task: Task) -> dict[str, str]:
    """What to tell the model, by the doubt's name."""
    doubts = {}
    if run.sentence and is_suspiciously_empty(run, task):
        doubts["no rows matched"] = harness("no_rows")
    if dropped := _dropped_filters(run, task):
        doubts["an earlier filter was dropped"] = harness("dropped_filter", columns=quoted(dropped))
    for each in misuses(run, task.catalog):
        if not task.privacy.names_hidden(each.reason):
            doubts[each.reason] = harness("doubtful_sum", reason=quoted(each.reason))
    return doubts


def is_suspiciously_empty(run: Run, task: Task) -> bool:
    """A sentence written blind would report a misspelt value or an absent month as a zero."""
    if run.result.rows is None or len(run.result.rows) or run.program.subject != "data":
        return False
    index = value_index(task.catalog.tables.get(run.result.rows_table or "", run.table))
    return bool(find_periods(task.question.text, task.runner.today)) or any(
        all(mention.value != text for mention in index.find(text))
        for text in compared_values(run.program.code)
        if isinstance(text, str) and text
    )


def _dropped_filters(run: Run, task: Task) -> list[str]:
    """The columns that the turn before filtered on, and that its follow-up never reads."""
    question = task.question.text
    before = next((turn.program for turn in reversed(task.question.history) if turn.program), None)
    if not before or before.table != run.program.table:
        return []
    if not CONTINUES.search(question) or WIDENS.search(question):
        return []
    dropped = filtered_columns(before.code) - texts_in(run.program.code)
    return [c.name for c in task.privacy.columns(run.table.info) if c.name in dropped]
