"""What goes into one expression of the code."""

import ast
from abc import ABC, abstractmethod

from core.evidence.code.flow import Flow, blend, constant
from core.evidence.code.operations import applied, computed
from core.evidence.code.positions import is_a_counter, is_few, is_in_file_order, side_of, taken
from core.evidence.code.selection import scope_of
from core.evidence.tags import CALENDAR, Lexicon, Tags

MOST_ITEMS = 12


class Reader(ABC):
    def __init__(self, lexicon: Lexicon, whole: int) -> None:
        self.lexicon, self.whole = lexicon, whole
        table = Flow(from_data=True, raw=True)
        self.names = {"df": table, "tables": table}

    def bind(self, target: ast.expr, flow: Flow) -> None:
        if isinstance(target, ast.Name):
            self.names[target.id] = flow
        elif isinstance(target, ast.Tuple | ast.List):
            for position, item in enumerate(target.elts):
                self.bind(item, flow.parts.get(position) or flow.but(parts={}))

    def read(self, node: ast.AST) -> Flow:
        match node:
            case ast.Constant(value=value):
                return constant(value)
            case ast.Name(id=name):
                return self.names.get(name, Flow(calls=frozenset([name])))
            case ast.Attribute(value=holder, attr=name):
                return self._attribute(self.read(holder), name)
            case ast.Subscript(value=holder, slice=key):
                return self._indexed(self.read(holder), key)
            case ast.Call():
                return self._call(node)
            case ast.BinOp(left=left, op=operator, right=right):
                return computed(operator, self.read(left), self.read(right))
            case ast.Compare():
                return self._compare(node)
            case ast.UnaryOp(operand=operand):
                return self.read(operand).but(scope={}, signed=False, sides=None, order=0, steps=0)
            case ast.IfExp(test=test, body=body, orelse=other):
                return blend([self.read(body), self.read(other)]).given(self.read(test))
        return self._collection(node)

    def _collection(self, node: ast.AST) -> Flow:
        match node:
            case ast.Dict(keys=keys, values=values):
                flows = [self.read(value) for value in values]
                pairs = zip(keys, flows, strict=True)
                parts = {k.value: flow for k, flow in pairs if isinstance(k, ast.Constant)}
                return blend(flows).given(*map(self.read, filter(None, keys))).holding(parts)
            case ast.List(elts=items) | ast.Tuple(elts=items):
                flows = [self.read(item) for item in items]
                return blend(flows).holding(dict(enumerate(flows)))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehension(node)
            case ast.Lambda(args=arguments, body=body):
                outer = self.names
                self.names = outer | {each.arg: Flow(from_data=True) for each in arguments.args}
                flow, self.names = self.read(body), outer
                return flow
            case ast.FormattedValue(value=value):
                return self.read(value)
            case ast.NamedExpr(target=target, value=value):
                self.bind(target, self.read(value))
        return blend(self.read(n) for n in ast.iter_child_nodes(node) if isinstance(n, ast.expr))

    def _comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
    ) -> Flow:
        outer, conditions = self.names, []
        self.names = dict(outer)
        for loop in node.generators:
            items = self.read(loop.iter)
            self.bind(loop.target, items.but(parts={}, raw=False, order=0))
            conditions += [items, *map(self.read, loop.ifs)]
        if isinstance(node, ast.DictComp):
            flow = self.read(node.value).given(self.read(node.key))
        else:
            flow = self.read(node.elt)
        if isinstance(node, ast.ListComp) and _is_written_out(node):
            parts = {}
            for position, item in conditions[0].parts.items():
                self.bind(node.generators[0].target, item)
                parts[position] = self.read(node.elt)
            flow = flow.holding(parts)
        self.names = outer
        return flow.given(*conditions).but(few=any(each.few for each in conditions))

    def _attribute(self, holder: Flow, name: str) -> Flow:
        if name in self.lexicon.columns and name not in ("size", "count", "index", "values"):
            return self._column(holder, name)
        if name == "index":
            return Flow(
                scope=holder.scope, few=holder.few, order=holder.order, end=holder.end
            ).given(holder)
        return applied(name, holder)

    def _column(self, holder: Flow, name: str) -> Flow:
        named = constant(name)
        if name in holder.parts:
            part = holder.parts[name].given(holder, named)
            return part.but(
                raw=holder.raw, few=holder.few, cut=holder.cut, order=holder.order, end=holder.end
            )
        if name not in self.lexicon.columns:
            return holder.given(named).but(parts={})
        form = holder.form or ("amount" if self.lexicon.columns[name].is_numeric else None)
        column = holder.given(named).but(columns=frozenset([name]), form=form, parts={})
        if holder.statistic and not holder.columns:  # `groupby("Team").sum()["Pay"]`
            return column.but(aggregated=False).noting(holder.statistic).but(aggregated=True)
        return column

    def _indexed(self, holder: Flow, key: ast.expr) -> Flow:
        """The first key is the one that picks rows."""
        row = key.elts[0] if isinstance(key, ast.Tuple) and key.elts else key
        flow = self._subscript(holder, key)
        if (
            is_in_file_order(holder)
            and is_a_counter(row)
            and is_few(self.read(row).steps, self.whole)
        ):
            flow = flow.each(sampled=True)
        is_a_column = isinstance(row, ast.Constant) and isinstance(row.value, str)
        return flow if is_a_column else taken(flow, side_of(row))

    def _subscript(self, holder: Flow, key: ast.expr) -> Flow:
        match key:
            case ast.Tuple(elts=keys):
                for position, each in enumerate(keys):
                    if not (position and isinstance(each, ast.Slice)):
                        holder = self._subscript(holder, each)
                return holder
            case ast.Slice(step=ast.Constant(value=int(step))) if step > 2 and holder.raw:
                return holder.each(few=True)
            case ast.Slice(lower=lower, upper=upper):
                # Rows 4 to 9 are a block that was chosen, as a section of a form is.
                is_block = isinstance(lower, ast.Constant) and lower.value
                count = None if is_block else upper or _from_end(lower)
                return self._first_rows(holder, count).given(self.read(key))
            case ast.Constant(value=str(name)) if name in (*holder.parts, *self.lexicon.columns):
                return self._column(holder, name).narrowed(self._period_of_column(name))
            case ast.Constant(value=int(position)) if position in holder.parts:
                return holder.parts[position]
        chosen = self.read(key)
        if chosen.form == "flag":
            return holder.narrowed(chosen.scope).given(chosen)
        if measured := self._columns_in(chosen):
            return holder.given(chosen).but(columns=measured)
        picked = holder.narrowed(scope_of(chosen, holder, self.lexicon)).given(chosen)
        return picked.but(picked=not holder.raw)

    def _columns_in(self, chosen: Flow) -> frozenset[str]:
        return frozenset(() if chosen.from_data else chosen.texts & self.lexicon.columns.keys())

    def _period_of_column(self, name: str) -> Tags:
        return {d: keys for d, keys in self.lexicon.tags_of(name).items() if d in CALENDAR}

    def _first_rows(self, holder: Flow, count: ast.expr | None) -> Flow:
        if count is None or isinstance(count, ast.UnaryOp):
            return holder
        size = self.read(count)
        if not holder.raw or ("str" in holder.calls and holder.columns):
            return holder.each(cut=holder.cut or not holder.raw)
        return holder.each(few=holder.few or self._is_few(size))

    def _is_few(self, size: Flow) -> bool:
        return not size.from_data and is_few(max(size.numbers, default=0), self.whole)

    def _compare(self, node: ast.Compare) -> Flow:
        left, *others = sides = [self.read(side) for side in (node.left, *node.comparators)]
        scope: Tags = {}
        if isinstance(node.ops[0], ast.Eq | ast.In):
            tested, wanted = (left, others[0]) if left.from_data else (others[0], left)
            scope = scope_of(wanted, tested, self.lexicon)
        flag = Flow(form="flag", scope={**left.scope, **scope}, few=left.few).given(*sides)
        match node:
            case ast.Compare(
                left=ast.Attribute(value=ast.Name() as rows, attr="index"),
                ops=[ast.Lt() | ast.LtE()],
            ) if is_in_file_order(self.read(rows)) and self._is_few(others[0]):
                return flag.but(sampled=True)
        return flag

    @abstractmethod
    def _call(self, call: ast.Call) -> Flow: ...


def _is_written_out(node: ast.ListComp) -> bool:
    """One plain loop over a short list, so that each item has its place in the result."""
    loop, *others = (each for each in ast.walk(node) if isinstance(each, ast.comprehension))
    is_short = isinstance(loop.iter, ast.List | ast.Tuple) and len(loop.iter.elts) <= MOST_ITEMS
    return is_short and not others and not loop.ifs


def _from_end(lower: ast.expr | None) -> ast.expr | None:
    """The 10 of `[-10:]`."""
    return lower.operand if isinstance(lower, ast.UnaryOp) else None
