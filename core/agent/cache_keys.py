"""When two askings are the same question, and when code written for one suits the other."""

import hashlib
import re
import unicodedata

from core.agent.code_reading import compared_values, texts_in, uses_name
from core.agent.task import Task
from core.agent.taught import explained
from core.agent.vocabulary import FOLLOW_UP, says, word_pieces
from core.language.numbers import find_numbers
from core.language.periods import find_periods
from core.language.values import value_index
from core.meaning.lines import lines_of
from core.store.table import Table
from schemas.program import Program

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
BY_POSITION = re.compile(r"(?:\bdf|\btables\[[^\]]+\])\.(?:i?loc|i?at)\[\s*\[?-?\d")
TURNS_REFERRED_TO = 3


def question_keys(task: Task) -> list[str]:
    """The question in this chat, and then in any chat if it stands alone."""
    question, resolved = task.question.text, _resolved(task)
    turns = [turn for turn in task.question.history if turn.status != "failed"]
    if not FOLLOW_UP.search(question):  # asked again, it means what it meant
        while turns and _plain(turns[-1].question) == _plain(question):
            turns.pop()
    referred = [
        (turn.question, turn.program and turn.program.code, turn.values[:20])
        for turn in turns[-TURNS_REFERRED_TO:]
    ]
    chats = [referred, []] if referred and _stands_alone(task) else [referred]
    return [_digest([resolved, chat]) for chat in chats]


def data_key(task: Task) -> str:
    digests = [(name, table.info.digest) for name, table in task.catalog.tables.items()]
    return _digest([task.runner.today, task.catalog.focus, digests])


def layout_key(task: Task) -> str:
    return _digest(
        [task.catalog.focus, [(name, _shape(t)) for name, t in task.catalog.tables.items()]]
    )


def reaches_other_tables(program: Program, task: Task) -> bool:
    return program.table != task.catalog.focus or uses_name(program.code, "tables")


def is_portable(program: Program, task: Task) -> bool:
    """False if the code holds a year, a value, a figure or a position read off this data."""
    question, table = task.question.text, task.catalog.tables[program.table]
    written = " ".join([program.code, program.answer or "", program.understood_as or ""])
    if any(year not in question for year in YEAR.findall(written)):
        return False
    texts = texts_in(program.code)
    periods = find_periods(question, task.runner.today)
    if periods and not any(c.is_date and c.name in texts for c in table.info.columns):
        return False  # the period was this file, this column or this row
    known = {0, *(n for number in find_numbers(question) for n in (number.value, number.fraction))}
    known |= {n for p in periods for n in (*p.first, *p.last, *p.months) if n}
    figures = {value for value in compared_values(program.code) if isinstance(value, int | float)}
    if figures - known or BY_POSITION.search(program.code):
        return False
    named = {m.value for found in task.mentions.values.values() for m in found}
    used = [table, *(other for name, other in task.catalog.tables.items() if name in texts)]
    said = "\n".join([*texts, program.answer or ""])
    return not any(
        mention.value not in named and (mention.value in texts or len(mention.value) > 1)
        for each in used
        for mention in value_index(each).find(said)
    )


def _resolved(task: Task) -> object:
    """The table's name is no part of it, so next month's file hits. What the question says is."""
    question = task.question.text
    focus = task.catalog.tables[task.catalog.focus]
    taught = [explained(each) for each in task.taught]
    lines = lines_of(task.catalog.meaning(focus.name))
    corrected = [str(line) for line in lines if line.item.basis == "confirmed"]
    label = f"{focus.name} {focus.info.title or ''}".casefold()
    return (
        _plain(question),
        _shape(focus),
        [piece for piece in word_pieces(question) if piece in label],
        [
            (n, n == focus.name)
            for n, t in task.catalog.tables.items()
            if says(question, t.info.file)
        ],
        [word for word in re.findall(r"[a-z]+|\d+", label) if says(question, word)],
        [(period.first, period.last) for period in find_periods(question, task.runner.today)],
        [(mention.column, mention.value) for mention in task.mentions.values[focus.name]],
        [*taught, *corrected],
    )


def _shape(table: Table) -> object:
    columns = [(c.name, c.kind, c.unit, c.percent) for c in table.info.columns]
    return columns, table.info.unit, table.info.header_rows


def _stands_alone(task: Task) -> bool:
    """Long enough, and specific enough, to mean the same in any chat."""
    question = task.question.text
    words = len(re.findall(r"[a-zA-Z]+", question)) + len(re.findall("[一-鿿]", question)) / 2
    names_something = bool(task.mentions.named(task.catalog.focus))
    return words >= 4 and names_something and not FOLLOW_UP.search(question)


def _plain(question: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", question).casefold().split()).rstrip("?。.! ")


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
