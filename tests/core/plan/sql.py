"""The random Plans worked out by SQLite, as they were asked, with none of the product's code."""

import sqlite3
import statistics
from itertools import count

from schemas.expression import (
    Band,
    Call,
    Column,
    Day,
    During,
    Listed,
    Other,
    Overall,
    Value,
    Window,
)
from schemas.plan import (
    Aggregate,
    Derive,
    Filter,
    LookUp,
    Match,
    Select,
    Sort,
    Split,
    Take,
    Unpivot,
)
from tests.core.plan.random_plans import ORDER, PRODUCT, STOCK, TOTAL

TEXTS = ("Order", "Customer", "Region", "Product", "Category")
FUNCTIONS = {
    "mean": "avg",
    "min": "min",
    "max": "max",
    "median": "median",
    "count": "count",
    "sum": "sum",
}


def fold(cell):
    return "".join(cell.lower().split()) if isinstance(cell, str) else cell


class Median(list):
    step = list.append

    def finalize(self):
        values = [value for value in self if value is not None]
        return statistics.median(values) if values else None


class Sql:
    def __init__(self, frames):
        self.database, self.frames, self.numbers = sqlite3.connect(":memory:"), frames, count()
        self.database.create_aggregate("median", 1, Median)
        self.database.create_function(
            "number", 1, lambda key: sum(map(ord, key)) + 977 * int("0" + key[1:])
        )
        for name, frame in frames.items():
            plain = frame.assign(**{c: frame[c].map(fold) for c in TEXTS if c in frame})
            plain = plain.assign(
                **{"Day": frame["Day"].dt.strftime("%F")} if "Day" in frame else {}
            )
            plain.to_sql(name, self.database, index=False)

    def rows(self, plan):
        query, columns, shown = self.query(plan)
        return self.database.execute(
            f"SELECT {', '.join(columns[e] for e in shown)} FROM ({query})"
        ).fetchall()

    def query(self, plan):
        columns = {Column(name): f'"{name}"' for name in self.frames[plan.table]}
        query, shown, keys = f"SELECT * FROM {plan.table}", list(columns), ()
        for step in plan.steps:
            is_ranked = (
                isinstance(step, Derive) and getattr(step.columns[0], "function", "") == "rank"
            )
            if keys and (is_ranked or isinstance(step, Filter | Take | Aggregate)):
                named = [k for k in keys if not (isinstance(step, Aggregate) and k in step.by)]
                query = (
                    f"SELECT * FROM ({query}) WHERE "
                    f"{' AND '.join(f'{columns[k]} IS NOT NULL' for k in named)}"
                )
            keys = step.by if isinstance(step, Aggregate) else keys
            query, columns, shown = self.step(step, f"({query})", columns, shown)
        return query, columns, shown

    def step(self, step, rows, columns, shown):
        def sql(expression):
            return self.sql(expression, columns)

        def named(expressions, write=sql):
            names = {each: f"c{next(self.numbers)}" for each in expressions}
            return names, ", ".join(f"{write(each)} AS {name}" for each, name in names.items())

        if isinstance(step, Filter):
            return (
                (
                    f"SELECT * FROM (SELECT *, {sql(step.test)} AS k{(n := next(self.numbers))} "
                    f"FROM {rows}) WHERE k{n}"
                ),
                columns,
                shown,
            )
        if isinstance(step, Derive | Select):
            names, listed = named(step.columns)
            return (
                f"SELECT *, {listed} FROM {rows}",
                columns | names,
                [*shown * isinstance(step, Derive), *names],
            )
        if isinstance(step, Aggregate):
            (keys, by), (figures, listed) = (
                named(step.by),
                named(step.figures, lambda f: self.figure(f, columns)),
            )
            grouping = f"GROUP BY {', '.join(keys.values())}" if keys else ""
            return (
                f"SELECT {by}{', ' * bool(by)}{listed} FROM {rows} {grouping}",
                keys | figures,
                [*keys, *figures],
            )
        if isinstance(step, Take):
            score, within = f"round({sql(step.by)}, 7)", self.partition(step.within, columns)
            window = f"({within} ORDER BY {score} {'DESC' if step.largest else ''})"
            places = (
                f"SELECT *, rank() OVER {window} AS best, count() OVER {window} AS worst FROM "
                f"{rows} WHERE {score} IS NOT NULL"
            )
            return (
                (
                    f"SELECT * FROM ({places}) WHERE best <= {step.count} AND worst >= "
                    f"{step.count * step.nth}"
                ),
                columns,
                shown,
            )
        if isinstance(step, LookUp | Match):
            other, theirs, _ = self.query(step.source)
            names = {Other(step.source.table, each): f"c{next(self.numbers)}" for each in theirs}
            listed = ", ".join(f"{theirs[each.of]} AS {name}" for each, name in names.items())
            (key,) = step.on if isinstance(step, LookUp) else step.rules[0].on
            on = f"{sql(key.own)} = {names[Other(step.source.table, key.other)]}"
            kind = "LEFT" if isinstance(step, LookUp) else "FULL"
            return (
                f"SELECT * FROM {rows} {kind} JOIN (SELECT {listed} FROM ({other})) ON {on}",
                columns | names,
                shown,
            )
        if isinstance(step, Unpivot):
            parts = (
                f"SELECT *, '{name.lower()}' AS Line, {name} AS Value FROM {rows}"
                for name in step.columns
            )
            return (
                " UNION ALL ".join(parts),
                columns | {Column("Line"): "Line", Column("Value"): "Value"},
                shown,
            )
        if isinstance(step, Split):
            tags = "(SELECT 'red' AS Tag UNION SELECT 'big' UNION SELECT 'new')"
            return (
                f"SELECT * FROM {rows} JOIN {tags} ON instr(Tags, Tag)",
                columns | {Column("Tag"): "Tag"},
                shown,
            )
        order = f"ORDER BY {sql(step.by)}" if isinstance(step, Sort) else ""
        return f"SELECT * FROM {rows} {order}", columns, shown

    def figure(self, figure, columns, over=""):
        cells = self.sql(figure.of or Value(1), columns)
        where = f"FILTER (WHERE {self.sql(figure.where, columns)})" if figure.where else ""
        if figure.statistic == "distinct":
            return f"count(DISTINCT {cells}) {where}"
        if figure.of in (TOTAL, STOCK):  # a symmetric aggregate, as in Looker
            mark = (
                f"number({columns[ORDER if figure.of == TOTAL else PRODUCT]}) * 1000000 + 0 * "
                f"{cells}"
            )
            cents = f"round({cells} * 100)"
            return (
                f"(sum(DISTINCT {mark} + {cents}) {where} - sum(DISTINCT {mark}) {where}) / 100.0"
            )
        return f"{FUNCTIONS[figure.statistic]}({cells}) {where} {over}"

    def partition(self, keys, columns):
        return f"PARTITION BY {', '.join(self.sql(key, columns) for key in keys)}" if keys else ""

    def sql(self, expression, columns):
        if expression in columns:
            return columns[expression]
        match expression:
            case Value(value=value) | Day(value=value):
                return str(value) if isinstance(value, int | float) else f"'{fold(str(value))}'"
            case Listed(of=of):
                return f"({self.sql(of, columns)} IN (SELECT Product FROM goods))"
            case During(period=period):
                year = f"substr(Day, 1, 4) = '{period.year}'" if period.year else "1"
                return (
                    f"({year} AND 0 + substr(Day, 6, 2) IN {(*(period.months or range(1, 13)), 0)})"
                )
            case Band():
                return "CASE WHEN Cost < 5 THEN 'low' WHEN Cost < 20 THEN 'fair' ELSE 'high' END"
            case Overall(figure=figure, by=by):
                return self.figure(figure, columns, f"OVER ({self.partition(by, columns)})")
            case Window():
                return self.window(expression, columns)
        return self.call(expression, [self.sql(each, columns) for each in expression.arguments])

    def window(self, window, columns):
        by, order = self.partition(window.by, columns), self.sql(window.order, columns)
        if window.function == "rank":
            return f"iif({order} IS NULL, NULL, rank() OVER ({by} ORDER BY round({order}, 7) DESC))"
        month = f"substr({order}, 1, 4) * 12 + substr({order}, 6, 2)"
        if window.function == "running":
            return f"total({self.sql(window.of, columns)}) OVER ({by} ORDER BY {month})"
        return (
            f"sum({self.sql(window.of, columns)}) OVER ({by} ORDER BY {month} RANGE BETWEEN 1 "
            "PRECEDING AND 1 PRECEDING)"
        )

    def call(self, expression: Call, arguments):
        function, (first, *others) = expression.function, arguments
        if function in (">", ">=", "<", "<="):
            rounded = [a if "Day" in first else f"round({a}, 7)" for a in arguments]
            return f"coalesce({rounded[0]} {function} {rounded[1]}, 0)"
        if function == "share" and getattr(expression.arguments[0], "statistic", "") in (
            "sum",
            "count",
        ):
            first = f"coalesce({first}, 0)"
        second = ", ".join(others)
        return {
            "=": f"coalesce({first} = {second}, 0)",
            "in": f"coalesce({first} IN ({second}), 0)",
            "between": f"({first} BETWEEN {' AND '.join(others)})",
            "contains": f"coalesce(instr({first}, {second}), 0) > 0",
            "empty": f"({first} IS NULL)",
            "not": f"(NOT ({first}))",
            "and": f"({first} AND {second})",
            "or": f"({first} OR {second})",
            "times": f"({first} * {second})",
            "minus": f"coalesce({first} - {second}, {first}, -{second})",
            "share": f"(1.0 * {first} / {second})",
            "over": f"(1.0 * {first} / {second})",
            "month": f"substr({first}, 1, 7)",
            "year": f"substr({first}, 1, 4)",
        }[function]
