"""Rows without their duplicates, and rows on a sheet for each group."""

from collections.abc import Iterator
from typing import Annotated, Literal

from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.jobs.pieces import ROWS, columns, only
from core.jobs.roles import different, groupings
from core.jobs.telling import Figures, restated, teller
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.outcome import Outcome
from core.plan.words.phrases import listed
from schemas.expression import Column, Named, Window
from schemas.message import Language, Message, counted, msg
from schemas.plan import Aggregate, Extra, Plan, Sort
from schemas.trees import call

MOST_SHEETS = 200
KEEPS = {"first": msg("The first"), "last": msg("The last")}


class Unique(Parameters, frozen=True):
    """Removes duplicate rows: those alike in `key`, or in every column, and lists what went."""

    key: Annotated[tuple[str, ...], ColumnName(msg("Alike in (all, if none)"))] = ()
    keep: Annotated[Literal["first", "last"], Setting(msg("Keep"), choices=KEEPS)] = "first"
    date: Annotated[str | None, ColumnName(msg("In the order of"), "dates")] = None
    where: Where = None


class Sheets(Parameters, frozen=True):
    """A workbook with one sheet for each value of a column, such as each department."""

    column: Annotated[str, ColumnName(msg("A sheet for each"), "labels")]
    where: Where = None


def make_unique(asked: Unique, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    own = [each.name for each in catalog.tables[asked.table].info.columns]
    key, order = columns(asked.key or own), Column(asked.date) if asked.date else None
    is_first = call("=", Window("position", None, order, key, asked.keep == "last"), 1)
    # Rows that lack the key are not alike for that.
    is_kept = (
        call("or", is_first, call("and", *(call("empty", each) for each in key)))
        if asked.key
        else is_first
    )
    gone = Extra(
        "removed",
        Plan(asked.table, (*only(asked.where), *only(call("not", is_kept)))),
        msg("Removed rows"),
    )
    plan = Plan(asked.table, (*only(asked.where), *only(is_kept)), (gone,), export="xlsx")

    def sentences(outcome: Outcome) -> Iterator[Message]:
        removed = Figures.of(outcome, gone.name)
        yield counted(
            "Removed {removed} duplicate row, which leaves {rows}.",
            "Removed {removed} duplicate rows, which leaves {rows}.",
            len(removed.rows),
            removed=removed.cite_rows(),
            rows=Figures.of(outcome).cite_rows(),
        )

    alike = listed(asked.key) or msg("every column")
    what = msg(
        "{which} of the rows that are alike in {columns}", which=KEEPS[asked.keep], columns=alike
    )
    return Prepared(
        plan,
        teller(sentences),
        restated(what, asked.table, catalog, where=asked.where),
        charted(None),
    )


def propose_sheets(catalog: Catalog) -> list[Sheets]:
    names = groupings(catalog.tables[catalog.focus], catalog.meaning(catalog.focus))
    return [Sheets(table=catalog.focus, column=name) for name in names]


def make_sheets(asked: Sheets, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    table, column = catalog.tables[asked.table], Column(asked.column)
    if different(table, asked.column) > MOST_SHEETS:
        raise PlanError(
            msg(
                "“{column}” would make more than {most} sheets.",
                column=asked.column,
                most=MOST_SHEETS,
            )
        )
    rows, count = only(asked.where), Named(msg("Rows"), ROWS)
    sheets = Extra(
        "sheets", Plan(asked.table, (*rows, Aggregate((count,), (column,)))), msg("Sheets")
    )
    plan = Plan(
        asked.table, (*rows, Sort(column)), (sheets,), export="xlsx", sheets_by=asked.column
    )

    def sentences(outcome: Outcome) -> Iterator[Message]:
        found = Figures.of(outcome, sheets.name)
        yield msg(
            "The workbook has {rows} rows on {sheets} sheets: {names}.",
            rows=Figures.of(outcome).cite_rows(),
            sheets=found.cite_rows(),
            names=found.named(found.rows, count),
        )

    what = msg("a sheet for each {column}", column=asked.column)
    return Prepared(
        plan,
        teller(sentences),
        restated(what, asked.table, catalog, where=asked.where),
        charted(None),
    )


UNIQUE = Job(
    "remove_duplicates",
    msg("Remove duplicates"),
    Unique,
    make_unique,
    lambda catalog: [Unique(table=catalog.focus)],
)
SHEETS = Job("sheets", msg("One sheet for each group"), Sheets, make_sheets, propose_sheets)
