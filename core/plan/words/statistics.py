"""The names of figures that come from many rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from babel import Locale

from core.plan.words.labels import label, short_label
from core.plan.words.nouns import in_plural
from core.plan.words.periods import GRAINS, span_of
from core.plan.words.phrases import Phrase, listed
from schemas.expression import Column, Corrected, Expression, Figure, Named, Other, Overall, Window
from schemas.message import msg
from schemas.trees import conjuncts, unnamed

if TYPE_CHECKING:
    from core.plan.words.names import Naming

SAYS_TOTAL = re.compile(r"(?i)\btotal\b|合计|总")
SAYS_WHEN = re.compile(r"(?i)clos|end|open|begin|start|[期月年日][末初]|结存|结余|当前")
ENDINGS = {"one": "st", "two": "nd", "few": "rd"}


def name(naming: "Naming", expression: Figure | Overall | Window) -> Phrase:
    if isinstance(expression, Figure):
        return _of_some(naming, _statistic(naming, expression), expression)
    if isinstance(expression, Window):
        what = _window(naming, expression)
    elif expression.by:
        what = naming.name(flattened(expression.figure))
    else:
        return msg("overall {figure}", figure=naming.name(flattened(expression.figure)))
    within = msg("{figure} within each {group}", figure=what, group=naming.names(expression.by))
    return within if expression.by else what


def corrected(naming: "Naming", expression: Corrected) -> Phrase:
    """A last balance or a ratio is not called a total."""
    asked = expression.asked
    if expression.how == "dated" and naming.is_brief:
        return naming.name(expression.of)
    if not (isinstance(asked, Figure) and asked.of and asked.statistic == "sum"):
        return naming.name(asked)
    x, measure = naming.name(asked.of), naming.measure(asked.of)
    if expression.how == "latest" and measure and not SAYS_WHEN.search(str(x)):
        x = msg("opening {x}", x=x) if measure.opening else msg("closing {x}", x=x)
    elif expression.how == "signed":
        x = msg("net {x}", x=x)
    elif expression.how not in ("latest", "ratio"):
        return naming.name(asked)
    return _of_some(naming, x, asked)


def flattened(figure: Figure) -> Figure:
    """A total of totals is a total."""
    inner = figure.of and unnamed(figure.of)
    is_same = isinstance(inner, Figure) and inner.statistic in ("sum", "count")
    is_total = figure.statistic == "sum" and not figure.where
    return inner if isinstance(inner, Figure) and is_same and is_total else figure


def ordinal(number: int) -> Phrase:
    ending = ENDINGS.get(Locale("en").ordinal_form(number), "th")
    return msg("{number}{ending}", number=number, ending=ending)


def _of_some(naming: "Naming", what: Phrase, figure: Figure) -> Phrase:
    if figure.where is None:
        return what
    if naming.is_brief and all(short_label(naming, each) for each in conjuncts(figure.where)):
        return msg("{figure} for {side}", figure=what, side=label(naming, figure.where))
    return msg("{figure} where {test}", figure=what, test=naming.condition(figure.where))


def _statistic(naming: "Naming", figure: Figure) -> Phrase:
    if figure.of is None:
        rows = naming.row and msg(
            "number of {things}", things=in_plural(naming.row, naming.language)
        )
        return rows or msg("number of rows")
    x, inner = naming.name(figure.of), unnamed(figure.of)
    if figure.statistic == "sum" and (SAYS_TOTAL.search(str(x)) or isinstance(inner, Figure)):
        is_whole = isinstance(inner, Figure) and not naming.is_brief
        return msg("{x}, added up", x=x) if is_whole else x
    if figure.statistic == "distinct" and naming.is_brief:
        return msg("number of {things}", things=naming.things(figure.of))
    if figure.statistic in ("min", "max") and naming.is_date(figure.of):
        return msg("earliest {x}", x=x) if figure.statistic == "min" else msg("latest {x}", x=x)
    if figure.statistic == "percentile":
        percent = round(100 * (0.5 if figure.fraction is None else figure.fraction), 6)
        nth = ordinal(int(percent)) if percent == int(percent) else f"{percent:g}"
        return msg("{nth} percentile of {x}", nth=nth, x=x)
    return {
        "count": msg("number of rows with {x}", x=x),
        "distinct": msg("number of different {x}", x=x),
        "sum": msg("total {x}", x=x),
        "mean": msg("average {x}", x=x),
        "median": msg("median {x}", x=x),
        "min": msg("lowest {x}", x=x),
        "max": msg("highest {x}", x=x),
        "std": msg("standard deviation of {x}", x=x),
        "first": msg("first {x}", x=x),
        "last": msg("last {x}", x=x),
    }.get(figure.statistic) or msg(
        "correlation of {x} with {y}", x=x, y=naming.name(figure.second or Column("?"))
    )


def _window(naming: "Naming", window: Window) -> Phrase:
    order = naming.name(window.order) if window.order else msg("row order")
    if window.function in ("rank", "position"):
        what = msg("rank by {x}", x=order)
        what = what if window.function == "rank" else msg("position by {x}", x=order)
        return what if window.descending else msg("{rank} from the lowest", rank=what)
    x = naming.name(window.of or Figure("count"))
    grain = getattr(window.order and unnamed(window.order), "function", "")
    if window.function == "previous":
        what = msg("{x} {earlier}", x=x, earlier=earlier(window))
    elif window.function == "moving":
        span = span_of(grain, window.steps) if grain in GRAINS else msg("{n} rows", n=window.steps)
        what = msg("moving average of {x} over {span}", x=x, span=span)
    else:
        what = msg("cumulative {x}", x=plain(naming, window.of or Figure("count")))
    is_evident = naming.is_brief or not window.order or grain in GRAINS
    what = what if is_evident else msg("{figure} in order of {x}", figure=what, x=order)
    return msg("{figure}, going backwards", figure=what) if window.descending else what


def earlier(window: Window) -> Phrase:
    """Which row a "previous" is: "a month earlier"."""
    grain = getattr(window.order and unnamed(window.order), "function", "")
    steps = abs(window.steps)
    if window.steps > 0 and (grain, steps) in (("year", 1), ("quarter", 4), ("month", 12)):
        return msg("a year earlier")
    if window.steps == 1:
        near = {
            "quarter": msg("a quarter earlier"),
            "month": msg("a month earlier"),
            "week": msg("a week earlier"),
            "day": msg("a day earlier"),
        }
        return near.get(grain, msg("the one before"))
    span = span_of(grain, steps) if grain in GRAINS else msg("{n} rows", n=steps)
    if window.steps == -1:
        return msg("the one after")
    return msg("{span} earlier", span=span) if window.steps > 0 else msg("{span} later", span=span)


def plain(naming: "Naming", figure: Expression) -> Phrase:
    """Without the word "total", where the words around it say as much."""
    asked = (
        figure.asked
        if isinstance(figure, Corrected) and figure.how in ("once", "apart")
        else figure
    )
    if isinstance(asked, Other) and not naming.column(asked.of):
        return plain(naming.within(asked.table), asked.of)
    if isinstance(asked, Figure) and asked.statistic == "sum" and asked.of:
        return _of_some(naming, plain(naming, asked.of), asked)
    return naming.name(figure)


def per_group(naming: "Naming", figure: Figure, keys: Sequence[Expression]) -> Phrase:
    """A figure of the groups' figures: "average sales per customer"."""
    if figure.of is None or figure.statistic == "sum":
        return naming.name(figure)
    name = naming.name(replace(figure, of=Named(plain(naming, figure.of), figure.of)))
    return msg("{figure} per {group}", figure=name, group=listed(map(naming.thing, keys)))
