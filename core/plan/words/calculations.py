"""The names of what is worked out within one row."""

from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from core.plan.shape import Field
from core.plan.words.periods import GRAINS, MONTHS
from core.plan.words.phrases import Phrase, clauses, commas, joined, listed, say, shortened
from core.plan.words.statistics import earlier, flattened, plain
from core.present.numbers import format_value
from schemas.expression import Band, Call, Expression, Figure, Overall, Value, Window
from schemas.message import Language, msg
from schemas.trees import identity, unnamed

if TYPE_CHECKING:
    from core.plan.words.names import Naming

SIGNS = {"plus": "+", "minus": "−", "times": "×", "over": "÷"}
PARTS_OF_DATES = GRAINS | {
    "weekday": msg("weekday"),
    "month_number": msg("month number"),
    "day_number": msg("day of the month"),
    "hour": msg("hour"),
}


def name(naming: "Naming", call: Call) -> Phrase:
    function, arguments = call.function, call.arguments
    if not arguments:
        return msg("today")
    if per := function == "over" and naming.is_brief and _per(naming, *arguments[:2]):
        return per
    if of := range_of(call):
        return msg("range of {x}", x=naming.name(of))
    if function == "minus" and naming.is_brief and len(arguments) == 2:
        a, b = (_term(naming, each, call) for each in arguments)
        return msg("{a} less {b}", a=a, b=b)
    if function in SIGNS:
        terms = shortened([_term(naming, each, call) for each in arguments])
        return joined(terms, lambda a, b: msg("{a} {sign} {b}", a=a, sign=SIGNS[function], b=b))
    if function in PARTS_OF_DATES:
        return _part_of_date(naming, call)
    if function in ("share", "growth"):
        return _relative(naming, call)
    names = [naming.name(each) for each in arguments]
    a, b, last = names[0], names[len(names) > 1], names[-1]
    cases = zip(names[:-1:2], names[1::2], strict=False)
    choices = clauses(msg("{value} if {test}", test=test, value=then) for test, then in cases)
    return {
        "absolute": msg("size of {x}", x=a),
        "negative": msg("minus {x}", x=a),
        "round": msg("{x} rounded to {n} decimals", x=a, n=b),
        "least": msg("least of {all}", all=listed(shortened(names))),
        "greatest": msg("greatest of {all}", all=listed(shortened(names))),
        "hours": msg("{x} in hours", x=a),
        "days": msg("days from {start} to {end}", start=a, end=b),
        "years": msg("years from {start} to {end}", start=a, end=b),
        "add_days": msg("{x} plus {n} days", x=a, n=b),
        "length": msg("length of {x}", x=a),
        "part": msg("part {n} of {x} split at “{mark}”", x=a, mark=b, n=last),
        "rest": msg("{x} after part {n} split at “{mark}”", x=a, mark=b, n=last),
        "number": msg("number in {x}", x=a),
        "if": msg("{choices}, otherwise {value}", choices=choices, value=last),
    }.get(function, msg("first filled of {all}", all=listed(names)))


def band(naming: "Naming", of: Band) -> Phrase:
    x = naming.name(of.of)
    if naming.is_brief or naming.catalog is None:
        return msg("{x} band", x=x)
    edges = commas(naming.value(Value(edge), of.of) for edge in of.edges)
    up_to = msg("{x} in bands up to {edges}", x=x, edges=edges)
    return up_to if of.upper_included else msg("{x} in bands from {edges}", x=x, edges=edges)


def band_labels(band: Band, of: Field, language: Language) -> list[str]:
    """No two seem to share an edge: whole numbers run 0–29, 30–59."""

    def shown(edge: float) -> str:
        return format_value(edge, language, percent=of.percent, written=9, name=_column(of))

    is_whole = of.places == 0 and not of.percent and all(e == int(e) for e in band.edges)

    def between(low: float, high: float) -> Phrase:
        a, b = shown(low), shown(high)
        if not is_whole:
            over = msg("Over {a} to {b}", a=a, b=b)
            return over if band.upper_included else msg("{a} to under {b}", a=a, b=b)
        a, b = (shown(low + 1), b) if band.upper_included else (a, shown(high - 1))
        return (
            a
            if a == b
            else f"{a}–{b}"
            if low >= 0
            else msg("{start} to {finish}", start=a, finish=b)
        )

    first, last = shown(band.edges[0]), shown(band.edges[-1])
    ends = msg("Under {a}", a=first), msg("{a} or more", a=last)
    if band.upper_included:
        ends = msg("Up to {a}", a=first), msg("Over {a}", a=last)
    inner = [between(*edges) for edges in pairwise(band.edges)]
    return [say(each, language) for each in (ends[0], *inner, ends[1])]


