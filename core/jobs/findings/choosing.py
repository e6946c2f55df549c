"""Which figures of a table to look into. That follows from the Meaning."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from core.jobs.findings.dating import unpivoted
from core.jobs.findings.narrowing import in_one_unit, sides
from core.jobs.findings.subject import ONE, Subject
from core.meaning import Catalog
from core.meaning.formulas import formulas, holders
from core.meaning.vocabulary import is_a
from core.plan.words import Naming
from core.plan.words.nouns import in_plural
from schemas.expression import Call, Column, Expression, Figure, Named
from schemas.meaning import Meaning
from schemas.message import msg
from schemas.trees import call, columns_in, unnamed

LEADING = ("revenue", "spend", "actual", "amount", "cost", "fee", "debit", "credit", "salary")
# With the way that is better. Spending under budget is good, and sales under target are not.
RATES = {"margin": 1, "defect_rate": -1, "attendance_rate": 1, "click_rate": 1, "completion": 0}
RATES |= {"rating": 1}
MISHAPS = ("late", "absence", "delay", "downtime", "elapsed", "overtime")  # told as averages


def leading_amounts(catalog: Catalog, table: str) -> list[Expression]:
    """What people total in this table, the likeliest first. A running balance is not one."""
    meaning, info = catalog.meaning(table), catalog.tables[table].info
    held = [name for concept in LEADING for name in holders(concept, meaning)]

    def rank(name: str) -> tuple[bool, ...]:
        measure, concepts = meaning.measure(name), meaning.concepts.get(name, ())
        assert measure
        is_secondary = any(is_a(concept, "secondary") for concept in concepts)
        return is_secondary, measure.adds != "freely", name not in held, not measure.money

    adding = [m.column for m in meaning.measures if m.adds != "never" and not m.running]
    names = sorted((n for n in dict.fromkeys(held + adding) if n in adding), key=rank)
    found: list[Expression] = [Column(name) for name in names if not info.column(name).hidden]
    worked_out = [] if {*held} & {*adding} else formulas(meaning).get("amount", [])[:1]
    return [*worked_out, *found]


def main_subject(rows: Subject, amount: Expression | None) -> Subject:
    if amount is None and (wide := unpivoted(rows)):
        return wide
    return about(rows, amount or [*leading_amounts(rows.catalog, rows.table), ONE][0])


def about(rows: Subject, amount: Expression) -> Subject:
    """The same rows, for one amount. A price or a rate is averaged, and never added up."""
    naming, bare = rows.naming, unnamed(amount)
    if amount == ONE:
        things = in_plural(naming.row, rows.language) if naming.row else None
        name = msg("the number of {things}", things=things) if things else msg("the number of rows")
        return replace(rows, name=name)
    subject = replace(rows, name=naming.name(amount), asked=amount, amount=amount)
    measures = [m for name in columns_in(amount) if (m := rows.meaning.measure(name))]
    if isinstance(bare, Call) and bare.function in ("over", "share"):
        above, below = bare.arguments
        is_percent = len({m.money for m in measures}) == 1 and below != ONE
        both = call("not", call("or", *(call("empty", Column(c)) for c in columns_in(bare))))
        return replace(
            subject, kind="rate", amount=above, base=below, is_percent=is_percent, side=both
        )
    if isinstance(bare, Column) and measures and measures[0].adds == "never":
        ratio, filled = measures[0].ratio, call("not", call("empty", bare))
        if ratio and ratio.scale == 1:
            return about(
                rows, Named(subject.name, call("over", ratio.numerator, ratio.denominator))
            )
        mean = naming.name(Figure("mean", bare))
        return replace(subject, name=mean, kind="rate", side=filled)
    if level := next((m for m in measures if m.adds == "latest"), None):
        return replace(subject, kind="level", day=Column(level.date) if level.date else rows.day)
    return subject


def subjects_of(rows: Subject) -> list[Subject]:
    """The main figure first. Each further one makes every test stricter, so there are few."""
    if wide := unpivoted(rows):
        return [wide]
    meaning, amounts = rows.meaning, leading_amounts(rows.catalog, rows.table)
    levels = [Column(m.column) for m in meaning.measures if m.adds == "never"]
    is_series = bool({*columns_in(rows.day)} & {*meaning.grain.key})
    chosen = [*amounts[:2], *(levels[:2] if is_series else [ONE, *levels[:1]])][:3]
    if amounts and _is_money(amounts[0], meaning):
        table = rows.catalog.tables[rows.table].arrow
        first, *others = (columns_in(amount)[0] for amount in amounts)
        opposite = [name for name in others if _are_opposite(table[first], table[name])]
        chosen = [amounts[0], *map(Column, opposite[:1])]
    found = [side for each in chosen for side in sides(about(rows, each))]
    different = {(each.asked, each.side): each for each in (*found, *_rates(rows)[:2])}
    return [*map(in_one_unit, different.values())]


def _rates(rows: Subject) -> list[Subject]:
    ways, meaning = formulas(rows.meaning), rows.meaning
    rates: list[tuple[Expression, int]] = []
    for concept, better in RATES.items():
        rates += [(way, better) for way in ways.get(concept, [])[:1]]
        rates += [(Column(name), better) for name in holders(concept, meaning)]
    rates += [(average(Column(name)), -1) for each in MISHAPS for name in holders(each, meaning)]
    return [replace(about(rows, rate), better=better) for rate, better in rates]


def average(amount: Expression) -> Expression:
    return Named(Naming().name(Figure("mean", amount)), call("over", amount, ONE))


def _is_money(amount: Expression, meaning: Meaning) -> bool:
    return any(m.money for m in meaning.measures if m.column in columns_in(amount))


def _are_opposite(first: pa.ChunkedArray, second: pa.ChunkedArray) -> bool:
    """Debit and credit: a row has one or the other."""
    one, other = (pc.fill_null(pc.not_equal(cells, 0), False) for cells in (first, second))
    return bool(pc.any(other).as_py() and not pc.any(pc.and_(one, other)).as_py())
