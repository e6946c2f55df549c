"""Format 1's "heading" terms, which stood for the columns of a sheet with one for each month."""

from collections.abc import Collection, Sequence
from typing import Any

from core.store.format_1.nodes import Json, node

NEW_COLUMNS = {"en": ("Column", "Value"), "zh": ("列", "数值")}


def narrowed(plan: Json) -> Json:
    """A filter on headings chose columns, and no rows. Its terms now name only those."""
    measures = [_with_share(measure) for measure in plan.get("measures", ())]
    if comparison := plan.get("comparison"):
        sides = {name: _side(comparison[name], plan["measures"][0]) for name in ("first", "second")}
        plan = plan | {"comparison": comparison | sides}
    filters = plan.get("filters", ())
    result: Json = _narrowed(plan | {"measures": measures, "filters": _of_rows(filters)}, filters)
    return result


def unpivoted(plan: Json, taken: Collection[str], language: str) -> tuple[list[Json], Json]:
    """The step that makes rows of those columns, if the Plan needs it, and the Plan after it."""
    sides = [(plan.get("comparison") or {}).get(name, {}) for name in ("first", "second")]
    measures = [*plan["measures"], *(side["measure"] for side in sides if side.get("measure"))]
    terms = [*plan.get("groups", ()), *(measure.get("per") for measure in measures)]
    columns = list(dict.fromkeys(c for t in terms if _is_heading(t) for c in t["columns"]))
    if not columns:
        return [], plan
    heading, cell = (name + " *" * (name in taken) for name in NEW_COLUMNS[language])

    def changed(part: Any) -> Any:
        if isinstance(part, list):
            return [*map(changed, part)]
        if not isinstance(part, dict):
            return part
        if _is_heading(part):
            return {"columns": [heading]}
        return {name: changed(each) for name, each in part.items()}

    def long(measure: Json) -> Json:
        own = (measure.get("term") or {}).get("columns", ())
        is_wide = own and {*own} <= {*columns}
        only = own if is_wide else columns[:1]  # any other cell now stands on several rows
        return {
            **changed(measure),
            "term": {"columns": [cell]} if is_wide else measure.get("term"),
            "only": [{"term": {"columns": [heading]}, "values": only}] * (len(only) < len(columns)),
        }

    after = plan | {"groups": changed(plan.get("groups", [])), "in_file_order": True}
    after["measures"] = [*map(long, plan["measures"])]
    if comparison := plan.get("comparison"):
        moved = [
            side | {"measure": side.get("measure") and long(side["measure"])} for side in sides
        ]
        after["comparison"] = comparison | {"first": moved[0], "second": moved[1]}
    return [node("unpivot", columns=columns, heading=heading, cell=cell)], after


def _is_heading(term: Json | None) -> bool:
    return term is not None and term.get("op") == "heading"


def _of_rows(filters: Sequence[Json]) -> list[Json]:
    return [each for each in filters if not _is_heading(each.get("term"))]


def _side(side: Json, default: Json) -> Json:
    filters = side.get("filters", [])
    if side.get("measure") == {}:  # a count of rows, with all its defaults left out
        side = side | {"measure": {"aggregate": "count"}}
    if _of_rows(filters) == filters:
        return side
    measure = _narrowed(side.get("measure") or default, filters)
    return {"filters": _of_rows(filters), "measure": measure}


def _with_share(measure: Json) -> Json:
    part = measure.get("part", [])
    if _of_rows(part) == part:
        return measure
    share: Json = _narrowed(measure | {"part": []}, part) | {"over": measure["term"]}
    return share


def _narrowed(part: Any, filters: Sequence[Json]) -> Any:
    for each in (each for each in filters if _is_heading(each.get("term"))):
        series, negated = each["term"]["columns"], each.get("negated", False)
        part = _replaced(part, series, [c for c in series if (c in each["values"]) != negated])
    return part


def _replaced(part: Any, series: list[str], columns: list[str]) -> Any:
    if isinstance(part, list):
        return [_replaced(each, series, columns) for each in part]
    if not isinstance(part, dict):
        return part
    if part.get("columns") == series:
        return part | {"columns": columns}
    return {name: _replaced(each, series, columns) for name, each in part.items()}
