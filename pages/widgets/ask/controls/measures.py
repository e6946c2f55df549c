"""What is worked out: a figure of a column, or the rows themselves."""

from itertools import combinations

import streamlit as st

from core.analyst.plan import Aggregate, Measure, Plan, Term
from pages.widgets.ask.controls.fields import SIGNS, Fields, choose, including, term_label
from pages.widgets.common.choosers import distinct_labels
from pages.widgets.common.text import tr

CALCULATION = Term(columns=("",), op="times")  # stands for any two columns and a sign


def edit_measures(plan: Plan, fields: Fields, key: str) -> Plan:
    sides = (plan.comparison.first, plan.comparison.second) if plan.comparison else ()
    if any(side.measure for side in sides):
        return plan  # each side has its own, which a change here would not reach
    first, *others = plan.measures or (None,)
    with st.container(horizontal=True):
        measure = _edit_measure(first, fields, f"{key}_0", may_list=True)
        if measure is None:
            return _edit_listing(plan, fields, key)
    measures = [measure]
    for number, given in enumerate(others, 1):
        with st.container(horizontal=True):
            measures.append(_edit_measure(given, fields, f"{key}_{number}") or measure)
    if tuple(measures) == plan.measures:
        return plan
    return plan.but(measures=tuple(dict.fromkeys(measures)), show=(), distinct=False)


def _edit_measure(
    given: Measure | None, fields: Fields, key: str, may_list: bool = False
) -> Measure | None:
    names, before = _aggregate_names(), given.aggregate if given else None
    offered = [
        each for each in names if (may_list if each is None else _terms_for(each, fields, given))
    ]
    aggregate = choose(tr("Work out"), offered, before, names.__getitem__, f"{key}_aggregate")
    if aggregate is None:
        return None
    terms = _terms_for(aggregate, fields, given)
    stays = given is not None and (aggregate == before or given.term in terms)
    start = given.term if given and stays else terms[0]
    term = _ask_term(terms, start, fields, f"{key}_{aggregate}")
    if given is None:
        return Measure(aggregate=aggregate, term=term)
    if (aggregate, term) == (given.aggregate, given.term):
        return given
    changed = Measure(aggregate=aggregate, term=term)
    if term == given.term and not {aggregate, given.aggregate} & {"count", "distinct"}:
        changed = changed.but(scale=given.scale, unit=given.unit)
    return changed.but(part=given.part) if aggregate in ("count", "sum") else changed


def _ask_term(
    terms: list[Term | None], start: Term | None, fields: Fields, key: str
) -> Term | None:
    calculated = start is not None and start.op in SIGNS and len(start.columns) == 2
    if calculated:
        terms = [term for term in terms if term != start]
    term = choose(tr("Of"), terms, CALCULATION if calculated else start, _name, f"{key}_term")
    if term != CALCULATION:
        return term
    numbers = [term.column for term in fields.terms(lambda column: column.is_numeric)]
    given = start if start and calculated else CALCULATION.but(columns=tuple(numbers[:2]))
    first = choose(tr("First column"), numbers, given.columns[0], str, f"{key}_first")
    sign = choose(tr("Operation"), list(SIGNS), given.op, SIGNS.__getitem__, f"{key}_sign")
    second = choose(tr("Second column"), numbers, given.columns[1], str, f"{key}_second")
    return given.but(columns=(first, second), op=sign)


def _terms_for(aggregate: Aggregate, fields: Fields, given: Measure | None) -> list[Term | None]:
    if aggregate == "count":
        return [None]
    if aggregate == "distinct":
        return list(fields.terms())
    terms = fields.terms(lambda column: column.is_numeric or column.kind == "duration")
    dates = fields.terms(lambda column: column.is_date)
    terms += dates if aggregate in ("min", "max") else []
    terms += [Term(columns=(a.column, b.column), op="days") for a, b in combinations(dates, 2)]
    if given and given.term and given.aggregate not in ("count", "distinct"):
        terms += [] if fields.column(given.term) else [given.term]  # a sum of twelve months, say
    if len(fields.terms(lambda column: column.is_numeric)) > 1:
        terms.append(CALCULATION)
    return list(dict.fromkeys(terms))


def _edit_listing(plan: Plan, fields: Fields, key: str) -> Plan:
    labels = distinct_labels({t: term_label(t) for t in including(fields.terms(), plan.show)})
    shown = st.multiselect(
        tr("Columns to show"),
        list(labels),
        list(plan.show),
        labels.__getitem__,
        key=f"{key}_show",
        placeholder=tr("Every column"),
    )
    if plan.measures:
        plan = Plan(table=plan.table, join=plan.join, filters=plan.filters, pick=plan.pick)
    return plan.but(show=tuple(shown))


def _name(term: Term | None) -> str:
    if term == CALCULATION:
        return tr("A calculation on two columns")
    return term_label(term) if term else tr("The rows")


def _aggregate_names() -> dict[Aggregate | None, str]:
    return {
        "count": tr("How many"),
        "sum": tr("The total"),
        "mean": tr("The average"),
        "median": tr("The median"),
        "max": tr("The largest"),
        "min": tr("The smallest"),
        "distinct": tr("How many different"),
        "range": tr("Largest minus smallest"),
        "std": tr("The standard deviation"),
        None: tr("A list of the rows"),
    }
