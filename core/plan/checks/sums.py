"""A sum that means nothing becomes the one that does, or is refused with the reason."""

from dataclasses import replace
from datetime import date

from core.plan.checks.adding import adding, parent_key
from core.plan.checks.refusals import (
    if_it_adds_up,
    refuse_codes,
    refuse_repeats,
    refuse_sum_of_figures,
)
from core.plan.checks.scope import Keys, Known, Scope
from core.plan.errors import Alternative, PlanError
from core.plan.types import describe
from core.plan.words import name
from schemas.expression import (
    Call,
    Column,
    Corrected,
    Expression,
    Figure,
    Overall,
    Value,
    Window,
)
from schemas.message import msg
from schemas.trees import all_of, call, conjuncts, identity, replaced, unnamed

AVERAGES = ("mean", "median", "std", "percentile")
FAR_AHEAD = date(2200, 1, 1)


def corrected(figure: Figure, keys: Keys, scope: Scope) -> Expression:
    """The figure, as it is to be taken for each group of `keys`."""
    if figure.of is None or figure.statistic not in ("sum", *AVERAGES):
        return figure
    refuse_codes(figure, scope)
    of, is_sum = unnamed(figure.of), figure.statistic == "sum"
    if is_sum and (apart := _term_by_term(figure, of, keys, scope)):
        return apart
    if is_sum:
        refuse_repeats(figure, keys, scope)
        refuse_sum_of_figures(of, keys, scope)
    adds, leaf = adding(of, scope)
    known = scope.known(leaf)
    if known and _is_one_row(known, figure, keys, scope):
        return figure
    if known and adds != "freely" and known.measure.basis == "guessed" and is_sum:
        scope.guesses.append((known.table, known.measure))
    if adds == "once":
        return _once(figure, parent_key(leaf, scope), keys, scope)
    if not (is_sum and known):
        return figure
    if adds == "latest":
        return _latest(figure, known, keys, scope)
    return (
        _as_ratio(figure, known, keys, scope)
        if adds == "never"
        else _signed(figure, known, keys, scope)
    )


def _term_by_term(figure: Figure, of: Expression, keys: Keys, scope: Scope) -> Expression | None:
    """Sales minus a target that repeats on each sale; or a ratio, which is one of totals."""
    if not isinstance(of, Call) or (scope.shape.find(of) and scope.is_grouped):
        return None
    varying = [each for each in of.arguments if not isinstance(each, Value)]
    is_ratio = of.function in ("over", "share") and len(varying) == 2
    if is_ratio and adding(unnamed(varying[1]), scope)[0] == "never":
        return None  # an amount converted at a rate
    if not is_ratio and (of.function not in ("plus", "minus") or varying != [*of.arguments]):
        return None
    plain = [replace(figure, of=each) for each in varying]
    totals = tuple(corrected(each, keys, scope) for each in plain)
    if not is_ratio and [*totals] == plain:
        return None
    return Corrected(figure, Call(of.function, totals), "ratio" if is_ratio else "apart")


def _is_one_row(known: Known, figure: Figure, keys: Keys, scope: Scope) -> bool:
    key = scope.catalog.meaning(known.table).grain.key
    is_repeated = bool(scope.repeaters) or (known.table in scope.look_ups and known.is_other)
    fixed = (scope.is_fixed(each, keys, conjuncts(figure.where)) for each in known.columns(key))
    return bool(key) and not is_repeated and all(fixed)


def _counted(figure: Figure, scope: Scope) -> list[Expression]:
    """What tells the rows that the figure counts from the others."""
    assert figure.of
    filled = call("not", call("empty", figure.of))
    may_be_empty = describe(figure.of, scope.shape).may_be_empty
    return [test for test in [all_of(figure.where, filled if may_be_empty else None)] if test]


def _once(figure: Figure, parent: Keys, keys: Keys, scope: Scope) -> Expression:
    by = tuple(dict.fromkeys((*keys, *parent, *_counted(figure, scope))))
    first = call("=", Window("position", by=by), 1)
    orphans = [call("empty", each) for each in parent if describe(each, scope.shape).may_be_empty]
    test = call("or", first, *orphans) if orphans else first
    return Corrected(figure, replace(figure, where=all_of(figure.where, test)), "once")


def _latest(figure: Figure, known: Known, keys: Keys, scope: Scope) -> Expression:
    measure, counted = known.measure, _counted(figure, scope)
    day = known.column(measure.date) if measure.date else None
    in_time = tuple(key for key in keys if any(scope.mentions(each, [key]) for each in known.times))
    day = known.expression(measure.moment) if measure.moment else day
    if day and not measure.running:
        last = Overall(Figure("min" if measure.opening else "max", day, all_of(*counted)), in_time)
        return Corrected(
            figure, replace(figure, where=all_of(figure.where, call("=", day, last))), "latest"
        )
    series = known.columns(measure.per)
    for key in keys:
        is_of_series = scope.follows_from(key, series)
        if key not in in_time and not is_of_series and not _is_calendar(key, scope):
            reason = msg(
                "“{column}” is a running balance, so it has no figure for each “{key}”.",
                column=measure.column,
                key=name(key),
            )
            raise PlanError(reason, if_it_adds_up(known, scope))
    by = tuple(dict.fromkeys((*keys, *series, *counted)))
    order = call("days", day, FAR_AHEAD) if day and measure.newest_first else day
    place = Window(
        "position", order=order, by=by, descending=measure.opening == measure.newest_first
    )
    return Corrected(
        figure, replace(figure, where=all_of(figure.where, call("=", place, 1))), "latest"
    )


def _is_calendar(key: Expression, scope: Scope) -> bool:
    """Another date of the row, or a column that names its month."""
    dates = [Column(each.column) for each in scope.meaning.dates]
    return any(scope.mentions(each, [key]) for each in dates)


def _as_ratio(figure: Figure, known: Known, keys: Keys, scope: Scope) -> Expression:
    assert figure.of
    ratio, column = known.measure.ratio, known.column(known.measure.column)
    if ratio is None or identity(figure.of) != column:
        average = replaced(scope.asked, {figure: replace(figure, statistic="mean")})
        instead = Alternative(msg("The average of “{column}”", column=name(figure.of)), average)
        reason = msg(
            "“{column}” is a price, a rate or a level, so its total means nothing.",
            column=known.measure.column,
        )
        raise PlanError(
            reason, [*[instead] * (average != scope.asked), *if_it_adds_up(known, scope)]
        )
    where = all_of(*_counted(figure, scope))
    above, below = (
        corrected(Figure("sum", known.expression(part), where), keys, scope)
        for part in (ratio.numerator, ratio.denominator)
    )
    is_percent = describe(column, scope.shape).percent
    quotient = call("share" if is_percent else "over", above, below)
    scaled = quotient if ratio.scale == 1 else call("times", quotient, ratio.scale)
    return Corrected(figure, scaled, "ratio")


def _signed(figure: Figure, known: Known, keys: Keys, scope: Scope) -> Expression:
    """Money in and money out are netted, unless the question tells them apart itself."""
    sign = known.measure.sign
    if sign is None or figure.of is None or scope.is_grouped:
        return figure
    column = known.column(sign.column)
    if scope.mentions(column, [*keys, *scope.tests, figure.where, figure.of]):
        return figure
    if known.measure.basis == "guessed":
        scope.guesses.append((known.table, known.measure))
    amount = call("if", call("in", column, *sign.negative), call("negative", figure.of), figure.of)
    return Corrected(figure, replace(figure, of=amount), "signed")
