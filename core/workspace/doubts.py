"""An answer that depends on a doubt about its file's reading becomes a question back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from string import Formatter

import pyarrow as pa

from core.evidence.inquiry import Inquiry
from core.present.translations import translate
from core.store.table import Table
from core.workspace.answering import answer_question
from sandbox import RunError
from schemas.answer import Answer, Option
from schemas.message import Language, Message, msg
from schemas.program import Program
from schemas.table import Doubt, Replies, TableInfo

MOST_OPTIONS = 3
TRIED_BYTES = 2 * 1024**2  # larger files take too long to read again just to compare


@dataclass(frozen=True)
class OpenDoubt:
    """One reply settles it for every table of the same kind, such as twelve months."""

    doubt: Doubt
    tables: list[TableInfo]

    def replied(self, reading: str) -> Replies:
        return {table.name: {self.doubt.key: reading} for table in self.tables}


def open_doubts(name: str, tables: Mapping[str, Table]) -> list[OpenDoubt]:
    infos = [table.info for table in tables.values()]
    parts = [tables[part].info for part in tables[name].info.stacked_from or [name]]
    found: dict[tuple[str, tuple[str, ...]], OpenDoubt] = {}
    for part in parts:
        for doubt in part.open_doubts:
            alike = [
                info
                for info in infos
                if info.family == part.family and doubt.key in (d.key for d in info.open_doubts)
            ]
            found.setdefault((doubt.key, tuple(doubt.columns)), OpenDoubt(doubt, alike))
    return list(found.values())


def unless_in_doubt(
    answer: Answer, inquiry: Inquiry, tables_if: Callable[[Replies], Mapping[str, Table]]
) -> Answer:
    """`tables_if` gives the tables as they would be after some replies."""
    program = answer.program if answer.status == "answered" else None
    if answer.status == "failed" or (program and program.subject != "data"):
        return answer
    used = {s.table: s.columns for s in answer.sources} if program else {inquiry.focus: []}
    mattering: dict[tuple[str, str], OpenDoubt] = {}
    for name in (name for name in used if name in inquiry.tables):
        for each in open_doubts(name, inquiry.tables):
            columns = {*used[name], *_named_in(inquiry.question, inquiry.tables[name])}
            if not each.doubt.readings and each.doubt.bears_on(columns):
                return _in_place_of(answer, inquiry, [each])
            if _is_quick_to_try(each, inquiry):
                others = (reading for reading in each.doubt.readings if reading != each.doubt.taken)
                matters = _differ(program, inquiry, map(tables_if, map(each.replied, others)))
            else:
                matters = bool(program and each.doubt.readings and each.doubt.bears_on(columns))
            if matters:
                mattering.setdefault((each.tables[0].family, each.doubt.key), each)
    return _in_place_of(answer, inquiry, [*mattering.values()]) if mattering else answer


def _named_in(question: str, table: Table) -> list[str]:
    """A column left wholly empty may be asked about, and yet play no part in the answer."""
    empty = (name for name in table.arrow.column_names if name.casefold() in question.casefold())
    return [name for name in empty if table.arrow[name].null_count == table.info.rows]


def _is_quick_to_try(each: OpenDoubt, inquiry: Inquiry) -> bool:
    names = {table.file for table in each.tables}
    return sum(file.bytes for file in inquiry.files if file.name in names) <= TRIED_BYTES


def _differ(
    program: Program | None, inquiry: Inquiry, others: Iterable[Mapping[str, Table]]
) -> bool:
    """With no program: whether another reading would let the question be answered at all."""
    for tables in others:
        other = replace(inquiry, tables=tables, progress=lambda step: None)
        if inquiry.tables.keys() - tables.keys():
            return True
        if program is None:
            if inquiry.question and answer_question(other, "builtin", None).status == "answered":
                return True
        elif not _same_figures(program, inquiry, other):
            return True
    return False


def _same_figures(program: Program, first: Inquiry, second: Inquiry) -> bool:
    slots = [name for _, name, _, _ in Formatter().parse(program.answer or "") if name]
    try:
        ours, theirs = first.run(program, slots), second.run(program, slots)
    except RunError:
        return False
    lost_rows = second.table_for(program).info.rows < first.table_for(program).info.rows
    if lost_rows and theirs.rows is not None and not len(theirs.rows):
        return True  # the question is about the very rows that the other reading leaves out
    pairs = [(cells, theirs.slots.get(name)) for name, cells in ours.slots.items()]
    pairs += [(ours.cells, theirs.cells), (ours.shown, theirs.shown)]
    return all(other and _holds(other.table, cells.table) for cells, other in pairs)


def _holds(table: pa.Table, wanted: pa.Table) -> bool:
    """Another reading may add a column."""
    names = wanted.column_names
    return {*names} <= {*table.column_names} and bool(table.select(names).equals(wanted))


def _in_place_of(answer: Answer, inquiry: Inquiry, doubts: Sequence[OpenDoubt]) -> Answer:
    language = inquiry.language
    text = "\n".join(translate(line, language) for each in doubts for line in _lines(each.doubt))
    options = _options(doubts, language)
    if answer.program and not inquiry.question:  # it was built with the controls
        options = [
            option.model_copy(update={"old_plan": answer.program.old_plan}) for option in options
        ]
    return Answer(
        question=answer.question,
        language=language,
        status="needs_clarification" if options else "declined",
        engine=answer.engine,
        text=text,
        options=options,
        model_calls=answer.model_calls,
        seconds=answer.seconds,
    )


def _lines(doubt: Doubt) -> list[Message]:
    rows = (msg("Row {row}: {text}", row=str(row), text=text) for row, text in doubt.rows.items())
    return [doubt.question, *rows]


def _options(doubts: Sequence[OpenDoubt], language: Language) -> list[Option]:
    """Each replies to all the doubts, so that one click gives the answer."""
    ranked = [list(enumerate(each.doubt.readings))[:MOST_OPTIONS] for each in doubts[:8]]
    options = []
    for chosen in sorted(product(*ranked), key=lambda ranks: sum(rank for rank, _ in ranks)):
        replies: Replies = {}
        labels = []
        for each, (_, reading) in zip(doubts, chosen, strict=False):
            labels.append(translate(each.doubt.readings[reading], language))
            for table, reply in each.replied(reading).items():
                replies[table] = replies.get(table, {}) | reply
        options.append(Option(label=" · ".join(labels), replies=replies))
    return options[:MOST_OPTIONS]
