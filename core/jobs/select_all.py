"""Cells that hold several answers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.jobs.pieces import ROWS, By, columns, only
from core.jobs.roles import different, values_of
from core.jobs.telling import Figures, restated, teller
from core.meaning import Catalog
from core.plan.code.script import unused
from core.plan.outcome import Outcome
from core.store.table import Table
from schemas.expression import Column, Figure, Named, Overall
from schemas.message import Language, Message, msg
from schemas.plan import Aggregate, Derive, Plan, Sort, Split
from schemas.trees import call

SEPARATORS = (";", "；", "|", "┋", "、", "\n", ",", "，", "/", "+")
MOST_OPTIONS = 40


class SelectAll(Parameters, frozen=True):
    """For a survey's select-all column: how many people chose each option."""

    column: Annotated[str, ColumnName(msg("Answers"), "labels")]
    by: By = ()
    separator: Annotated[str | None, Setting(msg("Separated by"), is_rare=True)] = None
    where: Where = None


@lru_cache(maxsize=256)
def separator_of(table: Table, column: str) -> str | None:
    """Where a few options recur in many combinations."""
    if table.info.column(column).kind != "text" or different(table, column) > 5000:
        return None
    cells = values_of(table, column)
    for separator in SEPARATORS:
        split = [[piece.strip() for piece in cell.split(separator)] for cell in cells]
        options, firsts = {piece for each in split for piece in each}, {each[0] for each in split}
        recurs = any(piece in firsts for each in split for piece in each[1:])
        if recurs and len(options) <= min(MOST_OPTIONS, len(cells)):
            return separator
    return None


def propose(catalog: Catalog) -> list[SelectAll]:
    table = catalog.tables[catalog.focus]
    names = [each.name for each in table.info.columns if separator_of(table, each.name)]
    return [SelectAll(table=table.name, column=name) for name in names]


def make(asked: SelectAll, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    table, by = catalog.tables[asked.table], columns(asked.by)
    separator = asked.separator or separator_of(table, asked.column) or SEPARATORS[0]
    option = Column(unused("Option", [each.name for each in table.info.columns]))
    answered = Overall(Figure("count", Column(asked.column)), by)
    count, base = Named(msg("How many"), ROWS), Figure("max", answered)
    share, named = Named(msg("Share"), call("share", ROWS, base)), Named(msg("Option"), option)
    steps = (
        *only(asked.where),
        Derive((answered,)),
        Split(asked.column, (separator,), option.name),
        Aggregate((count, share), (*by, named)),
        Sort(count, descending=True),
        *map(Sort, reversed(by)),
    )

    def sentences(outcome: Outcome) -> Iterator[Message]:
        yield msg("Most chosen: {names}.", names=Figures.of(outcome).largest(count))
        yield msg("Shares are of those who answered, so they add up to more than the whole.")

    what = msg("each option in {column}", column=asked.column)
    understood = restated(what, asked.table, catalog, asked.by, asked.where)
    return Prepared(Plan(asked.table, steps), teller(sentences), understood, charted("bar", count))


SELECT_ALL = Job("select_all", msg("Count select-all answers"), SelectAll, make, propose)
