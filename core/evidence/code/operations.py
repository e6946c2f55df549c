"""What arithmetic and the methods of pandas make of the values that go into them."""

import ast
from collections.abc import Mapping, Sequence
from math import log10

from core.evidence.code.flow import Flow, Form, blend
from core.evidence.code.positions import KEEPING_ORDER
from core.evidence.tags import united

COUNTING = {"len", "count", "size", "nunique", "value_counts", "shape", "crosstab", "Counter"}
STATISTICS = {
    **{name: name for name in ("sum", "mean", "median", "max", "min", "std")},
    **{"average": "mean", "nansum": "sum", "nanmean": "mean", "quantile": None, "var": None},
    **dict.fromkeys(("describe", "agg", "aggregate", "pivot_table", "mode", "corr", "prod"), None),
}
NAMING = {"idxmax": "max", "argmax": "max", "idxmin": "min", "argmin": "min"}
REORDERING = {"sort_values", "sort_index", "sorted", "groupby", "resample", "unique", "pivot"}
TESTING = {
    *("isin", "eq", "ne", "gt", "ge", "lt", "le", "between", "contains", "startswith", "endswith"),
    *("isna", "notna", "isnull", "notnull", "duplicated", "match", "fullmatch", "any", "all"),
}
ARITHMETIC: Mapping[str, ast.operator] = {
    **{"add": ast.Add(), "sub": ast.Sub(), "subtract": ast.Sub(), "mul": ast.Mult()},
    **{"multiply": ast.Mult(), "div": ast.Div(), "divide": ast.Div(), "truediv": ast.Div()},
}
# These may hand back figures of quite another sort.
OPAQUE = {"apply", "map", "transform", "pipe", "eval", "rank", "merge", "join", "days"}


def applied(name: str, flow: Flow) -> Flow:
    """The value after a method or function of this name."""
    sifted = flow.columns if name in ("str", "map") else frozenset()
    flow = flow.given(Flow(calls=frozenset([name]), sifted=sifted))
    if flow.order and name not in KEEPING_ORDER:
        flow = flow.each(order=0, end=0)
    if name in COUNTING or name in STATISTICS or name in NAMING:
        return _aggregated(name, flow)
    if name == "cumsum":
        return flow.noting("sum")
    if name in TESTING:
        return Flow(form="flag", raw=flow.raw, few=flow.few, scope=flow.scope).given(flow)
    if name in REORDERING:
        return flow.each(raw=False)
    if name in ("nlargest", "nsmallest"):
        return flow.each(raw=False, cut=True, sampled=flow.sampled or flow.few)
    if name in ("diff", "pct_change"):
        form = "fraction" if name == "pct_change" else flow.form
        return flow.each(signed=True, form=form, statistic=None, sides=None)
    if name == "abs":
        return flow.each(signed=False, sides=None)
    return flow.but(form=None, statistic=None) if name in OPAQUE else flow


def _aggregated(name: str, flow: Flow) -> Flow:
    statistic = STATISTICS.get(name) or NAMING.get(name)
    form: Form | None = flow.form
    is_a_count = name in COUNTING or (name, form) == ("sum", "flag")
    if noted := "distinct" if name == "nunique" else "count" if is_a_count else statistic:
        flow = flow.noting(noted)
    if is_a_count:
        flow = Flow(scope=flow.scope, cut=flow.cut, few=flow.few).given(flow)
        form, statistic = "count", "count"
    elif (name, form) == ("mean", "flag"):
        form, statistic = "fraction", None
    elif statistic not in ("sum", "max", "min") and form != "amount":
        form = form if statistic and form in ("fraction", "hundredths") else None
    # The largest of some totals is still a total.
    picked = statistic in ("max", "min")
    return flow.but(
        form=form,
        aggregated=True,
        statistic=None if picked and flow.statistic else statistic,
        picked=picked and flow.statistic is not None,
        sampled=flow.sampled or flow.few,
        raw=False,
        few=False,
        parts={key: _aggregated(name, part) for key, part in flow.parts.items()},
    )


def computed(operator: ast.operator, left: Flow, right: Flow) -> Flow:
    both = blend([left, right]).but(statistic=None)
    if left.from_data and right.from_data and not isinstance(operator, ast.Add):
        both = both.but(combined=True)
    if isinstance(operator, ast.BitAnd):
        return both.but(scope=united([left.scope, right.scope]))
    if isinstance(operator, ast.Mult | ast.Div) and (scaled := _scaled(operator, left, right)):
        return scaled
    is_a_total = left.statistic in ("sum", "count") and not right.from_data
    if is_a_total and isinstance(operator, ast.Div | ast.Add | ast.Sub):
        both = both.but(spread_over=both.spread_over | right.typed)
    sides = (left.scope, right.scope) if left.scope != right.scope else None
    if isinstance(operator, ast.Sub):
        if not right.from_data:
            return both.but(signed=left.sides is not None)
        kept = left.from_data
        return both.but(signed=kept, sides=sides if kept else None)
    if isinstance(operator, ast.Div) and right.from_data:
        form = "hundredths" if left.factor == 100 else "fraction"
        sides = left.sides if left.signed else sides
        return both.but(
            form=form, factor=1, sides=sides, signed=left.signed, scope=left.scope or both.scope
        )
    return both if isinstance(operator, ast.Add | ast.BitOr) else both.but(form=None)


def _scaled(operator: ast.operator, left: Flow, right: Flow) -> Flow | None:
    """A change of unit: times 100 for a percentage, or over 10,000 for 万."""
    if isinstance(operator, ast.Mult) and not left.from_data:
        left, right = right, left
    size = next(iter(right.typed), 0)
    if right.from_data or len(right.typed) != 1 or size < 10 or not log10(size).is_integer():
        return None
    factor = size if isinstance(operator, ast.Mult) else 1 / size
    if factor == 100 and left.form == "fraction":
        return left.but(form="hundredths", parts={}).given(right)
    return left.but(factor=left.factor * factor, form=None, parts={}).given(right)


def aggregated_by(flow: Flow, how: ast.expr, named: Sequence[tuple[str, Flow]]) -> Flow:
    """`agg("sum")`, `agg(["mean", "median"])` or `agg({"Sales": "sum"})`."""
    match how:
        case ast.Constant(value=str(name)):
            return applied(name, flow)
        case ast.List(elts=names) | ast.Tuple(elts=names):
            given = [n.value for n in names if isinstance(n, ast.Constant)]
            named = [(str(name), applied(str(name), flow)) for name in given]
    return applied("agg", flow).but(form=None, parts=dict(named))
