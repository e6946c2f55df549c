"""The first two messages. They hold all that most questions need, so one call is enough.

Nothing in them varies but the data, the chat and today's date.
"""

from core.agent.description import describe_table, plain_cell, rows_holding, table_line
from core.agent.desk import Desk
from core.agent.history import history_lines
from core.agent.mentions import near_values
from core.agent.planner import Part
from core.agent.prompting import as_data, clip, fitting, prompt, quoted
from core.agent.recipes import recipes_for
from core.agent.replies import Chat
from core.agent.vocabulary import says
from core.analyst import Glossary
from core.store.table import Table

ROOM = 9000  # characters for the table in focus; every other section gets a share of this
TIGHT_ROOM = 1500  # once the model's context has proved too small
TABLES_IN_FULL = 4
MAX_LOOKED_UP = 4
LANGUAGES = {"en": "English", "zh": "Chinese"}


def first_messages(desk: Desk, parts: list[Part], room: int = ROOM) -> Chat:
    inquiry, privacy = desk.inquiry, desk.privacy
    rules = [prompt("system"), *map(str, recipes_for(inquiry.question, len(inquiry.tables)))]
    if not desk.shows_results:
        rules.append(prompt("briefing#strict" if privacy.strict else "briefing#hidden"))
    focus = inquiry.tables[inquiry.focus]
    sections = {
        "In focus as `df`": describe_table(focus, privacy, desk.mentions.named(focus.name), room),
        "Other tables": _other_tables(desk, room * 2 // 3),
        "Values in the question": fitting(_value_lines(desk), room // 6),
        "Rows that hold them": fitting(_holding_lines(desk, focus), room // 6),
        "Words the person has taught": fitting(_taught_lines(desk, focus), room // 9),
        "Earlier turns, oldest first": history_lines(inquiry, privacy, room * 2 // 3),
    }
    said = [f"{title}:\n{as_data(lines)}" for title, lines in sections.items() if lines]
    if len(parts) > 1:
        said.append(prompt("briefing#parts", parts="\n".join(map(str, parts))))
    said.append(f"Today is {inquiry.today}. Reply in {LANGUAGES[inquiry.language]}.")
    said.append(f"Question: {inquiry.question}")
    return [
        {"role": "system", "content": "\n\n".join(rules)},
        {"role": "user", "content": "\n\n".join(said)},
    ]


def _other_tables(desk: Desk, room: int) -> list[str]:
    inquiry = desk.inquiry
    earlier = {turn.program.table for turn in inquiry.history[-2:] if turn.program}
    stacked = set(inquiry.tables[inquiry.focus].info.stacked_from)

    def relevance(table: Table) -> tuple[bool, bool, int]:
        is_named = says(inquiry.question, table.info.sheet or table.name.rpartition(".")[0])
        named = len(desk.mentions.named(table.name))
        return is_named or table.name in earlier, table.name not in stacked, named

    others = [table for table in inquiry.tables.values() if table.name != inquiry.focus]
    others.sort(key=relevance, reverse=True)
    first = [table for table in others[:TABLES_IN_FULL] if any(relevance(table)[:2])]
    if len(others) > TABLES_IN_FULL:  # among many, the room goes to those that are named
        first = [table for table in first if relevance(table)[0]] or first
    rest = others[len(first) :]
    each = room * (2 if rest else 3) // 3 // max(1, len(first))
    lines = [
        line
        for table in first
        for line in describe_table(table, desk.privacy, desk.mentions.named(table.name), each)
    ]
    brief = fitting([table_line(table, desk.privacy) for table in rest], room - len("".join(lines)))
    if left_out := len(rest) - len(brief):
        brief.append(prompt("briefing#more_tables", count=left_out))
    return lines + brief


def _value_lines(desk: Desk) -> list[str]:
    inquiry, privacy = desk.inquiry, desk.privacy
    lines = []
    for name in sorted(desk.mentions.values, key=lambda name: name != inquiry.focus):
        where = "" if name == inquiry.focus else f" of {quoted(name)}"
        for mention in desk.mentions.values[name]:
            if not privacy.hides(mention.column):
                # In strict mode, only the question's own words go back.
                value = inquiry.question[slice(*mention.span)] if privacy.strict else mention.value
                lines.append(f"{quoted(value)} is in column {quoted(mention.column)}{where}")
    if not privacy.strict:
        focus = inquiry.tables[inquiry.focus]
        columns = [column.name for column in privacy.columns(focus.info)]
        lines += [
            f"Perhaps related: {quoted(plain_cell(value))} in column {quoted(column)}"
            for column, value in near_values(inquiry.question, focus, columns, desk.mentions)
        ]
    return list(dict.fromkeys(lines))


def _holding_lines(desk: Desk, focus: Table) -> list[str]:
    privacy = desk.privacy
    found = [] if privacy.strict else desk.mentions.values[focus.name]
    shown = [mention for mention in found if not privacy.hides(mention.column)][:MAX_LOOKED_UP]
    rows = (row for each in shown for row in rows_holding(focus, privacy, each.column, each.value))
    return list(dict.fromkeys(rows))


def _taught_lines(desk: Desk, focus: Table) -> list[str]:
    glossary = Glossary(desk.inquiry.personal_shelf, focus.info.family)
    lines = [
        (says(desk.inquiry.question, meaning.word), quoted(clip(line, 300)))
        for meaning, line in zip(glossary.all(), glossary.describe(), strict=True)
        if not (desk.privacy.strict and meaning.filters)
        and not desk.privacy.names_hidden(line + meaning.model_dump_json(exclude_defaults=True))
    ]
    return [line for _, line in sorted(lines, key=lambda entry: not entry[0])]
