"""Which tests make the part of a share, and which its whole."""

from core.analyst.composing.query import Query
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import is_total
from schemas.expression import Expression
from schemas.trees import all_of

CLAUSE = ("is", "have", "from", "verb", "stop", "to")  # ends the whole in "what share of X are Y"


def part_of(reader: Reader, query: Query, word: Mention, said: list[Mention]) -> Expression | None:
    """The tests that make the part. The others stay, and make the whole."""
    tests = [
        t
        for t in reader.all("test", "limit")
        if t.name not in ("inherited", "way", "current", "except") and not is_total(t)
    ]
    free = [t for t in tests if not _is_of_the_whole(reader, t, word, said)]
    values = [t for t in free if t.name != "period"]
    is_grouped = bool(query.each or query.things)
    if is_grouped and (
        not values
        or (query.rank and (query.rank.count or query.rank.fraction) and word.kind != "rate")
    ):
        return None
    if is_grouped and word.kind != "rate" and not query.rank:
        groups = [m for m in said if m.kind == "group"]
        is_before = reader.is_chinese and bool(groups) and values[-1].span < groups[0].span
        is_said_of = not reader.is_chinese and any(
            m.kind in ("is", "have", "verb") and word.span < m.span < values[-1].span for m in said
        )
        is_within = is_before and any(
            m.kind in ("is", "in")
            for m in said
            if values[-1].span < m.span < word.span and m.text in ("在", "中")
        )
        is_base = is_before and not is_within and values[-1].name in ("value", "part")
        if is_base or not (
            is_said_of
            or is_within
            or reader.is_chinese
            or values[-1].name not in ("value", "part")
            or reader.either()
        ):
            return None
    if word.kind == "rate" and (last := [t for t in values if t.span < word.span][-1:]):
        values = last  # "the cancellation rate"
    chosen = values or [t for t in free if t.name == "period"] or tests[-1:] * (not is_grouped)
    if chosen[1:] and not any(
        _is_of_the_whole(reader, t, word, said) for t in tests if t.name != "period"
    ):
        chosen = reader.choose([chosen[-1:], chosen, chosen[:1]])
    if (
        chosen
        and chosen[0].name == "period"
        and len(chosen) == 1
        and chosen[0].period
        and chosen[0].period.grain != "year"
        and not tests[1:]
    ):
        reader.doubt += 0.5 * bool(
            chosen[0].field
            and chosen[0].field.ends
            and str(chosen[0].field.ends[0])[:4] != str(chosen[0].field.ends[1])[:4]
        )
    reader.drop(*(each for each in tests if each.of in [c.of for c in chosen]))
    return all_of(*(each.of for each in chosen))


def _is_of_the_whole(reader: Reader, test: Mention, word: Mention, said: list[Mention]) -> bool:
    """After 占, before 中, or in the "of" that follows "share"."""
    if reader.is_chinese:
        is_before_in = any(
            m.kind == "in"
            and test.span < m.span < word.span
            and any(m.span < t.span for t in reader.all("test", "limit"))
            for m in said
        )
        return is_before_in or (word.kind == "among" and test.span > word.span)
    of = next((m for m in said if m.kind == "of" and m.span > word.span), None)
    if of is None or test.span < of.span:
        return False
    others = [
        t
        for t in reader.all("test", "limit")
        if t is not test and t.name not in ("inherited", "way")
    ]
    ends = [m for m in said if m.kind in CLAUSE and m.span > of.span]
    is_inside = not ends or test.span < ends[0].span
    return is_inside and any(t.span < word.span or (ends and t.span > ends[0].span) for t in others)
