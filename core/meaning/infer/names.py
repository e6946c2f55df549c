"""How a figure adds up, as far as its header and the size of its numbers say."""

import numpy as np

from core.ingest.values.currencies import codes_of
from core.ingest.values.units import without_scale
from core.meaning.headers import header
from core.meaning.hints import ends_with, says, words_after
from core.meaning.infer.columns import Columns, Field, names_a_period
from core.meaning.vocabulary import is_a
from schemas.meaning import Measure

# Money in some tables, and hours, points or pieces in others.
_PERHAPS_MONEY = {"amount", "actual", "budget", "target", "balance", "remaining", "opening"}


def by_name(field: Field, columns: Columns) -> Measure:
    is_shown = field.column.percent and not _is_share_of_all(field, columns)
    return Measure(
        column=field.name,
        adds="never" if is_shown or _is_level(field, columns) else "freely",
        basis="shown" if is_shown else "guessed",
        money=_is_money(field, columns),
        unit=field.column.unit,
    )


def is_held(field: Field) -> bool:
    """Named as what there is at a point in time."""
    return field.says("accumulated") or names_what_is_held(field.name, "held")


def names_what_is_held(name: str, topic: str) -> bool:
    """“Stock value” does, but not “Stock purchases”, “Opening hours” or 期末成绩."""
    rest = words_after(name, topic)
    if rest is None or (says(name, "moved") and not says(name, "in_place")):
        return False
    is_unit = not any(map(str.isalpha, rest)) or is_currency(rest.upper()) or names_a_period(rest)
    return is_unit or ends_with(rest, "held_as") or ends_with(rest, "perhaps_held")


def is_currency(unit: str | None) -> bool:
    return bool(unit and codes_of(without_scale(unit)))


def _is_level(field: Field, columns: Columns) -> bool:
    if field.column.kind == "duration":
        return field.says("clock") and not field.holds("overtime", "elapsed", "late", "downtime")
    if _is_share_of_all(field, columns):
        return False
    if field.column.unit in ("%", "‰"):
        return True
    if names_a_period(field.name):  # a column for each month is whatever the title says
        title = columns.table.info.title or ""
        return (says(title, "averaged") or says(title, "level")) and not says(title, "totalled")
    if field.says("averaged") and not field.says("periodic"):
        return True
    if _is_named_as_a_level(field):
        return not _is_whole_price(field, columns)
    if field.holds("weight") and any(other.says("bodily") for other in columns.all.values()):
        return True
    if field.name.endswith("比") or (not field.concepts and _is_steady(field, columns)):
        return True
    is_small = _is_fraction if field.column.kind == "number" else _is_a_few_percents
    return field.says("rate_or_amount") and is_small(field, columns)


def _is_named_as_a_level(field: Field) -> bool:
    """“Price paid”, “Long term debt” and 评价数 are amounts."""
    rest = words_after(field.name, "level")
    if rest is None or field.says("totalled"):
        return False
    said = header(rest).mentioned - ({"hours"} if field.says("of_terms") else set())
    is_amount = any(is_a(concept, "amounts", "records") for concept in said)
    return not (is_amount or says(rest, "perhaps_held"))


def _is_a_few_percents(field: Field, columns: Columns) -> bool:
    """Discounts of 0, 5, 10 and 15."""
    if field.column.unit or field.says("totalled") or not field.holds("discount", "tax"):
        return False
    values = columns.cells.values(field.name)
    return 1 < len(values) <= min(6, columns.cells.rows / 3) and max(values) <= 50


def _is_steady(field: Field, columns: Columns) -> bool:
    """Readings of an instrument stay close together, and amounts seldom do."""
    if field.column.kind != "number" or is_currency(field.column.unit) or field.says("totalled"):
        return False
    numbers = columns.cells.sample.numbers(field.name)
    numbers = numbers[~np.isnan(numbers)]
    return len(numbers) > 7 and bool(0 < numbers.std() < 0.15 * numbers.mean() < 15)


def _is_fraction(field: Field, columns: Columns) -> bool:
    if field.column.kind != "number" or field.column.unit or field.says("totalled"):
        return False
    return not (np.abs(columns.cells.numbers(field.name)) > 1).any()


def _is_share_of_all(field: Field, columns: Columns) -> bool:
    """Shares of one whole do add up."""
    if not field.says("shared") or columns.cells.rows < 3:
        return False
    total = np.nansum(columns.cells.numbers(field.name))
    return bool(min(abs(total - 1), abs(total / 100 - 1)) < 0.005)


def _is_whole_price(field: Field, columns: Columns) -> bool:
    """In a list of single sales, such as houses or tickets, the price is the sale's amount."""
    if not field.says("priced") or not field.holds("price") or field.says("quoted"):
        return False
    if any(
        other.holds("quantity", "sold", "stock", "amount", "revenue", "nights", "weight")
        for other in columns.figures
        if other is not field
    ):
        return False
    is_log = bool(columns.dates) and any(label.is_a("records") for label in columns.labels)
    return is_log or field.says("sold_once")


def _is_money(field: Field, columns: Columns) -> bool:
    if field.column.unit or field.column.percent or field.column.kind == "duration":
        return is_currency(field.column.unit) or _is_scaled_money(field)
    if _is_surely_money(field):
        return not (field.says("rate_or_amount") and _is_fraction(field, columns))
    if not field.concepts or not _PERHAPS_MONEY.issuperset(field.concepts):
        return False
    if field.says("counted") or field.says("averaged"):
        return False
    others = [other for other in columns.figures if other.concepts and other is not field]
    counts_other_things = any(not _PERHAPS_MONEY.issuperset(other.concepts) for other in others)
    return any(map(_is_surely_money, others)) or not counts_other_things


def _is_scaled_money(field: Field) -> bool:
    return (
        bool(field.column.unit) and not without_scale(field.column.unit) and _is_surely_money(field)
    )


def _is_surely_money(field: Field) -> bool:
    if field.says("counted") or field.header.last & {"rate", "margin", "completion", "rating"}:
        return False
    kinds = ("money", "other_money", "priced")
    named = any(is_a(c, *kinds) and c not in _PERHAPS_MONEY for c in field.header.last)
    return named or field.says("cash")
