"""An answer's evidence in words, as the page, the deck and the workbook all state it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.exports.cited import hidden_in
from core.exports.outgoing import Outgoing
from core.exports.source_rows import SourceRows
from core.present.decimals import settled
from core.present.numbers import is_number
from core.present.translations import translate
from core.workspace import Workspace
from schemas.answer import Answer, Place, Source
from schemas.kinds import Cell
from schemas.message import Language, Message, counted, msg


@dataclass(frozen=True)
class Line:
    item: str
    detail: str
    value: Cell = None
    fact: str = ""
    place: Place | None = None

    @property
    def in_full(self) -> str:
        """With the exact figure, which the sentence may have rounded."""
        value = settled(self.value) if isinstance(self.value, float) else self.value
        is_said = not is_number(value) or self.detail.replace(",", "").startswith(f"{value:.15g} ")
        return self.detail if is_said else f"{self.detail} = {value:,.15g}"


def evidence_columns(language: Language) -> list[str]:
    names = [msg("Item"), msg("Detail"), msg("Exact value"), msg("Fact")]
    return [translate(name, language) for name in names]


def evidence_lines(answer: Answer, language: Language) -> list[Line]:
    def line(item: Message, detail: Message | str, value: Cell = None, fact: str = "") -> Line:
        said = translate(detail, language) if isinstance(detail, Message) else detail
        return Line(translate(item, language), said, value, fact)

    facts = {fact.key: fact for fact in answer.facts}
    lines = [line(msg("Understood as"), answer.understood_as)] if answer.understood_as else []
    for claim in {(claim.text, claim.fact): claim for claim in answer.claims}.values():
        fact = facts[claim.fact]
        named = " · ".join(filter(None, [*fact.labels, fact.column, fact.formula]))
        told = f"{claim.text} ({named})" if named else claim.text
        lines.append(replace(line(msg("Figure"), told, fact.value, fact.key), place=fact.place))
    for source in answer.sources:
        lines.append(line(msg("Source"), describe(source), fact=source.digest))
        if source.columns:
            lines.append(line(msg("Columns used"), ", ".join(source.columns)))
        if source.fixes:
            steps = counted("{count} cleaning step", "{count} cleaning steps", source.fixes)
            lines.append(line(msg("Cleaned by"), steps))
    computed = answer.asked_at.astimezone().strftime("%Y-%m-%d %H:%M %z")
    return [*lines, line(msg("Computed at"), computed)]


def describe(source: Source) -> Message:
    if source.used_rows is None:
        return counted(
            "{table}, which has {count} row",
            "{table}, which has {count} rows",
            source.total_rows,
            table=source.table,
        )
    return msg(
        "{table}: {used} of its {count} rows",
        table=source.table,
        used=source.used_rows,
        count=source.total_rows,
    )


def caveats(workspace: Workspace, answer: Answer) -> list[Message]:
    changed = [msg("The data has changed since this answer.")]
    return changed + answer.notes if workspace.has_changed_since(answer) else answer.notes


def outgoing(workspace: Workspace, answer: Answer, with_hidden: bool = False) -> Outgoing:
    return Outgoing(answer, workspace.tables(), workspace.artifacts, with_hidden)


def may_hide(workspace: Workspace, answers: Iterable[Answer]) -> bool:
    """Whether these answers, or the same questions on another table, could meet hidden cells."""
    tables = workspace.tables()
    return any(map(hidden_in, tables.values())) or any(
        Outgoing(answer, tables, workspace.artifacts).has_hidden for answer in answers
    )


def source_notes(rows: SourceRows) -> list[Message]:
    cut = [first_rows(len(rows.rows), rows.count)] if len(rows.rows) < rows.count else []
    return rows.notes + cut


def computed_on(answers: Iterable[Answer | None]) -> list[Message]:
    """The line under a report's title; none when nothing was computed."""
    tables = dict.fromkeys(s.table for answer in answers if answer for s in answer.sources)
    return [msg("Computed on {tables}", tables=", ".join(tables))] if tables else []


def first_rows(shown: int, count: int) -> Message:
    return msg("Only the first {shown} of {count} rows are here.", shown=shown, count=count)
