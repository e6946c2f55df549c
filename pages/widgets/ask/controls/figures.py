"""What is worked out: a statistic of a column, perhaps of only some of the rows."""

from dataclasses import replace
from itertools import combinations

import streamlit as st

from pages.widgets.ask.controls.fields import Fields, choose, choose_column
from pages.widgets.common.text import tr
from schemas.expression import Call, Column, Expression, Figure, Function, Statistic
from schemas.trees import call, figures_in

SIGNS: dict[Function, str] = {"plus": " + ", "minus": " − ", "times": " × ", "over": " ÷ "}
CALCULATION = Call("times")  # stands for any two columns and a sign
COUNTS = ("count", "distinct")
OFFERED: list[Statistic] = ["count", "sum", "mean", "median", "max", "min", "distinct", "std"]


def edit_figure(given: Figure | None, fields: Fields, key: str, may_list: bool) -> Figure | None:
    """None is a list of the rows."""
    names, before = _statistic_names(), given.statistic if given else None
    offered = [each for each in OFFERED if _subjects(each, fields, given)]
    options: list[Statistic | None] = [*offered, *[None] * may_list]
    statistic = choose(tr("Work out"), options, before, names.__getitem__, f"{key}_statistic")
    if statistic is None:
        return None
    subjects = _subjects(statistic, fields, given)
    stays = given is not None and (statistic == before or given.of in subjects)
    start = given.of if given and stays else subjects[0]
    of = _ask_subject(subjects, start, fields, f"{key}_{statistic}")
    if given is None or statistic != before:
        return Figure(statistic, of)
    if given.second:
        second = choose_column(tr("With"), fields.amounts(), given.second, fields, f"{key}_with")
        given = replace(given, second=second)
    if given.fraction is not None:
        shown = round(given.fraction * 100.0, 10)
        typed = st.number_input(tr("Percentile"), 0.0, 100.0, shown, 5.0, "%g", key=f"{key}_at")
        given = given if typed == shown else replace(given, fraction=typed / 100)
    return replace(given, of=of)


def edit_comparison(given: Expression, fields: Fields, key: str) -> Expression:
    """How two figures are set against each other. Any other calculation is only told."""
    ways: list[Function] = ["minus", "growth", "over", "share"]
    match given:
        case Call(way, (first, second)) if way in ways and figures_in(first) and figures_in(second):
            options = [Call(each, (first, second)) for each in ways]
            return choose(tr("Compare them as"), options, given, fields.name, f"{key}_way")
    st.text(fields.name(given), width="stretch")
    return given


def _ask_subject(
    subjects: list[Expression | None], start: Expression | None, fields: Fields, key: str
) -> Expression | None:
    def name(subject: Expression | None) -> str:
        if subject == CALCULATION:
            return tr("A calculation on two columns")
        return fields.name(subject) if subject else tr("The rows")

    numbers = [each for each in fields.amounts() if fields.field(each).is_number]
    given = Call("times", tuple(numbers[:2]))
    match start:
        case Call(sign, (Column(), Column())) if sign in SIGNS:
            subjects, given, start = [s for s in subjects if s != start], start, CALCULATION
    chosen = choose(tr("Of"), subjects, start, name, f"{key}_of")
    if chosen != CALCULATION:
        return chosen
    first = choose(tr("First column"), numbers, given.arguments[0], name, f"{key}_first")
    sign = choose(tr("Operation"), list(SIGNS), given.function, SIGNS.__getitem__, f"{key}_sign")
    second = choose(tr("Second column"), numbers, given.arguments[1], name, f"{key}_second")
    return call(sign, first, second)


def _subjects(
    statistic: Statistic, fields: Fields, given: Figure | None
) -> list[Expression | None]:
    if statistic in COUNTS:
        return [None] if statistic == "count" else [*fields.columns()]
    dates = fields.columns(lambda field: field.is_date)
    subjects = fields.amounts() + (dates if statistic in ("min", "max") else [])
    subjects += [call("days", *pair) for pair in combinations(dates, 2)]
    if given and given.of and fields.field(given.of).is_number:
        subjects.append(given.of)  # profit, say
    subjects += [CALCULATION] * (len(fields.columns(lambda field: field.is_number)) > 1)
    return list(dict.fromkeys(subjects))


def _statistic_names() -> dict[Statistic | None, str]:
    return {
        "count": tr("How many"),
        "sum": tr("The total"),
        "mean": tr("The average"),
        "median": tr("The median"),
        "max": tr("The largest"),
        "min": tr("The smallest"),
        "distinct": tr("How many different"),
        "std": tr("The standard deviation"),
        "percentile": tr("A percentile"),
        "correlation": tr("The correlation"),
        "first": tr("The first"),
        "last": tr("The last"),
        None: tr("A list of the rows"),
    }
