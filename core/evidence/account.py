"""What a model's code really used, told from the code and not by the model."""

import ast
from collections.abc import Collection, Iterable, Iterator

from core.evidence.code.flow import Aggregation
from core.evidence.run import Run
from core.evidence.words import plain_name
from core.language.spans import fold
from core.present.translations import translate
from schemas.message import Language, Message, msg

MOST = 6  # of each kind of thing
_SIGNS = {ast.Eq: "=", ast.NotEq: "≠", ast.Gt: ">", ast.GtE: "≥", ast.Lt: "<", ast.LtE: "≤"}
_METHODS = {"eq": "=", "isin": "=", "ne": "≠", "gt": ">", "ge": "≥", "lt": "<", "le": "≤"}
_OPPOSITES = {"=": "≠", "≠": "=", ">": "≤", "≥": "<", "<": "≥", "≤": ">"}
_PARTS = {"year": msg("year of {column}"), "month": msg("month of {column}")}


def account_of(run: Run, language: Language) -> str:
    if run.program.subject != "data":
        return ""
    flow, columns = run.flow, run.lexicon.columns
    read = [name for name in columns if name in flow.texts or name in flow.calls]
    tests = list(_tests(ast.parse(run.program.code), read, language))
    said = {name for each in flow.aggregations for name in each.columns}
    said |= flow.grouped_by | {name for name, _ in tests}
    figures = sorted({translate(_figure(each), language) for each in flow.aggregations})
    groups, others = (
        [n for n in read if n in names] for names in (flow.grouped_by, set(read) - said)
    )
    parts: list[Message | None] = [
        msg("Computed: {figures}.", figures=_listed(figures)) if figures else None,
        msg("Grouped by: {columns}.", columns=_named(groups)) if groups else None,
        msg("Tests: {tests}.", tests=_listed(text for _, text in tests)) if tests else None,
        msg("Columns read: {columns}.", columns=_named(others)) if others else None,
    ]
    return " ".join(translate(part, language) for part in parts if part)


def names_unread_column(told: str, run: Run) -> bool:
    """The account names some figures of the table, and the code read none of them."""
    flow, text = run.flow, fold(told)
    numeric = [name for name, column in run.lexicon.columns.items() if column.is_numeric]
    named = [n for n in numeric if (f"of {plain_name(n)}" if n.isascii() else fold(n)) in text]
    is_summed = any(each.columns for each in flow.aggregations)
    return bool(named) and is_summed and not any(n in flow.texts or n in flow.calls for n in named)


def _figure(each: Aggregation) -> Message:
    of = _named(sorted(each.columns))
    if each.combined:
        of = f"({of})"
    return {
        "count": msg("a count"),
        "distinct": msg("number of different {of}", of=of),
        "sum": msg("sum of {of}", of=of),
        "mean": msg("mean of {of}", of=of),
        "median": msg("median of {of}", of=of),
        "max": msg("greatest {of}", of=of),
        "min": msg("least {of}", of=of),
    }.get(each.statistic, msg("spread of {of}", of=of))


def _tests(
    node: ast.AST, read: Collection[str], language: Language, negated: bool = False
) -> Iterator[tuple[str, str]]:
    """Each comparison of a column with constants, by its column. Others count as columns read."""
    match node:
        case ast.UnaryOp(op=ast.Invert() | ast.Not(), operand=operand):
            yield from _tests(operand, read, language, not negated)
            return
        case ast.Compare(left=subject, ops=[operator], comparators=[other]):
            sign = _SIGNS.get(type(operator))
        case ast.Call(func=ast.Attribute(value=subject, attr=method), args=[other]):
            sign = _METHODS.get(method)
        case _:
            sign = None
    if sign and (values := _constants(other)) and (tested := _subject(subject, read, language)):
        yield tested[0], f"{tested[1]} {_OPPOSITES[sign] if negated else sign} {values}"
    for child in ast.iter_child_nodes(node):
        yield from _tests(child, read, language, negated and isinstance(node, ast.BinOp))


def _subject(node: ast.expr, read: Collection[str], language: Language) -> tuple[str, str] | None:
    match node:
        case ast.Attribute(value=ast.Attribute(value=dates, attr="dt"), attr=part) if (
            part in _PARTS
        ):
            if found := _subject(dates, read, language):
                message = _PARTS[part].model_copy(update={"values": {"column": found[1]}})
                return found[0], translate(message, language)
        case ast.Subscript(slice=ast.Constant(value=str(name))) | ast.Attribute(attr=name):
            return (name, _named([name])) if name in read else None
    return None


def _constants(node: ast.expr) -> str:
    match node:
        case ast.Call(func=ast.Attribute(attr="Timestamp"), args=[text]):
            return _constants(text)
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            values = list(map(_constants, items))
            return _listed(values, " / ") if all(values) else ""
        case ast.Constant(value=str() | int() | float() as value):
            return str(value)[:60]
    return ""


def _named(columns: Iterable[str]) -> str:
    return _listed(f"“{name}”" for name in columns)


def _listed(texts: Iterable[str], between: str = ", ") -> str:
    different = list(dict.fromkeys(texts))
    return between.join(different[:MOST] + ["…"] * bool(different[MOST:]))
