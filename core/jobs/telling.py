"""What the jobs' sentences have in common."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from core.jobs.pieces import TOTALS
from core.meaning import Catalog
from core.plan.checks.extras import VOID
from core.plan.outcome import Outcome, Part, Teller
from core.plan.words import Naming, condition, name, phrases
from core.plan.words.citing import cell_words, cite_exact, cite_rounded
from core.plan.words.phrases import Phrase
from core.plan.words.statistics import plain
from core.plan.words.steps import extreme
from core.present.numbers import is_number
from schemas.expression import Expression, Named
from schemas.kinds import Cell
from schemas.message import Message, msg

MOST_NAMED = 5


@dataclass(frozen=True)
class Figures:
    """One table of an outcome, whose cells are found by their expression."""

    outcome: Outcome
    part: Part

    @classmethod
    def of(cls, outcome: Outcome, extra: str | None = None) -> "Figures":
        return cls(outcome, outcome.parts[extra] if extra else outcome.shown)

    @property
    def rows(self) -> range:
        return range(self.part.total_rows)

    def value(self, expression: Expression, row: int = 0) -> Cell:
        return self.part.value(row, self._column(expression))

    def number(self, expression: Expression, row: int = 0) -> float:
        """An empty cell is 0."""
        value = self.value(expression, row)
        return value if is_number(value) else 0

    def count(self, expression: Expression, row: int = 0) -> int:
        return int(self.number(expression, row))

    def cite(self, expression: Expression, row: int = 0, signed: bool = True) -> str:
        """Amounts are exact, since they are held against the books."""
        column = self._column(expression)
        field = self.part.fields[column]
        cite = cite_rounded if field.percent else cite_exact
        return cite(self.outcome, self.part, row, column, signed)

    def about(self, expression: Expression, row: int = 0, signed: bool = True) -> str:
        """Rounded, for a figure that only sets the scene."""
        return cite_rounded(self.outcome, self.part, row, self._column(expression), signed)

    def noun(self, expression: Expression) -> Phrase:
        """What a figure is called within a sentence."""
        outcome = self.outcome
        return plain(
            Naming(outcome.catalog, outcome.asked.table, True, outcome.language), expression
        )

    def cite_rows(self) -> str:
        return self.outcome.cite_count(self.part)

    def label(self, row: int) -> str:
        labels = range(max(1, self.part.cells.labels))
        part, language = self.part, self.outcome.language
        return " · ".join(cell_words(part.value(row, n), part.fields[n], language) for n in labels)

    def named(self, rows: Sequence[int], figure: Expression | None = None) -> Phrase:
        """The first few of these rows, each with its figure."""
        return phrases.listed(
            [
                msg("{label} ({figure})", label=self.label(row), figure=self.about(figure, row))
                if figure
                else self.label(row)
                for row in rows[:MOST_NAMED]
            ]
            + [msg("others")] * (len(rows) > MOST_NAMED)
        )

    def largest(self, figure: Expression) -> Phrase:
        """The first three by that figure."""
        return self.named(self.in_order(figure)[:3], figure)

    def in_order(self, figure: Expression, lowest: bool = False) -> list[int]:
        rows = [row for row in range(len(self.part.rows)) if self.value(figure, row) is not None]
        return sorted(rows, key=lambda row: self.number(figure, row), reverse=not lowest)

    def _column(self, expression: Expression) -> int:
        column = self.part.column(expression)
        assert column is not None, expression
        return column


def teller(sentences: Callable[[Outcome], Iterable[Message]], counts: bool = False) -> Teller:
    """Where a job `counts`, finding nothing is an answer too."""

    def told(outcome: Outcome) -> str:
        said: Iterable[Message] = sentences(outcome)
        totals, apart = outcome.parts.get(TOTALS), outcome.checked.apart
        if apart and (totals is None or totals.cells.labels):  # currencies have no one total
            columns = name(apart[0])
            said = [
                msg("The table keeps each {columns} apart, as they do not add up.", columns=columns)
            ]
        elif not (outcome.used_rows or counts):
            said = [msg("No row matched.")]
        return phrases.sentences([*said, *_void_rows(outcome)], outcome.language)

    return told


def _void_rows(outcome: Outcome) -> Iterator[Message]:
    kept, void = outcome.checked.void, outcome.parts.get(VOID)
    if kept and void and any(row[-1] for row in void.rows):
        yield msg("Rows marked {values} are included.", values=phrases.either(map(str, kept.void)))
    for status in outcome.checked.left_out:
        yield msg(
            "Rows marked {values} are left out.", values=phrases.either(map(str, status.void))
        )


def restated(
    what: Phrase,
    table: str,
    catalog: Catalog,
    by: Sequence[Phrase] = (),
    where: Expression | None = None,
    when: Phrase | None = None,
) -> Message:
    what = msg("{figures} by {keys}", figures=what, keys=phrases.listed(by)) if by else what
    met = msg("only where {test}", test=condition(where, catalog, table)) if where else None
    whole = phrases.clauses([what, when, met])
    return whole if isinstance(whole, Message) else msg("{word}", word=whole)


def ranking(shown: Figures, figure: Expression, label: Phrase, lowest: bool = False) -> Message:
    rows, best = (
        shown.in_order(figure, lowest),
        extreme(shown.noun(Named(label, figure)), not lowest),
    )
    if not rows:
        return msg("no row matched for {side}", side=label)
    first = [row for row in rows if shown.number(figure, row) == shown.number(figure, rows[0])]
    names, value = shown.named(first), shown.about(figure, rows[0])
    if first[1:]:
        tie = msg("{names} tie for the {extreme}", names=names, extreme=best)
        return msg("{said}, at {value} each", said=tie, value=value)
    lead = msg("{name} has the {extreme}", name=names, extreme=best)
    lead = msg("{said}, at {value}", said=lead, value=value)
    then = msg("followed by {names}", names=shown.named(rows[1:3], figure))
    return msg("{clause}, {next}", clause=lead, next=then) if rows[1:] else lead
