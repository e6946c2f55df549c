"""Periods along a chart's axis: their labels, and those that the data skips."""

import re
from datetime import date

from babel.dates import format_date

from schemas.kinds import Cell
from schemas.message import Language

PERIOD = re.compile(r"([12]\d{3})(?:-?Q([1-4])|-(0[1-9]|1[0-2]))?")
YEAR = re.compile(r"(?<=\w) [12]\d{3}$|^[12]\d{3}年(?=.)")
MOST_FILLED = 400


def period_label(label: str, language: Language) -> str:
    """
    >>> period_label("2025-03", "en"), period_label("2025Q1", "en"), period_label("2025-03", "zh")
    ('Mar 2025', 'Q1 2025', '2025年3月')
    """
    if not (found := PERIOD.fullmatch(label)):
        return label
    year, quarter, month = found.groups()
    if month:
        pattern = "MMM y" if language == "en" else "y年M月"
        return format_date(date(int(year), int(month), 1), pattern, language)
    if quarter:
        return f"Q{quarter} {year}" if language == "en" else f"{year}年Q{quarter}"
    return label


def year_said_once(labels: list[str]) -> list[str]:
    """
    >>> year_said_once(["Jan 2025", "Feb 2025"]), year_said_once(["2025年1月", "2025年2月"])
    (['Jan 2025', 'Feb'], ['2025年1月', '2月'])
    """
    years = {found[0] if (found := YEAR.search(label)) else None for label in labels}
    if None in years or len(years) > 1:
        return labels
    return [*labels[:1], *(YEAR.sub("", label) for label in labels[1:])]


def with_missing_periods(labels: list[Cell]) -> list[Cell]:
    """So that a line breaks there. `labels` are in order.

    >>> with_missing_periods(["2024-11", "2025-01"]), with_missing_periods([2019, 2021])
    (['2024-11', '2024-12', '2025-01'], [2019, 2020, 2021])
    """
    found = [each for label in labels if (each := PERIOD.fullmatch(str(label)))]
    if not found or len(found) < len(labels) - (None in labels):
        return labels
    if len({each.lastindex for each in found}) > 1:
        return labels
    in_year = {1: 1, 2: 4, 3: 12}[found[0].lastindex or 1]
    steps = [int(each[1]) * in_year + int(each[2] or each[3] or 1) - 1 for each in found]
    if max(steps) - min(steps) > MOST_FILLED or len({*steps}) < len(steps):
        return labels

    def label(step: int) -> Cell:
        year, part = divmod(step, in_year)
        return {4: f"{year}Q{part + 1}", 12: f"{year}-{part + 1:02}"}.get(in_year) or year

    known = dict(zip(steps, labels, strict=False))
    every = [known.get(step, label(step)) for step in range(min(steps), max(steps) + 1)]
    return [*every, *labels[len(steps) :]]
