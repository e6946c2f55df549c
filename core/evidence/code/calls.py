"""What goes into a call of a function or a method."""

import ast

from core.evidence.code.expressions import Reader
from core.evidence.code.flow import Flow, blend, constant
from core.evidence.code.operations import ARITHMETIC, STATISTICS, aggregated_by, applied, computed
from core.evidence.code.positions import FIRST, LAST, ranked, steps_of, taken
from core.evidence.code.selection import queried, scope_of

MODULES = {"pd", "np", "math", "statistics", "re", "datetime", "dt", "collections", "itertools"}
# Functions whose arguments are figures. Those of any other are settings, as in `head(5)`.
WRAPPING = {
    *("round", "int", "float", "str", "abs", "sum", "mean", "median", "max", "min", "len", "list"),
    *("tuple", "dict", "set", "zip", "sorted", "array", "Series", "DataFrame", "concat", "ceil"),
    *("floor", "Decimal", "average", "std", "enumerate", "Counter", "to_numeric", "format"),
}
TAKING_ALL = {"zip", "max", "min", "dict", "format", "DataFrame", "Series"}
SELECTING = {"isin", "eq", "get", "xs", "get_group"}
# The first parameters of each, and those among them that are keys.
GROUPING = {
    "groupby": ["by"],
    "resample": [],
    "pivot_table": ["values", "index", "columns", "aggfunc"],
}
KEYS = ("by", "on", "index", "columns")


