"""Which rows a figure is about, as words that follow it: "for North in March 2025"."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from core.meaning.vocabulary import is_a
from core.plan.words.labels import own_name, short_label
from core.plan.words.names import Naming
from core.plan.words.nouns import in_plural
from core.plan.words.periods import when
from core.plan.words.phrases import Phrase, commas, joined, ours
from core.plan.words.telling.features import feature, of_several_columns
from schemas.expression import (
    Call,
    Column,
    During,
    Expression,
    Figure,
    Listed,
    Named,
    Other,
    Overall,
    Value,
    Window,
)
from schemas.message import msg
from schemas.trees import all_of, conjuncts, identity, operands, unnamed

STATE = re.compile(r"(?i)[a-z]+(?:ed|ing|ive)|open|(?:un)?paid|overdue|won|lost")
PLACES = {"department", "team", "region", "country", "province", "city", "district", "warehouse"}


def scoped(
    naming: Naming, what: Phrase, tests: Sequence[Expression], is_things: bool = False
) -> Phrase:
    """`is_things` where `what` is a noun such as "orders", and no figure."""
    for test in tests:
        if (state := _state(naming, test)) and (rows := what if is_things else naming.row):
            rows = rows if is_things else in_plural(rows, naming.language)
            those = msg("{state} {things}", state=ours(state), things=rows)
            what = those if is_things else msg("{figure} for {side}", figure=what, side=those)
            tests = [each for each in tests if each != test]
            break
    periods = [
        t
        for test in tests
        if not isinstance(test, Named) and isinstance(t := unnamed(test), During)
    ]
    others = [test for test in tests if isinstance(test, Named) or unnamed(test) not in periods]
    names = {test: _name(naming, test, is_things and naming.language == "en") for test in others}
    places = [test for test in others if is_things and PLACES & _concepts(naming, test)]
    if sides := commas(names[test] or "" for test in others if test not in places):
        what = msg("{figure} for {side}", figure=what, side=sides)
    if sides := commas(names[test] or "" for test in places):
        what = msg("{things} in {place}", things=what, place=sides)
    for period in periods:
        what = msg("{figure} {when}", figure=what, when=_when(naming, period))
    return qualified(naming, what, [test for test in others if not names[test]])


def qualified(naming: Naming, what: Phrase, tests: Sequence[Expression]) -> Phrase:
    """ "Orders with amount over $100, excluding Cancelled"."""
    for test in tests:
        match identity(test):
            case Call(
                "=", (Window("previous", of, None, (), False, 1 | -1 as step), Value() as value)
            ) if of:
                name = naming.value(value, of)
                after = msg("{what} after {name}", what=what, name=name)
                what = after if step == 1 else msg("{what} before {name}", what=what, name=name)
                tests = [each for each in tests if each != test]
            case Listed(table=table) | Call("not", (Listed(table=table),)) as listing:
                name = PurePath(table.split(" / ")[-1]).stem.replace("_", " ")
                there = msg("{what} found in “{name}”", what=what, name=name)
                absent = msg("{what} with nothing in “{name}”", what=what, name=name)
                what = there if isinstance(listing, Listed) else absent
                tests = [each for each in tests if each != test]
    # Beside another test, "a or b" needs the brackets that only the full wording has.
    is_either = {test: getattr(test, "function", "") == "or" and len(tests) > 1 for test in tests}
    features = {
        test: None if is_either[test] else _how_many(naming, test) or feature(naming, test)
        for test in tests
    }
    if alike := of_several_columns(naming, tests):
        features = dict.fromkeys(tests[:1], alike)
        tests = tests[:1]
    found = [msg("with {features}", features=f) if (f := _all_of(features.values())) else None]
    rest = [test for test in tests if not features[test]]
    excluded = {test: _excluded(naming, test) for test in rest}
    if where := (
        said := all_of(*(test for test in rest if not excluded[test]))
    ) and naming.condition(said):
        found.append(msg("where {condition}", condition=where))
    if words := _all_of(found):
        what = msg("{figure} {qualifier}", figure=what, qualifier=words)
    names = commas(filter(None, excluded.values()))
    return msg("{figure} excluding {names}", figure=what, names=names) if names else what


def is_named(naming: Naming, test: Expression) -> bool:
    """Whether "for" can lead to it: "for North", but not "for Completed"."""
    return isinstance(unnamed(test), During) or bool(_name(naming, test, False))


def _all_of(phrases: Iterable[Phrase | None]) -> Phrase:
    return joined(phrases, lambda a, b: msg("{test} and {next}", test=a, next=b))


def _concepts(naming: Naming, test: Expression) -> set[str]:
    subject = next(iter(operands(test)), None)
    table = naming.within(subject.table) if isinstance(subject, Other) else naming
    column = naming.column(subject)
    return {*table.meaning.concepts.get(column.name, ())} if column else set()


def _name(naming: Naming, test: Expression, only_owners: bool) -> Phrase | None:
    concepts, column = _concepts(naming, test), naming.column(next(iter(operands(test)), None))
    if isinstance(test, Named) or (column and column.kind == "id"):
        return short_label(naming, test)
    is_owner = bool(PLACES & concepts) or any(is_a(each, "entities") for each in concepts)
    if {"status", "priority"} & concepts or (only_owners and not is_owner):
        return None
    return own_name(naming, test) if only_owners else short_label(naming, test)


def _state(naming: Naming, test: Expression) -> str | None:
    """A status that can stand before a noun: "cancelled orders"."""
    match test:
        case Call("=" | "in", (_, Value(str(value)))) if "status" in _concepts(naming, test):
            return value.lower() if naming.language == "en" and STATE.fullmatch(value) else None
    return None


def _excluded(naming: Naming, test: Expression) -> Phrase | None:
    is_not = isinstance(test, Call) and test.function == "not"
    return short_label(naming, operands(test)[0]) if is_not else None


def _how_many(naming: Naming, test: Expression) -> Phrase | None:
    """A test of a count: "no rows where…", "more than 60 employees", "a repeated PO number"."""
    if not (isinstance(test, Call) and test.arguments):
        return None
    subject, limit = identity(test.arguments[0]), getattr(test.arguments[-1], "value", None)
    if isinstance(subject, Overall) and subject.figure == Figure("count") and subject.by:
        is_repeated = (test.function, limit) in ((">", 1), (">=", 2))
        return msg("a repeated {x}", x=naming.names(subject.by)) if is_repeated else None
    if (
        isinstance(subject, Figure)
        and subject.statistic == "distinct"
        and subject.of
        and not subject.where
    ):
        things = naming.thing(subject.of) if limit == 1 else naming.things(subject.of)
        exactly = test.function == "=" and isinstance(limit, int)
        return msg("{n} different {things}", n=str(limit), things=things) if exactly else None
    if not (isinstance(subject, Figure) and subject.statistic == "count" and not subject.of):
        return None
    row = naming.row or msg("row")
    noun = msg("row") if limit == 1 else in_plural(row, naming.language)
    rows = scoped(naming, noun, conjuncts(subject.where), is_things=True)
    if (test.function, limit) in (("=", 0), ("<=", 0), ("<", 1)):
        return msg("no {rows}", rows=rows)
    if test.function == ">" and isinstance(limit, int | float):
        return (
            msg("more than {n} {rows}", n=limit, rows=rows)
            if limit
            else msg("any {rows}", rows=rows)
        )
    return None


def _when(naming: Naming, test: During) -> Phrase:
    meaning = naming.meaning
    is_evident = len(meaning.dates) < 2 or test.of == Column(meaning.calendar.default or "")
    if is_evident:
        return when(test.period)
    return msg("with {date} {when}", date=naming.name(test.of), when=when(test.period))
