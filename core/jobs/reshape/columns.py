"""One column into several, and several into rows."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from core.evidence.runner import Runner
from core.jobs.attendance import day_columns
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.jobs.pieces import columns, only
from core.jobs.telling import Figures, restated, teller
from core.jobs.timeline import stretch_in
from core.meaning import Catalog
from core.plan.code.script import unused
from core.plan.errors import PlanError
from core.plan.outcome import Outcome
from core.plan.words.phrases import listed, say
from core.store.table import Table
from schemas.expression import Column, Expression, Named
from schemas.message import Language, Message, msg
from schemas.plan import Plan, Select, Split, Step, Unpivot
from schemas.trees import call

SEPARATORS = (";", "；", "|", ",", "，", "、", " - ", "/", "@", "-", "_", ":", "：", " ")
MOST_PIECES = 12
SAMPLE = 2000


class SplitColumn(Parameters, frozen=True):
    """Splits a column of text into several columns, or into a row for each piece."""

    column: Annotated[str, ColumnName(msg("Column"), "labels")]
    separator: Annotated[str | None, Setting(msg("Separated by"))] = None
    into: Annotated[tuple[str, ...], Setting(msg("Names of the new columns"))] = ()
    as_rows: Annotated[bool, Setting(msg("A row for each piece"))] = False
    where: Where = None


class ToRows(Parameters, frozen=True):
    """Unpivots: a row for each of these columns, such as days or months, in each row."""

    # With none, they are found by their headings, so that next month may have others.
    columns: Annotated[tuple[str, ...], ColumnName(msg("Columns to turn into rows"))] = ()
    skip_empty: Annotated[bool, Setting(msg("Leave out empty cells"))] = False
    where: Where = None


def _sample(table: Table, column: str) -> list[str]:
    return [str(cell) for cell in table.arrow[column][:SAMPLE].drop_null().to_pylist()]


def usual_separator(table: Table, column: str) -> str | None:
    cells = _sample(table, column)
    counts = {each: sum(each in cell for cell in cells) for each in SEPARATORS}
    return next((each for each, count in counts.items() if count and 2 * count >= len(cells)), None)


def propose_split(catalog: Catalog) -> list[SplitColumn]:
    table = catalog.tables[catalog.focus]
    texts = [each.name for each in table.info.columns if each.kind == "text"]
    return [SplitColumn(table=table.name, column=c) for c in texts if usual_separator(table, c)]


def make_split(asked: SplitColumn, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    table, column = catalog.tables[asked.table], Column(asked.column)
    if not (separator := asked.separator or usual_separator(table, asked.column)):
        raise PlanError(msg("Nothing separates the parts of “{column}”.", column=asked.column))
    own = [each.name for each in table.info.columns]
    sizes = (
        len(cell.split(separator if separator.strip() else None))
        for cell in _sample(table, asked.column)
    )
    most = min(MOST_PIECES, max(2, *sizes, 2))
    names = asked.into or tuple(
        unused(f"{asked.column} {n + 1}", own) for n in range(1 if asked.as_rows else most)
    )
    steps: tuple[Step, ...] = (Split(asked.column, (separator,), unused(names[0], own)),)
    if not asked.as_rows:
        pieces = [call("part", column, separator, n + 1) for n in range(len(names) - 1)]
        pieces.append(call("rest", column, separator, len(names) - 1))  # nothing is lost
        place = own.index(asked.column) + 1
        steps = (
            Select((*columns(own[:place]), *map(Named, names, pieces), *columns(own[place:]))),
        )
    what = msg("{column} split into {columns}", column=asked.column, columns=listed(names))
    return _file(asked, catalog, (*only(asked.where), *steps), what, asked.where)


def period_columns(table: Table) -> tuple[str, ...]:
    """Its days, or else its months, quarters or years."""
    found = {each.name: s.months for each in table.info.columns if (s := stretch_in(each.name))}
    usual = Counter(found.values()).most_common(1)
    named = tuple(name for name, months in found.items() if months == usual[0][0])
    return day_columns(table) or (named if named[1:] else ())


def propose_rows(catalog: Catalog) -> list[ToRows]:
    return [ToRows(table=catalog.focus)] if period_columns(catalog.tables[catalog.focus]) else []


def make_rows(asked: ToRows, catalog: Catalog, runner: Runner, language: Language) -> Prepared:
    table = catalog.tables[asked.table]
    if not (names := asked.columns or period_columns(table)):
        raise PlanError(msg("Fill in “{setting}” first.", setting=msg("Columns to turn into rows")))
    own = [each.name for each in table.info.columns]
    label = (
        msg("Day")
        if names == day_columns(table)
        else msg("Period")
        if names == period_columns(table)
        else msg("Column")
    )
    heading, cell = (unused(say(each, language), own) for each in (label, msg("Value")))
    filled = call("not", call("empty", Column(cell))) if asked.skip_empty else None
    steps = (*only(asked.where), Unpivot(names, heading, cell), *only(filled))
    what = msg("a row for each column from {first} to {last}", first=names[0], last=names[-1])
    return _file(asked, catalog, steps, what, asked.where)


def _file(
    asked: Parameters,
    catalog: Catalog,
    steps: tuple[Step, ...],
    what: Message,
    where: Expression | None,
) -> Prepared:
    def sentences(outcome: Outcome) -> Iterator[Message]:
        yield msg(
            "The file has {rows} rows, with {what}.",
            rows=Figures.of(outcome).cite_rows(),
            what=what,
        )

    understood = restated(what, asked.table, catalog, where=where)
    return Prepared(
        Plan(asked.table, steps, export="xlsx"), teller(sentences), understood, charted(None)
    )


SPLIT = Job("split_column", msg("Split a column"), SplitColumn, make_split, propose_split)
UNPIVOT = Job("unpivot", msg("Turn columns into rows"), ToRows, make_rows, propose_rows)
