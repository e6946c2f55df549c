"""Meaning from a table's headers and cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from core.meaning.infer.columns import Columns
from core.meaning.infer.dates import calendar_of, dates_of, fiscal_year_of
from core.meaning.infer.grain import grain_of
from core.meaning.infer.links import links_between
from core.meaning.infer.measures import measures_of
from core.meaning.infer.staff import ROLES, employment_dates
from core.meaning.infer.statuses import scenario_of, statuses_of
from core.store.table import Table
from schemas.meaning import Link, Meaning


@dataclass(frozen=True)
class _Digested:
    """Equal for tables that hold the same."""

    name: str
    digest: str
    table: Table = field(compare=False)


def infer_meaning(table: Table, others: Sequence[Table] = ()) -> Meaning:
    """Another month of the same export is no table to link to."""
    own = _digested(table)
    strangers = [other for other in others if other.info.family != table.info.family]
    links = tuple(link for other in strangers for link in _links(own, _digested(other)))
    return _meaning(own).model_copy(update={"links": links})


def _digested(table: Table) -> _Digested:
    return _Digested(table.name, table.info.digest, table)


@lru_cache(maxsize=64)
@np.errstate(all="ignore")  # empty cells, and rates over nothing
def _meaning(digested: _Digested) -> Meaning:
    columns = Columns(digested.table)
    measures = measures_of(columns)
    employment = employment_dates(columns)
    dates = tuple(
        each.model_copy(update={"role": ROLES[concept]})
        if (concept := employment.get(each.column))
        else each
        for each in dates_of(columns, measures)
    )
    concepts = {name: each.concepts for name, each in columns.all.items()}
    concepts |= {name: tuple(dict.fromkeys((c, *concepts[name]))) for name, c in employment.items()}
    calendar = calendar_of(dates, columns)
    labels = [each for each in columns.all.values() if each.role == "label"]
    return Meaning(
        grain=grain_of(columns, measures),
        measures=measures,
        dates=dates,
        calendar=calendar,
        fiscal_year=fiscal_year_of(calendar.default, columns),
        statuses=statuses_of(columns, any(measure.money for measure in measures)),
        scenario=scenario_of(columns),
        codes=tuple(f.name for f in labels if f.column.kind == "id" or f.column.is_numeric),
        concepts=concepts,
    )


@lru_cache(maxsize=256)
def _links(own: _Digested, other: _Digested) -> tuple[Link, ...]:
    return links_between(Columns(own.table), Columns(other.table))
