"""The first two messages. They hold all that most questions need, so one call is enough.

Nothing in them varies but the data, the chat and today's date.
"""

from collections.abc import Sequence

from core.agent.description import describe_table, plain_cell, rows_holding, table_line
from core.agent.history import history_lines
from core.agent.job_recipes import job_lines
from core.agent.mentions import near_values
from core.agent.planner import Part
from core.agent.prompting import as_data, clip, fitting, prompt, quoted
from core.agent.recipes import recipes_for
from core.agent.replies import Chat
from core.agent.task import Task
from core.agent.taught import taught_lines
from core.agent.vocabulary import says
from core.store.table import Table

ROOM = 9000  # characters for the table in focus; every other section gets a share of this
TIGHT_ROOM = 1500  # once the model's context has proved too small
TABLES_IN_FULL = 4
MAX_LOOKED_UP = 4
LANGUAGES = {"en": "English", "zh": "Chinese"}


def first_messages(
    task: Task, parts: list[Part], readings: Sequence[str], room: int = ROOM
) -> Chat:
    privacy = task.privacy
    rules = [prompt("system"), *map(str, recipes_for(task.question.text, len(task.catalog.tables)))]
    if not task.shows_results:
        rules.append(prompt("briefing#strict" if privacy.strict else "briefing#hidden"))
    focus = task.catalog.tables[task.catalog.focus]
    # A job is the whole reply, so it cannot be one part of a request.
    is_simple = sum(not part.is_export for part in parts) <= 1
    jobs = fitting(job_lines(task), room * 2 // 3) if is_simple and room > TIGHT_ROOM else []
    hints = [quoted(clip(each, 300)) for each in readings] if task.shows_results else []
    rules += [prompt("briefing#jobs")] * bool(jobs) + [prompt("briefing#readings")] * bool(hints)
    sections = {
        "In focus as `df`": _described(task, focus, room),
        "Other tables": _other_tables(task, room * 2 // 3),
        "Values in the question": fitting(_value_lines(task), room // 6),
        "Rows that hold them": fitting(_holding_lines(task, focus), room // 6),
        "Words the person has taught": fitting(taught_lines(task), room // 9),
        "Earlier turns, oldest first": history_lines(task, room * 2 // 3),
        "Jobs for `run_job`": jobs,
        "Readings that a simple parser was unsure of": fitting(hints, room // 6),
    }
    said = [f"{title}:\n{as_data(lines)}" for title, lines in sections.items() if lines]
    if len(parts) > 1:
        said.append(prompt("briefing#parts", parts="\n".join(map(str, parts))))
    said.append(f"Today is {task.runner.today}. Reply in {LANGUAGES[task.question.language]}.")
    said.append(f"Question: {task.question.text}")
    return [
        {"role": "system", "content": "\n\n".join(rules)},
        {"role": "user", "content": "\n\n".join(said)},
    ]


def _described(task: Task, table: Table, room: int) -> list[str]:
    meaning, named = task.catalog.meaning(table.name), task.mentions.named(table.name)
    return describe_table(table, meaning, task.privacy, named, room)


def _other_tables(task: Task, room: int) -> list[str]:
    earlier = {turn.program.table for turn in task.question.history[-2:] if turn.program}
    stacked = set(task.catalog.tables[task.catalog.focus].info.stacked_from)

    def relevance(table: Table) -> tuple[bool, bool, int]:
        is_named = says(task.question.text, table.info.sheet or table.name.rpartition(".")[0])
        named = len(task.mentions.named(table.name))
        return is_named or table.name in earlier, table.name not in stacked, named

    others = [table for table in task.catalog.tables.values() if table.name != task.catalog.focus]
    others.sort(key=relevance, reverse=True)
    first = [table for table in others[:TABLES_IN_FULL] if any(relevance(table)[:2])]
    if len(others) > TABLES_IN_FULL:  # among many, the room goes to those that are named
        first = [table for table in first if relevance(table)[0]] or first
    rest = others[len(first) :]
    each = room * (2 if rest else 3) // 3 // max(1, len(first))
    lines = [line for table in first for line in _described(task, table, each)]
    brief = fitting([table_line(table, task.privacy) for table in rest], room - len("".join(lines)))
    if left_out := len(rest) - len(brief):
        brief.append(prompt("briefing#more_tables", count=left_out))
    return lines + brief


def _value_lines(task: Task) -> list[str]:
    privacy = task.privacy
    lines = []
    for name in sorted(task.mentions.values, key=lambda name: name != task.catalog.focus):
        where = "" if name == task.catalog.focus else f" of {quoted(name)}"
        for mention in task.mentions.values[name]:
            if not privacy.hides(mention.column):
                # In strict mode, only the question's own words go back.
                value = (
                    task.question.text[slice(*mention.span)] if privacy.strict else mention.value
                )
                lines.append(f"{quoted(value)} is in column {quoted(mention.column)}{where}")
    if not privacy.strict:
        focus = task.catalog.tables[task.catalog.focus]
        columns = [column.name for column in privacy.columns(focus.info)]
        lines += [
            f"Perhaps related: {quoted(plain_cell(value))} in column {quoted(column)}"
            for column, value in near_values(task.question.text, focus, columns, task.mentions)
        ]
    return list(dict.fromkeys(lines))


def _holding_lines(task: Task, focus: Table) -> list[str]:
    privacy = task.privacy
    found = [] if privacy.strict else task.mentions.values[focus.name]
    shown = [mention for mention in found if not privacy.hides(mention.column)][:MAX_LOOKED_UP]
    rows = (row for each in shown for row in rows_holding(focus, privacy, each.column, each.value))
    return list(dict.fromkeys(rows))