class CallReader(Reader):
    def _call(self, call: ast.Call) -> Flow:
        given = [self.read(argument) for argument in call.args]
        named = {keyword.arg or "": self.read(keyword.value) for keyword in call.keywords}
        settings = [*given, *named.values()]
        match call.func:
            case ast.Attribute(value=ast.Name(id=module), attr=name) if (
                module in MODULES and module not in self.names
            ):
                flow = self._function_call(name, given, named)
            case ast.Attribute(value=holder, attr=name):
                flow = self._method(name, self.read(holder), call, given, named)
            case ast.Name(id=name) if name not in self.names:
                flow = self._function_call(name, given, named)
            case function:
                flow = self.read(function).but(few=any(each.few for each in given))
                flow = flow.but(sampled=flow.sampled or flow.few)
        if "normalize" in named and flow.form == "count":
            flow = flow.but(form="fraction", statistic=None)
        is_rounding = getattr(call.func, "attr", getattr(call.func, "id", "")) == "round"
        return flow.given(*(each for each in settings if each.from_data or not is_rounding))

    def _function_call(self, name: str, given: list[Flow], named: dict[str, Flow]) -> Flow:
        if name == "range" and (steps := steps_of(given)):
            return Flow(calls=frozenset([name]), steps=steps)
        if name not in WRAPPING:
            data = blend(each for each in (*given, *named.values()) if each.from_data)
            flow = applied(name, data.but(form=None, statistic=None))
            return flow.but(form=None, statistic=None) if "aggfunc" in named else flow
        figures = given if name in TAKING_ALL else given[:1]
        figures = figures + [f for key, f in named.items() if key == "data" or name == "dict"]
        if name in ("DataFrame", "Series"):
            figures = figures[:1]
        flow = figures[0] if len(figures) == 1 else blend(figures)
        if name == "sum" and flow.typed == {1} and not flow.columns:
            flow = flow.but(form="flag")
        return applied(name, flow.holding(named) if name == "dict" and named else flow)

    def _method(
        self, name: str, holder: Flow, call: ast.Call, given: list[Flow], named: dict[str, Flow]
    ) -> Flow:
        holder = self._grouped(name, holder, given, named)
        if name in ARITHMETIC and given:
            return computed(ARITHMETIC[name], holder, given[0])
        if name in ("head", "tail", "sample"):
            count = [*call.args, *(k.value for k in call.keywords if k.arg == "n"), ast.Constant(5)]
            side = {"head": FIRST, "tail": LAST}.get(name, 0)
            is_all_but = isinstance(count[0], ast.UnaryOp)
            return taken(self._first_rows(holder, count[0]), 0 if is_all_but else side)
        if name in ("agg", "aggregate"):
            return self._aggregate(holder, call)
        if name in ("query", "eval") and given:
            return queried(applied(name, holder), given[0], self.names, self.lexicon)
        if name == "assign":
            return holder.holding({**holder.parts, **named})
        if name in ("format", "join", "map") and (name == "map" or not holder.from_data):
            return blend([applied(name, holder), *given]).but(form=None, statistic=None)
        if name in SELECTING and given:
            holder = holder.narrowed(scope_of(given[0], holder, self.lexicon))
        if name in ("apply", "merge"):
            passed = Flow().given(*given, *named.values())
            holder = holder.but(sifted=holder.sifted | holder.columns | passed.texts | passed.calls)
        if name in ("apply", "pivot_table", "merge"):
            holder = holder.but(columns=frozenset(), parts={} if name == "apply" else holder.parts)
        flow = _across_rows(applied(name, holder), holder, named)
        if name in ("sort_values", "nlargest", "nsmallest", "value_counts"):
            key = (
                flow
                if name == "value_counts"
                else self._sort_key(holder, [*given, *named.values()])
            )
            return ranked(flow, name, call, key)
        if name == "rename":
            return flow.but(parts=_renamed(flow, call))
        return flow.but(parts={}) if name in ("T", "unstack", "stack") else flow

    def _grouped(self, name: str, holder: Flow, given: list[Flow], named: dict[str, Flow]) -> Flow:
        """Notes the keys of a grouping, and what is aggregated by a name in quotes."""
        if name == "transform" and given and len(one := given[0].texts & STATISTICS.keys()) == 1:
            return holder.noting(min(one))
        if name not in GROUPING:
            return holder
        settings = dict(zip(GROUPING[name], given, strict=False)) | named
        keys = Flow().given(*(settings[key] for key in KEYS if key in settings))
        holder = holder.given(Flow(grouped_by=self._columns_named(keys)))
        values, how = settings.get("values", Flow()), settings.get("aggfunc", constant("mean"))
        for statistic in (how.texts | how.calls) & {"sum", "mean"}:
            holder = holder.given(holder.but(columns=self._columns_named(values)).noting(statistic))
        return holder

    def _columns_named(self, flow: Flow) -> frozenset[str]:
        return frozenset(flow.texts & self.lexicon.columns.keys())

    def _sort_key(self, holder: Flow, settings: list[Flow]) -> Flow:
        """Nothing is known of an order by several columns, or by one of labels."""
        by = Flow().given(*settings).texts
        if len(by) != 1:
            return Flow() if by else holder
        column = self.lexicon.columns.get(min(by))
        is_a_figure = column is not None and column.is_numeric
        return self._column(holder, min(by)) if is_a_figure else holder.parts.get(min(by), Flow())

    def _aggregate(self, holder: Flow, call: ast.Call) -> Flow:
        wanted: list[tuple[object, ast.expr, ast.expr]] = []
        for keyword in call.keywords:
            if isinstance(pair := keyword.value, ast.Tuple) and len(pair.elts) == 2:
                wanted.append((keyword.arg, pair.elts[0], pair.elts[1]))
        how = call.args[0] if call.args else ast.Constant(None)
        if isinstance(how, ast.Dict):
            pairs = zip(how.keys, how.values, strict=True)
            wanted += [(k.value, k, v) for k, v in pairs if isinstance(k, ast.Constant)]
        named = [
            (str(name), aggregated_by(self._subscript(holder, column), function, ()))
            for name, column, function in wanted
        ]
        return aggregated_by(holder, how, named)


def _across_rows(flow: Flow, holder: Flow, named: dict[str, Flow]) -> Flow:
    """With `axis=1` each row keeps a figure of its own."""
    if "axis" not in named or 0 in named["axis"].numbers:
        return flow
    return flow.but(aggregations=holder.aggregations, aggregated=holder.aggregated)


def _renamed(flow: Flow, call: ast.Call) -> dict[object, Flow]:
    names: dict[object, object] = {
        old.value: new.value
        for given in (keyword.value for keyword in call.keywords)
        if isinstance(given, ast.Dict)
        for old, new in zip(given.keys, given.values, strict=True)
        if isinstance(old, ast.Constant) and isinstance(new, ast.Constant)
    }
    return {names.get(key, key): part for key, part in flow.parts.items()}
