"""Columns from another table, as VLOOKUP gives them."""

from collections.abc import Iterator
from typing import Annotated

from core.evidence.runner import Runner
from core.jobs.charting import charted
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, TableName, Where
from core.jobs.pieces import ROWS, TOTALS, columns, only
from core.jobs.roles import focus_first
from core.jobs.telling import Figures, restated, teller
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.outcome import Outcome
from core.plan.words.phrases import listed
from schemas.expression import Column, Figure, Named, Other
from schemas.message import Language, Message, counted, msg
from schemas.plan import Aggregate, Extra, Key, LookUp, Plan, Select
from schemas.trees import call

OTHER = "other_table"


class Merge(Parameters, frozen=True):
    """Adds columns of another table to each row, as VLOOKUP does, and lists the unmatched rows."""

    other_table: Annotated[str, TableName(msg("Look up in"))]
    key: Annotated[tuple[str, ...], ColumnName(msg("Match on"), "labels")]
    other_key: Annotated[tuple[str, ...], ColumnName(msg("Its column there"), "labels", OTHER)]
    brought: Annotated[tuple[str, ...], ColumnName(msg("Columns to add"), of=OTHER)] = ()
    kept: Annotated[tuple[str, ...], ColumnName(msg("Keep only these columns"), is_rare=True)] = ()
    where: Where = None


def propose(catalog: Catalog, about: str | None = None) -> list[Merge]:
    found = [
        Merge(
            table=name, other_table=link.table, key=(link.column,), other_key=(link.other_column,)
        )
        for name in focus_first(catalog)
        for link in catalog.meaning(name).links
        if link.cardinality in ("one_to_one", "many_to_one")
        and (about or catalog.focus) in (name, link.table)
    ]
    found = [each for each in found if _new_columns(each, catalog)]
    return sorted(found, key=lambda each: -catalog.tables[each.table].info.rows)


def make(asked: Merge, catalog: Catalog, runner: Runner, _: Language) -> Prepared:
    if not asked.key or len(asked.key) != len(asked.other_key):
        raise PlanError(msg("Choose the same number of columns on each side."))
    other, own = asked.other_table, [each.name for each in catalog.tables[asked.table].info.columns]
    names = asked.brought or _new_columns(asked, catalog)
    keys = tuple(map(Key, columns(asked.key), columns(asked.other_key)))
    rows = (*only(asked.where), LookUp(Plan(other), keys))
    added = [
        Named(f"{name} ({other})" if name in own else name, Other(other, Column(name)))
        for name in names
    ]
    kept, is_missing = columns(asked.kept or own), call("empty", Other(other, keys[0].other))
    lacking = Figure("count", where=is_missing)
    extras = (
        Extra(TOTALS, Plan(asked.table, (*rows, Aggregate((ROWS, lacking))))),
        Extra(
            "unmatched",
            Plan(asked.table, (*rows, *only(is_missing), Select(kept))),
            msg("Rows with no match"),
        ),
    )
    plan = Plan(asked.table, (*rows, Select((*kept, *added))), extras, export="xlsx")

    def sentences(outcome: Outcome) -> Iterator[Message]:
        found = Figures.of(outcome, TOTALS)
        yield msg(
            "Added {columns} to all {rows} rows.", columns=listed(names), rows=found.cite(ROWS)
        )
        if count := found.count(lacking):
            yield counted(
                "{rows} has no match in {table}; it is left empty, and listed below.",
                "{rows} have no match in {table}; they are left empty, and listed below.",
                count,
                rows=found.cite(lacking),
                table=other,
            )

    what = msg(
        "{table} with {columns} from {other}, matched by {keys}",
        table=asked.table,
        columns=listed(names),
        other=other,
        keys=listed(asked.key),
    )
    return Prepared(
        plan,
        teller(sentences),
        restated(what, asked.table, catalog, where=asked.where),
        charted(None),
    )


def _new_columns(asked: Merge, catalog: Catalog) -> tuple[str, ...]:
    own = {each.name for each in catalog.tables[asked.table].info.columns}
    theirs = [each.name for each in catalog.tables[asked.other_table].info.columns]
    return tuple(name for name in theirs if name not in own and name not in asked.other_key)


LOOK_UP = Job("look_up", msg("Add columns from another table"), Merge, make, propose)
