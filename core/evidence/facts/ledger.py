"""Everything that a reply may rest on: the runs so far, and what the tools observed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from core.evidence.code.flow import Flow
from core.evidence.facts.coverage import uses_period, uses_value
from core.evidence.facts.datum import Datum
from core.evidence.run import Run
from core.evidence.tags import Lexicon, Mention, Tags, united
from core.evidence.words import plain_name, says, unit_size, words
from core.language.numbers import NumberMention, find_numbers
from core.language.spans import fold
from core.meaning import Catalog
from core.present.numbers import is_number
from core.store.table import Table
from schemas.answer import Fact, Origin

COUNT = Flow(form="count")


@dataclass(frozen=True, eq=False)
class Ledger:
    question: str
    today: date
    catalog: Catalog
    runs: Sequence[Run]
    observed: Sequence[Fact]
    _concerning: dict[Mention, bool] = field(default_factory=dict)

    @cached_property
    def lexicon(self) -> Lexicon:
        if len(self.runs) == 1:
            return self.runs[0].lexicon
        tables = [table for run in self.runs for table in run.lexicon.tables]
        focus = self.catalog.tables[self.catalog.focus]
        return Lexicon(list(dict.fromkeys(tables or [focus])), self.today)

    @cached_property
    def figures(self) -> list[Datum]:
        """What the code computed, the latest first."""
        return [d for run in reversed(self.runs) for data in run.cells.values() for d in data]

    @cached_property
    def sizes(self) -> list[Datum]:
        lengths = [
            d for run in self.runs for output in run.outputs.values() for d in output.lengths
        ]
        used = [
            Datum(len(rows), f"rows:{run.name}", _narrowed(run), "length", origin=run.origin)
            for run in self.runs
            if (rows := run.result.rows) is not None
        ]
        return [*lengths, *used, *(d for table in self.lexicon.tables for d in _size_of(table))]

    @cached_property
    def data(self) -> list[Datum]:
        observed = [
            Datum(fact.value, fact.key, COUNT, name=plain_name(fact.column or ""), observed=fact)
            for fact in self.observed
            if is_number(fact.value)
        ]
        return [*self.figures, *observed, *self.sizes]

    @cached_property
    def series(self) -> dict[object, list[Datum]]:
        grouped = defaultdict(list)
        for datum in self.figures:
            if datum.role == "cell":
                grouped[datum.series].append(datum)
        return grouped

    @cached_property
    def totals(self) -> dict[str, list[float]]:
        """For each dimension, what the series that run over it add up to."""
        totals = defaultdict(list)
        for members in self.series.values():
            values = {datum.labels: datum.value for datum in members}.values()
            for dimension in members[0].tags if sum(map(bool, values)) > 1 else ():
                totals[dimension].append(sum(values))
        return totals

    @cached_property
    def rows(self) -> dict[object, list[Datum]]:
        """The figures that have the same labels, by `row_of`."""
        grouped = defaultdict(list)
        for datum in self.figures:
            if datum.role == "cell":
                grouped[row_of(datum)].append(datum)
        return grouped

    @cached_property
    def given(self) -> Tags:
        return united(run.given for run in self.runs)

    @cached_property
    def constants(self) -> set[float]:
        """The numbers in the code: its thresholds, bands and limits."""
        numbers = {abs(number) for run in self.runs for number in run.flow.numbers}
        texts = {text for run in self.runs for text in run.flow.texts if len(text) < 80}
        spelt = [n for text in texts if any(map(str.isdigit, text)) for n in find_numbers(text)]
        return numbers | {abs(number.value) for number in spelt}

    @cached_property
    def asked(self) -> list[NumberMention]:
        return find_numbers(self.question)

    @cached_property
    def headings(self) -> list[str]:
        """The names of columns, tables and files, whose words and numbers claim nothing."""
        tables = [table.info for table in self.catalog.tables.values()]
        names = [name for info in tables for name in (info.name, info.file, info.sheet) if name]
        exports = [label for fact in self.observed for label in fact.labels]
        return [*self.lexicon.columns, *names, *exports]

    @cached_property
    def flag(self) -> bool | None:
        """The one yes or no that the code worked out beside its figures."""
        if not self.runs:
            return None
        rows, parts = self.runs[-1].direct.rows, self.runs[-1].outputs["result"].flow.parts
        flags = [cell for row in rows for cell in row if isinstance(cell, bool)]
        tested = any(part.form == "flag" for part in parts.values())
        return flags[0] if len(flags) == 1 and tested else None

    @cached_property
    def is_timed(self) -> bool:
        """Whether all that is measured is time taken, so that the fastest is the lowest."""
        measured = [d for d in self.figures if d.role == "cell" and d.flow.form != "count"]
        timed = (
            d.flow.form != "fraction" and not d.flow.signed and unit_size(d.described)
            for d in measured
        )
        return bool(measured) and all(timed)

    @cached_property
    def is_gain(self) -> bool:
        """Whether all that is measured is earned, so that the best is the highest."""
        cells = [datum for datum in self.figures if datum.role == "cell"]
        earned = (
            len(d.flow.columns) == 1 and says(d.described, "measure.revenue", "measure.profit")
            for d in cells
        )
        spent = (says(d.described, "figure.spending", "rank.negative") for d in cells)
        return bool(cells) and all(earned) and not any(spent)

    @cached_property
    def checks_a_guess(self) -> bool:
        return self.flag is False or says(fold(self.question), "question.confirming")

    def is_a_guess(self, datum: Datum) -> bool:
        """The question's own figure, which the code hands back beside the real one."""
        is_typed = datum.flow.typed and not datum.flow.from_data
        return bool(is_typed) and self.checks_a_guess and datum.value not in (0, 1)

    def has_premise(self, said: str) -> bool:
        """Whether the words speak of a target or a budget that is no column of the data."""
        names = " ".join(map(plain_name, self.lexicon.columns))
        return any(word not in names for word in words("figure.premise").findall(said))

    def concerns(self, mention: Mention) -> bool:
        """Whether any run has to do with the value or period."""
        if mention not in self._concerning:
            self._concerning[mention] = any(
                uses_period(run, mention.period)
                if mention.period
                else uses_value(run, mention.tags)
                for run in self.runs
            )
        return self._concerning[mention]


def row_of(datum: Datum) -> object:
    return frozenset(datum.tags.items())


def _narrowed(run: Run) -> Flow:
    rows = run.flows.get("rows", Flow())
    return COUNT.given(rows, run.flow).but(scope=rows.scope)


def _size_of(table: Table) -> list[Datum]:
    info, source = table.info, f"dataset:{table.name}"
    origin = Origin(file_digest=info.file_digest, sheet=info.sheet)
    return [
        Datum(info.rows, source, COUNT, "rows", column="rows", origin=origin),
        Datum(len(info.columns), source, COUNT, "columns", column="columns", origin=origin),
    ]
