"""People's own rules: required, unique, within a range, or one of a list."""

from datetime import datetime, timedelta

import numpy as np

from core.quality.cells import UnreadableValueError, as_text, parse
from core.quality.checks.keys import repeats
from core.quality.hit import Hit
from core.quality.table_data import Mask, TableData, remembered
from schemas.message import Message, SheetproofError, counted, msg
from schemas.quality import Rule
from schemas.table import Column


class UnusableRuleError(SheetproofError):
    pass


def in_words(rule: Rule) -> Message:
    column = rule.column
    if rule.demand == "required":
        return msg("“{column}” must be filled in", column=column)
    if rule.demand == "unique":
        return msg("“{column}” must not repeat", column=column)
    if rule.demand == "allowed":
        return msg(
            "“{column}” must be one of: {values}", column=column, values=", ".join(rule.allowed)
        )
    if rule.least and rule.most:
        return msg(
            "“{column}” must be from {least} to {most}",
            column=column,
            least=rule.least,
            most=rule.most,
        )
    if rule.least:
        return msg("“{column}” must be at least {least}", column=column, least=rule.least)
    return msg("“{column}” must be at most {most}", column=column, most=rule.most or "")


def validate(rule: Rule, column: Column) -> None:
    if rule.demand == "allowed" and not _allowed(rule, column):
        raise UnusableRuleError(msg("List at least one allowed value."))
    if rule.demand == "range":
        if not (column.is_numeric or column.is_date):
            raise UnusableRuleError(msg("A range needs a column of numbers or dates."))
        least, most = _bounds(rule, column)
        if least > most or (np.isinf(least) and np.isinf(most)):
            raise UnusableRuleError(msg("Give a lowest or a highest value, the lowest first."))


@remembered
def rule_hits(data: TableData, rule: Rule) -> list[Hit]:
    try:
        validate(rule, data.columns[rule.column])
    except (KeyError, UnusableRuleError, UnreadableValueError):
        message = msg(
            "Your rule was not checked, because its column is gone or has changed: {rule}.",
            rule=in_words(rule),
        )
        return [Hit("broken_rule", None, "warning", message, topic=rule.model_dump_json())]
    twins = None
    if rule.demand == "unique":
        positions, twins = repeats(data, rule.column)
    else:
        positions = np.flatnonzero(_breaking(data, rule))
    message = counted(
        "{count} cell breaks your rule: {rule}.",
        "{count} cells break your rule: {rule}.",
        len(positions),
        rule=in_words(rule),
    )
    topic = rule.model_dump_json()
    hit = Hit("broken_rule", rule.column, "error", message, positions, twins=twins, topic=topic)
    return [hit] if len(positions) else []


def _breaking(data: TableData, rule: Rule) -> Mask:
    column = data.columns[rule.column]
    if rule.demand == "required":
        return data.empty(column.name)
    if rule.demand == "range":
        least, most = _bounds(rule, column)
        values = data.numbers(column.name)
        whole_days = column.is_date and most % 1 == 0  # "to 31 May" takes in that afternoon
        return (values < least) | ((np.floor(values) if whole_days else values) > most)
    groups, allowed = data.groups(column.name), _allowed(rule, column)
    refused = [as_text(value) not in allowed for value in groups.values.to_pylist()]
    breaking: Mask = np.array([*refused, False])[groups.codes]
    return breaking


def _allowed(rule: Rule, column: Column) -> set[str | None]:
    return {as_text(parse(text, column)) for text in rule.allowed} - {None}


def _bounds(rule: Rule, column: Column) -> tuple[float, float]:
    def bound(text: str | None, default: float) -> float:
        value = parse(text, column)
        if isinstance(value, datetime):
            return (value - datetime(1970, 1, 1)) / timedelta(days=1)
        return value if isinstance(value, float) else default

    return bound(rule.least, -np.inf), bound(rule.most, np.inf)