def share_of_whole(expression: Expression) -> Overall | None:
    """The whole, where the expression is a figure's share of its own total."""
    call = unnamed(expression)
    if not (isinstance(call, Call) and call.function == "share"):
        return None
    part, whole = identity(call.arguments[0]), identity(call.arguments[-1])
    if not isinstance(whole, Overall):
        return None
    return whole if part in (whole.figure.of, flattened(whole.figure)) else None


def range_of(expression: Expression) -> Expression | None:
    match identity(expression):
        case Call("minus", (Figure("max", of, None), Figure("min", same, None))) if of == same:
            return of
    return None


def against_earlier(expression: Expression) -> Window | None:
    """The earlier figure, where the expression is a figure's change from it."""
    call = unnamed(expression)
    if not (isinstance(call, Call) and call.function in ("growth", "minus")):
        return None
    now, before = identity(call.arguments[0]), identity(call.arguments[-1])
    is_previous = isinstance(before, Window) and before.function == "previous"
    return before if isinstance(before, Window) and is_previous and before.of == now else None


def _column(field: Field) -> str:
    return field.stored.name if field.stored else ""


def _per(naming: "Naming", above: Expression, below: Expression) -> Phrase | None:
    """A total over a count is an average for each of what is counted."""
    total, count = identity(above), identity(below)
    if not (isinstance(total, Figure) and total.statistic == "sum" and isinstance(count, Figure)):
        return None
    if count.where or (count.statistic, bool(count.of)) not in (
        ("distinct", True),
        ("count", False),
    ):
        return None
    each = naming.thing(count.of) if count.of else naming.row or msg("row")
    return msg(
        "{figure} per {group}", figure=msg("average {x}", x=plain(naming, above)), group=each
    )


def _term(naming: "Naming", term: Expression, call: Call) -> Phrase:
    is_sum = isinstance(term, Call) and term.function in ("plus", "minus")
    is_later = isinstance(term, Call) and term.function in SIGNS and term is not call.arguments[0]
    binds = is_sum and (call.function in ("times", "over") or is_later)
    is_partial = isinstance(term, Figure) and term.where and not (naming.is_brief or naming.aliases)
    needs_brackets = binds or is_partial or (is_later and call.function == "over")
    name = plain(naming, term) if naming.is_brief else naming.name(term)
    return msg("({inner})", inner=name) if needs_brackets else name


def _part_of_date(naming: "Naming", call: Call) -> Phrase:
    part, first = PARTS_OF_DATES[call.function], unnamed(call.arguments[-1])
    start = first.value if isinstance(first, Value) and call.arguments[1:] else 1
    if isinstance(start, int) and 1 < start <= 12:
        part = msg("fiscal {part}", part=part)
        if not naming.is_brief:
            part = msg("{part} (from {month})", part=part, month=MONTHS[start - 1])
    if naming.is_brief:
        return part
    return msg("{part} of {date}", part=part, date=naming.name(call.arguments[0]))


def _relative(naming: "Naming", call: Call) -> Phrase:
    first, second = call.arguments[0], call.arguments[-1]
    if whole := share_of_whole(call):
        x = plain(naming, first)
        within = msg("share of {x} within each {group}", x=x, group=naming.names(whole.by))
        return within if whole.by else msg("share of all {x}", x=x)
    if (before := against_earlier(call)) and (naming.is_brief or not before.by):
        return msg("% change in {x} on {earlier}", x=plain(naming, first), earlier=earlier(before))
    a, b, part = naming.name(first), naming.name(second), identity(first)
    if (
        call.function == "share"
        and isinstance(part, Figure)
        and part.where
        and replace(part, where=None) == identity(second)
    ):
        return msg("share of the {whole} where {test}", whole=b, test=naming.condition(part.where))
    if call.function == "share":
        return msg("{a} as a percentage of {b}", a=a, b=b)
    return msg("% change from {b} to {a}", a=a, b=b)
