"""Expressions and steps as format 2 stores them."""

from typing import Any

Json = dict[str, Any]


def node(kind: str, **fields: Any) -> Json:
    return {"kind": kind} | {name: field for name, field in fields.items() if field is not None}


def column(name: str) -> Json:
    return node("column", name=name)


def call(function: str, *arguments: Any) -> Json:
    """Whatever is not a node is a value."""
    listed = [a if isinstance(a, dict) else {"kind": "value", "value": a} for a in arguments]
    return node("call", function=function, arguments=listed)


def figure(statistic: str, of: Json | None = None, where: Json | None = None) -> Json:
    return node("figure", statistic=statistic, of=of, where=where)


def overall(of: Json, *by: Json) -> Json:
    return node("overall", figure=of, by=list(by))


def position(*by: Json) -> Json:
    return node("window", function="position", by=list(by))


def is_filled(expression: Json) -> Json:
    return call("not", call("empty", expression))


def joined(function: str, *tests: Json | None) -> Json | None:
    """With "and" or "or"."""
    given = [test for test in tests if test]
    return call(function, *given) if given[1:] else next(iter(given), None)


def kept(*tests: Json | None) -> list[Json]:
    """The step that keeps the rows which pass them all, if there are any."""
    test = joined("and", *tests)
    return [node("filter", test=test)] if test else []


def compared(subject: Json, test: str, values: list[Any]) -> Json:
    if test == "between":
        return call(test, subject, values[0], values[-1])
    if test == "is":
        return call("in" if values[1:] else "=", subject, *values)
    return call(test, subject, values[0])


def ranked(rank: Json, by: Json | None, *within: Json) -> Json:
    largest, count = rank.get("largest", True), rank.get("count", 1)
    if count is None:
        return node("sort", by=by or position(), descending=largest)
    return node("take", count=count, by=by, largest=largest, nth=rank.get("nth"), within=[*within])
