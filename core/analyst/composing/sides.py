"""The two sides of a comparison, and the figure that relates them."""

from dataclasses import dataclass

from core.analyst.composing.measures import CHANGES, totalled, where
from core.analyst.composing.query import Query
from core.analyst.composing.shifting import like_for_like, shifted, start_of
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.periods import time_field
from core.analyst.parsing.reader import Reader
from schemas.expression import During, Expression, Grain, Period
from schemas.trees import call

BACK = ("year_back", "step_back")
DEGREES = ("more", "less", "better", "worse")


@dataclass(frozen=True)
class Sides:
    first: Expression  # in time, the later
    second: Expression
    is_in_time: bool = False


def sides_of(
    reader: Reader, query: Query, same: list[Mention], figures: list[Mention]
) -> Sides | None:
    if (
        len(figures) == 2
        and not same
        and len({each.name.endswith("count") for each in figures}) == 1
    ):
        first = figures[0]
        is_base = (
            first.field is not None
            and first.field.is_a("secondary")
            and not reader.has(*DEGREES, "ratio")
        )
        one, other = (totalled(reader, each) for each in figures)
        return Sides(other, one) if is_base and reader.has("difference") else Sides(one, other)
    if query.rank and query.rank.both_ends:
        return None
    same = same or _with_the_one_before(reader)
    if len(same) != 2 or len(figures) != 1:
        if len(same) > 2 and len(figures) == 1 and not reader.has(*CHANGES, "difference"):
            reader.drop(*same)
            total = totalled(reader, figures[0])
            query.figures = [where(total, each.of) for each in same]
        return None
    reader.drop(*(each for each in reader.all("test") if each.of in [s.of for s in same]))
    same = same[::-1] if _is_the_base(reader, same[0]) else same
    tests = same[0].expression, same[1].expression
    is_in_time = same[0].name == "period"
    if is_in_time:
        is_backward = start_of(reader, same[0]) < start_of(reader, same[1])
        tests = like_for_like(reader, *same[:: -1 if is_backward else 1])
        is_as_said = not reader.has(*CHANGES, *BACK) and reader.has(*DEGREES, "ratio")
        tests = (tests[1], tests[0]) if is_backward and is_as_said else tests
    total = totalled(reader, figures[0])
    query.tests += [call("or", *tests)] * bool(query.each or query.things)
    return Sides(where(total, tests[0]), where(total, tests[1]), is_in_time)


def _is_the_base(reader: Reader, side: Mention) -> bool:
    """In 跟去年比 and "compared with last year" the base comes first."""
    before = [each for each in reader.words if each.span < side.span and each.kind != "stop"]
    is_led = len(before) == 1 and (
        before[0].kind == "and"
        or before[0].text.lower().startswith(("compared", "against", "比", "相比", "较"))
    )
    return is_led and any(each.kind in ("than", "versus") for each in reader.words)


def _with_the_one_before(reader: Reader) -> list[Mention]:
    """One period, or none, and a word such as "growth" or 同比."""
    if not reader.has(*CHANGES, *BACK):
        return []
    period = next((each for each in reader.all("test") if each.name == "period"), None)
    back = reader.first(*BACK)
    if period is None:
        field = time_field(reader)
        if field is None:
            raise UnreadableError
        reader.assumed += 1
        reader.doubt += 0.5 * (back is None)
        if field.role == "date":
            unit: Grain = (
                "year"
                if back and back.kind == "year_back"
                else "month"
                if back
                else reader.choose(("year", "month", "quarter"))
            )
            latest: Expression = During(field.expression, Period(unit=unit, from_latest=True))
        else:
            latest = call("in", field.expression, list(field.periods)[-1])
        period = Mention("test", latest, field, "period")
    if (back and "同期" in back.text) or (back and "same" in back.text):
        reader.line.append(Mention("same_period"))
    is_a_year = period.period is None or period.period.grain == "year"
    way = (
        back.kind
        if back
        else "step_back"
        if is_a_year
        else reader.choose(("step_back", "year_back"), sure=1)
    )
    return [period, shifted(reader, period, way)]


def relate(reader: Reader, query: Query, sides: Sides) -> None:
    first, second = sides.first, sides.second
    query.workings = [second, first] if sides.is_in_time else [first, second]
    word = reader.take(*CHANGES, *DEGREES)
    is_down = word is not None and word.kind in ("fall", "less", "worse")
    back, is_percent = (
        reader.take_all(*BACK),
        bool(reader.take_all("share", *["rate"] * (word is not None and word.kind in CHANGES))),
    )
    difference = call("minus", second, first) if is_down else call("minus", first, second)
    percent = call("share", difference, second) if is_down else call("growth", first, second)
    asks_size = (
        is_percent
        or reader.has("howmuch", "bound", "difference")
        or bool(query.rank)
        or reader.says_count
    )
    if reader.take("ratio"):
        query.figures = [call("over", first, second)]
    elif (word and (query.things or reader.has("whether")) and not asks_size) or (
        word and query.counts_groups and not query.rank
    ):
        query.having.append(call("<" if is_down else ">", first, second))
        query.figures = [difference]
    elif (
        back
        and not (word or is_percent or reader.has("difference"))
        and _is_beside(reader, back[0])
    ):
        query.figures, query.workings = query.workings, []
    elif word or back or is_percent or reader.has("difference"):
        is_unsigned = reader.take("difference") and not word and not is_percent and not query.each
        if is_percent or any(each.number and each.number.percent for each in reader.all("bound")):
            in_percent = True
        elif word is None or word.kind in DEGREES:
            in_percent = bool(back) and not word and not is_unsigned
        else:
            in_percent = _is_in_percent(reader, query, word, bool(back))
        query.workings += [difference, percent] if sides.is_in_time or in_percent else []
        query.figures = [
            percent if in_percent else call("absolute", difference) if is_unsigned else difference
        ]
    else:
        query.figures, query.workings = query.workings, []


def _is_beside(reader: Reader, back: Mention) -> bool:
    """ "This year and the year before" asks for both, and not for the change."""
    before = [each for each in reader.words if each.span < back.span]
    is_joined = [each.kind for each in before[-2:]] == ["period", "and"]
    return is_joined and not any(each.kind in ("than", "versus") for each in reader.words)


def _is_in_percent(reader: Reader, query: Query, word: Mention, is_to_the_last: bool) -> bool:
    """ "Growth" is a percentage and "increase" an amount; "how much did it grow" is either."""
    if reader.has("unit") or word.text in ("增加", "减少"):
        return False
    if query.rank:
        return word.kind == "growth" and word.text != "change" and not reader.either()
    if word.text == "growth" or (is_to_the_last and word.text in ("增长", "下降")):
        return True
    if (
        word.kind != "growth"
        and not is_to_the_last
        and (reader.has("howmuch") or reader.says_count)
    ):
        return False
    return reader.choose((is_to_the_last, not is_to_the_last))
