"""Which rows a figure is about, as words that follow it: "for North in March 2025"."""

from collections.abc import Sequence

from core.plan.words.conditions import short_label
from core.plan.words.names import Naming
from core.plan.words.periods import when
from core.plan.words.phrases import Phrase, commas, either, joined
from core.plan.words.steps import ranking
from schemas.expression import Call, Column, During, Expression, Named, Value
from schemas.message import msg
from schemas.plan import Take
from schemas.trees import unnamed


def scoped(
    naming: Naming, what: Phrase, tests: Sequence[Expression], takes: Sequence[Take] = ()
) -> Phrase:
    periods = [test for test in map(unnamed, tests) if isinstance(test, During)]
    others = [test for test in tests if unnamed(test) not in periods or isinstance(test, Named)]
    names = {test: short_label(naming, test) for test in others if not _is_status(naming, test)}
    if sides := commas(filter(None, names.values())):
        what = msg("{figure} for {side}", figure=what, side=sides)
    for period in periods:
        what = msg("{figure} {when}", figure=what, when=_when(naming, period))
    rest = [qualifier(naming, test) for test in others if not names.get(test)]
    rest += [msg("among the {ranked}", ranked=ranking(take, naming)) for take in takes]
    if rest:
        all_of = joined(rest, lambda a, b: msg("{test} and {next}", test=a, next=b))
        what = msg("{figure} {qualifier}", figure=what, qualifier=all_of)
    return what


def qualifier(naming: Naming, test: Expression) -> Phrase:
    """ "with amount over $100", "excluding Cancelled"."""
    whole = msg("where {condition}", condition=naming.condition(test))
    if not isinstance(test, Call) or not test.arguments:
        return whole
    subject, *others = test.arguments
    if test.function == "not":
        names = None if isinstance(unnamed(subject), During) else short_label(naming, subject)
        return msg("excluding {names}", names=names) if names else whole
    if naming.is_date(subject) and others:
        return whole
    x, values = naming.name(subject), [naming.value(each, subject) for each in others] or [""]
    a, b = values[0], values[-1]
    if _is_status(naming, test) and all(isinstance(each, Value) for each in others):
        return msg("with {x} {value}", x=x, value=either(values))
    return {
        ">": msg("with {x} over {a}", x=x, a=a),
        "<": msg("with {x} under {a}", x=x, a=a),
        ">=": msg("with {x} of at least {a}", x=x, a=a),
        "<=": msg("with {x} of at most {a}", x=x, a=a),
        "between": msg("with {x} between {a} and {b}", x=x, a=a, b=b),
        "empty": msg("with no {x}", x=x),
    }.get(test.function, whole)


def _is_status(naming: Naming, test: Expression) -> bool:
    """ "Sales for Completed" is not English."""
    if not (isinstance(test, Call) and test.function in ("=", "in")):
        return False
    columns = [*naming.meaning.about("status"), *naming.meaning.about("priority")]
    return test.arguments[0] in map(Column, columns) and bool(short_label(naming, test))


def _when(naming: Naming, test: During) -> Phrase:
    meaning = naming.meaning
    is_evident = len(meaning.dates) < 2 or test.of == Column(meaning.calendar.default or "")
    if is_evident:
        return when(test.period)
    return msg("with {date} {when}", date=naming.name(test.of), when=when(test.period))
