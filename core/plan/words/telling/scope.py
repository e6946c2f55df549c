"""Which rows a figure is about, as words that follow it: "for North in March 2025"."""

from collections.abc import Iterable, Sequence

from core.meaning.vocabulary import is_a
from core.plan.words.labels import own_name, short_label
from core.plan.words.names import Naming
from core.plan.words.nouns import in_plural
from core.plan.words.periods import when
from core.plan.words.phrases import Phrase, commas, either, joined, shortened
from schemas.expression import (
    Call,
    Column,
    During,
    Expression,
    Figure,
    Named,
    Other,
    Overall,
    Value,
    Window,
)
from schemas.message import msg
from schemas.trees import conjuncts, identity, operands, unnamed

PLACES = {"department", "team", "region", "country", "province", "city", "district", "warehouse"}


def scoped(
    naming: Naming, what: Phrase, tests: Sequence[Expression], is_things: bool = False
) -> Phrase:
    """`is_things` where `what` is a noun such as "orders", and no figure."""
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
    features = {test: _feature(naming, test) for test in tests}
    found = [msg("with {features}", features=f) if (f := _all_of(features.values())) else None]
    rest = [test for test in tests if not features[test]]
    excluded = {test: _excluded(naming, test) for test in rest}
    if where := _all_of(naming.condition(test) for test in rest if not excluded[test]):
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


def _excluded(naming: Naming, test: Expression) -> Phrase | None:
    is_not = isinstance(test, Call) and test.function == "not"
    return short_label(naming, operands(test)[0]) if is_not else None


def _feature(naming: Naming, test: Expression) -> Phrase | None:
    """What follows "with"."""
    if not isinstance(test, Call) or not test.arguments:
        return None
    subject, *others = test.arguments
    if naming.is_date(subject) and others:
        return None
    if how_many := _how_many(naming, test):
        return how_many
    x, values = naming.name(subject), [naming.value(each, subject) for each in others] or [""]
    a, b = values[0], values[-1]
    if test.function in ("=", "in") and all(isinstance(each, Value) for each in others):
        return msg("{feature} {value}", feature=x, value=either(shortened(values)))
    return {
        ">": msg("{x} over {a}", x=x, a=a),
        "<": msg("{x} under {a}", x=x, a=a),
        ">=": msg("{x} of at least {a}", x=x, a=a),
        "<=": msg("{x} of at most {a}", x=x, a=a),
        "between": msg("{x} between {a} and {b}", x=x, a=a, b=b),
        "contains": msg("“{a}” in the {x}", x=x, a=either(values)),
        "empty": msg("no {x}", x=x),
    }.get(test.function)


def _how_many(naming: Naming, test: Call) -> Phrase | None:
    """A test of a count: "no rows where…", "more than 60 employees", "a repeated PO number"."""
    subject, limit = identity(test.arguments[0]), getattr(test.arguments[-1], "value", None)
    if isinstance(subject, Overall) and subject.figure == Figure("count") and subject.by:
        is_repeated = (test.function, limit) in ((">", 1), (">=", 2))
        return msg("a repeated {x}", x=naming.names(subject.by)) if is_repeated else None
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
