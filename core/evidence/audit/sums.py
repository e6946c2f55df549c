"""A model's code held against the Meaning: sums of what does not simply add up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from core.evidence.code.flow import Aggregation
from core.evidence.run import Run
from core.meaning import Catalog
from core.meaning.infer.cells import Cells
from core.store.table import Table
from schemas.meaning import Meaning, Measure, Status
from schemas.message import Message, msg

# With one of these the code may have kept one row for each parent, or the latest.
PICKING = {
    *(
        "drop_duplicates",
        "duplicated",
        "first",
        "last",
        "head",
        "tail",
        "nth",
        "unique",
        "cumcount",
    ),
    *("idxmax", "idxmin", "max", "min", "nlargest", "rank", "diff"),
}


@dataclass(frozen=True)
class Misuse:
    column: str
    reason: str  # for the model. It quotes headers, and no cell
    is_sure: bool  # if not, it rests on a guess that the model may know better than

    @property
    def note(self) -> Message:
        return msg(
            "“{column}” was added up as it stands, which may not suit it.", column=self.column
        )


def misuses(run: Run, catalog: Catalog) -> list[Misuse]:
    if run.program.subject != "data":
        return []
    tables = run.lexicon.tables
    uses = (_Use(run, table, catalog.meaning(table.name)) for table in tables)
    return list(dict.fromkeys(misuse for use in uses for misuse in use.faults()))


@dataclass(frozen=True)
class _Use:
    """What a run did with one table."""

    run: Run
    table: Table
    meaning: Meaning

    def faults(self) -> Iterator[Misuse]:
        for each in sorted(self.run.flow.aggregations, key=lambda each: sorted(each.columns)):
            own = [name for name in sorted(each.columns) if self._is_own(name)]
            measures = list(filter(None, map(self.meaning.measure, own)))
            if each.statistic in ("sum", "mean") and measures:
                yield from self._of_adding(each, measures)
            if each.statistic not in ("count", "distinct"):
                yield from self._of_mixing(each, measures)
        for status in self.meaning.statuses:
            if status.left_out and self._counts_void_rows(status):
                reason = f"The person leaves out void rows, but “{status.column}” is never read."
                yield Misuse(status.column, reason, True)

    def _of_adding(self, each: Aggregation, measures: list[Measure]) -> Iterator[Misuse]:
        if each.combined:  # price times quantity adds up, and so does closing less opening
            is_of_parent = all(measure.adds == "once" for measure in measures)
            measures = measures if is_of_parent else []
        for measure in measures:
            if reason := self._why_not(each, measure):
                yield Misuse(measure.column, reason, measure.basis != "guessed")

    def _why_not(self, each: Aggregation, measure: Measure) -> str | None:
        name, per = f"“{measure.column}”", ", ".join(f"“{key}”" for key in measure.per)
        is_fine = measure.adds == "freely" or (each.statistic == "mean" and measure.adds != "once")
        if is_fine or self._cells.rows < 2:
            return None
        if measure.adds == "never":
            instead = "divide the totals of its parts" if measure.ratio else "average or list it"
            return f"{name} does not add up: {instead}."
        if each.calls & PICKING or (each.statistic == "mean" and each.alike_in >= {*measure.per}):
            return None
        if measure.adds == "once" and not self._cells.is_unique(*measure.per):
            return f"{name} repeats on the rows of each {per}: keep one row for each first."
        if measure.adds != "latest" or self._is_one_moment(each, measure):
            return None
        which = "first" if measure.opening else "latest"
        kept = f"the {which} row{f' of each {per}' * bool(per)}"
        kept = kept if measure.running else f"the rows of the {which} date"
        return f"{name} holds at a point in time: keep only {kept}."

    def _is_one_moment(self, each: Aggregation, measure: Measure) -> bool:
        """No figure has two rows of one series in it."""
        keys = self._keys(each)
        if measure.running or not measure.date:
            return self._cells.is_unique(*dict.fromkeys([*keys, *measure.per]))
        return self._cells.groups(*keys).determines(self._cells.groups(measure.date))

    def _of_mixing(self, each: Aggregation, measures: list[Measure]) -> Iterator[Misuse]:
        converts = each.combined and any(
            m.adds == "never" and not m.unit_column and not m.money for m in measures
        )
        scenario = self.meaning.scenario
        for measure in measures:
            name, sign = measure.column, measure.sign if each.statistic == "sum" else None
            if not converts and self._mixes(each, measure.unit_column):
                reason = f"“{name}” is in different units: keep “{measure.unit_column}” apart."
                yield Misuse(name, reason, True)
            if sign and self._mixes(each, sign.column):
                reason = f"“{name}” has no sign: net it, or keep “{sign.column}” apart."
                yield Misuse(name, reason, measure.basis != "guessed")
            if each.statistic in ("sum", "mean") and self._mixes(each, scenario.column):
                reason = f"“{scenario.column}” names versions of the same figures: keep them apart."
                yield Misuse(name, reason, scenario.basis != "guessed")

    def _mixes(self, each: Aggregation, column: str | None) -> bool:
        if column is None or self._reads(column):
            return False
        return not self._cells.groups(*self._keys(each)).determines(self._cells.groups(column))

    def _keys(self, each: Aggregation) -> list[str]:
        return sorted(each.alike_in.intersection(self.table.arrow.column_names))

    def _reads(self, column: str) -> bool:
        return column in self.run.flow.texts or column in self.run.flow.calls

    def _counts_void_rows(self, status: Status) -> bool:
        """A look at one row, or a list, adds nothing up."""
        if self._reads(status.column) or not self.run.flow.aggregations:
            return False
        return not set(status.void).isdisjoint(self._cells.values(status.column))

    def _is_own(self, column: str) -> bool:
        """A name that two tables have may be the other's."""
        holders = [table for table in self.run.lexicon.tables if column in table.arrow.column_names]
        return holders == [self.table]

    @cached_property
    def _cells(self) -> Cells:
        """Of the rows that the code says it used."""
        result, arrow = self.run.result, self.table.arrow
        rows = result.rows if result.rows_table == self.table.name else None
        return Cells(arrow if rows is None or len(rows) == len(arrow) else arrow.take(rows))
