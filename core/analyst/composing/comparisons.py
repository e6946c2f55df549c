"""Two values, periods or figures side by side; their difference, ratio or growth; which is more."""

from collections.abc import Callable

from core.analyst.composing.measures import CHANGES
from core.analyst.composing.query import Query, Rank
from core.analyst.composing.sides import BACK, DEGREES, relate, sides_of
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.lists import any_of, rivals
from core.analyst.parsing.periods import time_key
from core.analyst.parsing.reader import Reader

COMPARING = (*CHANGES, *BACK, *DEGREES, "versus", "difference", "ratio", "than", "same_period")
Measure = Callable[[], list[Mention]]  # gives the figures, once it is known that they are needed


def read_comparison(reader: Reader, query: Query, measure: Measure) -> bool:
    same = rivals(reader)
    if same and reader.has(*DEGREES) and [each.field for each in query.things] == [same[0].field]:
        query.things = []  # "which type is larger, A or B" names the column twice
    is_choice = reader.has("or") and (query.rank or reader.has(*DEGREES))
    named = (each for each in query.things if each.field and each.name != "who")
    if (
        same
        and query.rank
        and any(m.field is not same[0].field and m.span < same[0].span for m in named)
    ):
        is_choice = False  # "the people with the most open or blocked tasks"
    is_among = (
        query.rank is not None
        and not query.things
        and not query.rank.of_rows
        and reader.has("which")
    )
    if same and (
        is_choice
        or is_among
        or (
            reader.has(*DEGREES)
            and reader.has("which")
            and not query.things
            and not reader.has("howmuch", "share")
            and (reader.is_chinese or not reader.has("than"))
            and not reader.has("rows")
        )
    ):
        return _which_of(reader, query, same)
    if (
        same
        and reader.has(*DEGREES)
        and reader.has("which")
        and reader.has("and")
        and not query.things
    ):
        return _which_of(reader, query, same)
    if not reader.has(*COMPARING):
        return _apart(reader, query, same)
    is_plain = not reader.has(
        *CHANGES, *BACK, *DEGREES, "difference", "ratio", "share", "bound", "same_period"
    )
    if same and is_plain and (same[0].name != "period" or not (query.each or query.things)):
        reader.take_all("versus", "than")
        if _as_groups(reader, query, same):
            return False
    figures = measure()
    is_asked = reader.has(
        *CHANGES, *BACK, "than", "versus", "difference", "ratio", "howmuch", "whether", "which"
    )
    reader.doubt += 0.5 * (not is_asked and not same)  # "value less cost"
    sides = sides_of(reader, query, same, figures)
    reader.take_all("versus", "than", "between", "or")
    if sides is None:
        return False
    relate(reader, query, sides)
    return True


def _as_groups(reader: Reader, query: Query, same: list[Mention]) -> bool:
    field, grains = same[0].field, {each.period.grain if each.period else "" for each in same}
    if field is None or any(
        each.name in ("part", "text") and getattr(each.of, "function", "") != "=" for each in same
    ):
        return False
    key = field.expression
    if same[0].name == "period" and (
        len(grains) > 1 or (field.role == "date" and grains - {"year", "quarter", "month", "day"})
    ):
        return False
    if same[0].name == "period":
        key = time_key(reader, grains.pop(), field)
        query.in_time.append(key)
    reader.drop(*(each for each in reader.all("test") if each.of in [s.of for s in same]))
    query.tests.append(any_of(same))
    query.things = [each for each in query.things if each.of != key]
    query.each += [key] * (key not in query.each)
    return True


def _apart(reader: Reader, query: Query, same: list[Mention]) -> bool:
    """ "North and South" may be one total, or one for each."""
    is_free = not (
        query.rank or query.things or reader.has("or", "both", "share", "among", "not", "none")
    )
    if same and is_free and not any(each.name == "never" for each in reader.all("test")):
        is_together = reader.has("sum") or bool(query.each) or (reader.says_count)
        is_together |= any(getattr(each.of, "statistic", "") == "sum" for each in reader.said)
        is_asked = bool(reader.take_all("split", "each"))
        is_apart = is_asked or (not is_together and not reader.either())
        if is_apart and not _as_groups(reader, query, same):
            reader.doubt += 0.5
    return False


def _which_of(reader: Reader, query: Query, same: list[Mention]) -> bool:
    degree = reader.take(*DEGREES)
    if not _as_groups(reader, query, same):
        raise UnreadableError
    query.things = [
        Mention("label", query.each.pop(), same[0].field if same[0].name != "period" else None)
    ]
    if query.rank is None and degree:
        query.rank = Rank(
            "most" if degree.kind in ("more", "less") else "best", degree.kind in ("more", "better")
        )
    reader.take_all("or", "versus", "than", "between", "whether")
    return False
