"""One run of a Program, with what it gave back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from core.evidence.code.captions import captions
from core.evidence.code.flow import Flow
from core.evidence.facts.datum import Datum
from core.evidence.facts.outputs import Named, Output
from core.evidence.grid import Grid
from core.evidence.slots import Sentence
from core.evidence.tags import Lexicon, Tags, united
from core.store.table import Table
from schemas.answer import Origin
from schemas.message import SheetproofError, msg
from schemas.program import Program, Result

MOST_FACTS = 1200  # cells of one output; a model is shown fewer
MOST_CONSTANTS = 200


class FalseResultError(SheetproofError):
    """The code ran, but its result does not come from the data that the question is about."""

    def __init__(self, reasons: list[str]) -> None:
        super().__init__(
            msg(
                "The calculation did not use your data the way the question asks, "
                "so its result is not shown. Try asking in other words."
            )
        )
        self.reasons = reasons


@dataclass(frozen=True, eq=False)
class Run:
    name: str  # "r1"
    program: Program
    result: Result
    table: Table
    lexicon: Lexicon  # of the tables that the code reads
    flows: Mapping[str, Flow]  # by variable
    slots: dict[str, Grid]
    filled: Sentence | None = None
    understood: Sentence | None = None

    @property
    def sentence(self) -> str | None:
        return self.filled.text if self.filled else None

    @cached_property
    def direct(self) -> Grid:
        return Grid(self.result.cells)

    @cached_property
    def shown(self) -> Grid:
        return Grid(self.result.detail) if self.result.detail else self.direct

    @cached_property
    def origin(self) -> Origin:
        info = self.table.info
        return Origin(file_digest=info.file_digest, sheet=info.sheet, run=self.name)

    @cached_property
    def outputs(self) -> dict[str, Output]:
        grids = {**self.slots, "result": self.direct}
        grids |= {"detail": self.shown} if self.result.detail else {}
        return {
            name: Output(
                name,
                Grid(grid.cells, MOST_FACTS),
                self.flows.get(name, Flow()),
                self.program,
                self.origin,
                self.lexicon,
                self.result,
            )
            for name, grid in grids.items()
        }

    @cached_property
    def flow(self) -> Flow:
        """All that reached any output."""
        return Flow().given(*(output.flow for output in self.outputs.values()))

    @cached_property
    def cells(self) -> dict[tuple[str, int, int], list[Datum]]:
        """A lone figure that was picked from a shown table has the labels of its row there."""
        cells = {
            (name, *place): data
            for name, output in self.outputs.items()
            for place, data in output.cells.items()
        }
        labelled = [datum for data in cells.values() for datum in data if datum.labels]
        for place, data in cells.items():
            if len(data) == 1 and not data[0].labels and self.outputs[place[0]].grid.is_scalar:
                cells[place] = _with_twins(data[0], labelled)
        return cells

    @cached_property
    def named(self) -> list[Named]:
        return [named for output in self.outputs.values() for named in output.named if named.tags]

    @cached_property
    def given(self) -> Tags:
        """The values and periods in the outputs."""
        return united(named.tags for named in self.named)

    @cached_property
    def captions(self) -> set[str]:
        return captions(self.program.code)

    @cached_property
    def constants(self) -> Tags:
        """The values and periods that the code selects by."""
        texts = sorted(self.flow.texts - self.lexicon.columns.keys() - self.captions, key=len)[
            :MOST_CONSTANTS
        ]
        return united(self.lexicon.tags_of(text[:200]) for text in texts)


def _with_twins(datum: Datum, labelled: list[Datum]) -> list[Datum]:
    twins = [each for each in labelled if each.value == datum.value and datum.flow.picked]
    return [
        replace(
            datum,
            labels=twin.labels,
            tags={**twin.tags, **datum.tags},
            column=twin.column,
            series=twin.series,
        )
        for twin in twins
    ] or [datum]
