"""Figures along time: running totals, moving averages, and the change between periods."""

from core.analyst.composing.comparisons import Measure
from core.analyst.composing.measures import CHANGES, totalled
from core.analyst.composing.query import Query
from core.analyst.composing.sides import BACK
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.lists import rivals
from core.analyst.parsing.periods import time_key
from core.analyst.parsing.reader import Reader
from schemas.expression import During, Expression, Window
from schemas.trees import call

A_YEAR = {"month": 12, "quarter": 4, "year": 1, "week": 52}


def read_series(reader: Reader, query: Query, measure: Measure) -> bool:
    keys = [*query.each, *(each.expression for each in query.things)]
    order = next((key for key in keys if key in query.in_time), None)
    periods = [each for each in reader.all("test") if each.name == "period"]
    is_stepwise = (
        reader.has("step_back") and (not periods or _is_a_year(periods[0])) and not query.things
    )
    if order is None and (
        reader.has("moving") or (reader.has("running") and not reader.is_chinese) or is_stepwise
    ):
        back = reader.first("step_back")
        grain = (
            "quarter"
            if back and "q" in back.text.lower()
            else "week"
            if back and "w" in back.text.lower()
            else "month"
        )
        order = time_key(reader, grain, periods[0].field if periods else None)
        query.each.append(order)
        query.in_time.append(order)
        keys.append(order)
    if (
        order is None
        or not reader.has("running", "moving", *CHANGES, *BACK)
        or (rivals(reader) and not reader.has("running"))
    ):
        return False
    total, by = totalled(reader, measure()[0]), tuple(key for key in keys if key != order)
    query.workings, query.across = [total], None
    if reader.take("running"):
        query.figures = [Window("running", total, order, by)]
        return True
    if reader.take("moving"):
        number = reader.take("number")
        reader.take_all("unit", "grain", "mean")
        steps = int(number.number.value) if number and number.number else 3
        query.figures = [Window("moving", total, order, by, steps=steps)]
    elif not _change(reader, query, total, Window("previous", total, order, by)):
        return True
    for period in periods:  # the first month needs the one before it
        if isinstance(period.of, During) and getattr(order, "function", "") in (
            "month",
            "quarter",
            "year",
        ):
            reader.drop(period)
            query.having.append(During(order, period.of.period))
    return True


def _is_a_year(test: Mention) -> bool:
    return test.period is not None and test.period.grain in ("year", "range", "half")


def _change(reader: Reader, query: Query, total: Expression, previous: Window) -> bool:
    word, back = reader.take(*CHANGES), reader.take(*BACK)
    reader.take_all("versus", "than")
    is_percent = bool(reader.take_all("share", "rate"))
    if word and word.text.startswith(("chang", "变")) and not (back or is_percent or query.rank):
        query.workings, query.figures = [], [total]  # "how did it change by month"
        return False
    if back and back.kind == "year_back":
        if (steps := A_YEAR.get(getattr(previous.order, "function", ""))) is None:
            raise UnreadableError
        previous = Window("previous", total, previous.order, previous.by, steps=steps)
    is_down = word is not None and word.kind == "fall"
    difference = call("minus", previous, total) if is_down else call("minus", total, previous)
    percent = call("share", difference, previous) if is_down else call("growth", total, previous)
    is_growth = word is None or word.text in ("growth", "增长")
    in_percent = is_percent or (is_growth and not query.rank) or not reader.either()
    query.workings += [difference, percent]
    query.figures = [percent if in_percent else difference]
    if word and word.kind != "growth" and query.things and not query.rank:
        query.having.append(call(">", difference, 0))
    return True
