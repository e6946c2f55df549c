"""Amounts written without their sign, beside a column that says which way they go."""

import numpy as np

from core.meaning.infer.balances import Running
from core.meaning.infer.columns import Columns, Field
from core.meaning.vocabulary import cell_senses
from schemas.meaning import Sign

MOST_DIRECTIONS = 6
# What goes out, and what comes in beside it.
_PAIRS = (("out", "in"), ("debit", "credit"), ("payment", "receipt"), ("refund", "sale"))


def sign_by_words(columns: Columns) -> tuple[Sign, bool] | None:
    """With whether the words leave no doubt: a debit is money in to a bookkeeper."""
    for label in (label for label in columns.labels if label.column.kind == "text"):
        if columns.cells.sample.groups(label.name).count > MOST_DIRECTIONS:
            continue
        senses = {v: cell_senses(v, "directions") for v in columns.cells.values(label.name)}
        for out, into in _PAIRS:
            negative = tuple(value for value in senses if out in senses[value])
            positive = tuple(value for value in senses if into in senses[value])
            others = len(senses) - len(negative) - len(positive)
            if (
                negative
                and positive
                and others <= (1 if label.says("sided") or out == "out" else 0)
            ):
                sign = Sign(column=label.name, negative=negative, positive=positive)
                return sign, out == "out" and not others
    return None


def sign_by_balance(running: Running, columns: Columns) -> Sign | None:
    """The label whose every value always moves the balance the same way."""
    cells = columns.cells
    if running.movement[1:] or not is_unsigned(columns.all[running.movement[0]], columns):
        return None
    later, earlier = running.steps(cells)
    changes = cells.numbers(running.balance)[later] - cells.numbers(running.balance)[earlier]
    falls, rises = later[changes < 0], later[changes > 0]
    if not len(falls) or not len(rises):
        return None
    found = []
    for label in (label for label in columns.labels if cells.values(label.name)):
        down, up = (
            set(cells.arrow[label.name].take(rows).unique().to_pylist()) for rows in (falls, rises)
        )
        if not down & up and len(down | up) <= len(later) / 2 and None not in down:
            values = cells.values(label.name)
            negative, positive = (tuple(v for v in values if v in side) for side in (down, up))
            # A value that only the first row has moved no balance that can be seen.
            if len(negative) + len(positive) == len(values):
                found.append(Sign(column=label.name, negative=negative, positive=positive))
    return min(found, key=lambda sign: len(sign.negative) + len(sign.positive), default=None)


def is_unsigned(field: Field, columns: Columns) -> bool:
    """A few negative cells are reversals."""
    numbers = columns.cells.numbers(field.name)
    return bool(np.count_nonzero(numbers < 0) <= 0.02 * len(numbers))
