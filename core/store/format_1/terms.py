"""Format 1's terms, filters and measures, as expressions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.store.format_1.nodes import (
    Json,
    call,
    column,
    compared,
    figure,
    is_filled,
    joined,
    node,
    overall,
    position,
)

DAY = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Terms:
    own: Mapping[str, Json] = field(default_factory=dict)  # the table's columns, where known
    other: Mapping[str, Json] = field(default_factory=dict)  # those that only a joined table has
    other_table: str = ""

    def about(self, term: Json, what: str) -> str | None:
        name = term["columns"][0]
        found: str | None = (self.own.get(name) or self.other.get(name) or {}).get(what)
        return found

    def is_date(self, term: Json) -> bool:
        return self.about(term, "kind") in ("date", "datetime")

    def term(self, term: Json) -> Json:
        op = term.get("op", "column")
        cells = [
            node("other", table=self.other_table, of=column(n)) if n in self.other else column(n)
            for n in term["columns"]
        ]
        if op in ("over", "days"):
            return call(op, cells[0], cells[-1])
        if op in ("plus", "minus", "times"):
            return call(op, *cells) if cells[1:] else cells[0]
        return cells[0] if op == "column" else call(op, cells[0])

    def test(self, filters: Sequence[Json]) -> Json | None:
        tests = [(self._test(each), each.get("negated")) for each in filters]
        return joined("and", *(call("not", test) if negated else test for test, negated in tests))

    def figure(self, measure: Json, keys: Sequence[Json] = (), where: Json | None = None) -> Json:
        where = joined("and", where, self.test(measure.get("only", ())))
        if part := measure.get("part"):
            whole = measure | {"part": (), "only": ()}
            own = self.figure(whole, keys, joined("and", where, self.test(part)))
            return call("share", own, self.figure(whole, keys, where))
        term, scale, unit = measure.get("term"), measure.get("scale", 1), measure.get("unit")
        of, statistic = term and self.term(term), measure.get("aggregate", "count")
        if term and scale != 1:
            by = ("times", scale) if scale > 1 else ("over", round(1 / scale, 9))
            of = node("named", label=_label(term), of=call(by[0], of, by[1]), unit=unit or "")
        if term and (below := measure.get("over")):
            ratio = call("over", figure("sum", of, where), figure("sum", self.term(below), where))
            is_percent = unit is None and self.about(term, "unit") == self.about(below, "unit")
            label = f"{_label(term)} ÷ {_label(below)}"
            return node("named", label=label, of=ratio, unit=unit, percent=is_percent)
        if per := measure.get("per"):
            return _of_totals(statistic, of, self.term(per), keys, where)
        return _statistic(statistic, of, where)

    def _test(self, condition: Json) -> Json:
        test, values = condition.get("test", "is"), condition.get("values", [])
        if not (term := condition.get("term")):
            return self._of_whole_rows(test)
        cells, sign = self.term(term), "=" if test == "is" else test
        if (period := condition.get("period")) is not None:
            return node("during", of=cells, period=period)
        if other := condition.get("other"):
            return call(sign, cells, self.term(other))
        if statistic := condition.get("overall"):
            return call(sign, cells, overall(figure(statistic, cells)))
        if those := self.test(condition.get("like", ())):
            return _like(cells, test, those)
        if test == "repeated":
            return call(">", overall(figure("count", cells), cells), 1)
        if test == "listed":
            return node("listed", of=cells, table=values[0], column=values[1])
        if test in ("empty", "contains", "starts", "ends"):
            return call(test, cells, *map(str, values))
        return compared(cells, test, self.values(term, values))

    def values(self, term: Json, values: list[object]) -> list[object]:
        op = term.get("op", "column")
        if op in ("year", "quarter", "month"):
            return [str(value) for value in values]
        if op in ("day", "week") or (op == "column" and self.is_date(term)):
            return [node("day", value=v) if DAY.fullmatch(str(v)) else v for v in values]
        return values

    def _of_whole_rows(self, test: str) -> Json:
        if not (every := [*map(column, self.own)]):
            raise LookupError("the table's columns are no longer known")
        if test == "empty":
            return call("or", *(call("empty", each) for each in every))
        return call(">", position(*every), 1)


def _like(cells: Json, test: str, those: Json) -> Json:
    if test not in ("is", "having"):
        return call(test, cells, overall(figure("max" if ">" in test else "min", cells, those)))
    has_some = call(">", overall(figure("count", cells, those), cells), 0)
    return has_some if test == "having" else call("and", has_some, call("not", those))


def _statistic(statistic: str, of: Json | None, where: Json | None) -> Json:
    if statistic == "range":
        return call("minus", figure("max", of, where), figure("min", of, where))
    return figure(statistic, of, where)


def _of_totals(
    statistic: str, of: Json | None, per: Json, keys: Sequence[Json], where: Json | None
) -> Json:
    """Such as the average per person: a statistic of each person's total."""
    where = joined("and", where, is_filled(per))
    total = figure("sum" if of else "count", of, where)
    if statistic == "mean":
        return call(
            "over", total, figure("distinct", per, joined("and", where, of and is_filled(of)))
        )
    once = None if statistic in ("min", "max", "range") else position(*keys, per, where or {})
    return _statistic(
        statistic, overall(total, *keys, per), joined("and", where, once and call("=", once, 1))
    )


def _label(term: Json) -> str:
    signs = {"minus": " − ", "times": " × ", "over": " ÷ ", "days": " → "}
    return signs.get(term.get("op", ""), " + ").join(term["columns"])
