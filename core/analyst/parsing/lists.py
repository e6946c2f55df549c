"""Several values of one column, which may be one test or the sides of a comparison."""

from itertools import pairwise

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from schemas.expression import Call, Expression
from schemas.trees import call


def any_of(tests: list[Mention]) -> Expression:
    calls = [
        test.of for test in tests if isinstance(test.of, Call) and test.of.function in ("=", "in")
    ]
    if len(tests) == 1:
        return tests[0].expression
    if len(calls) == len(tests) and len({each.arguments[0] for each in calls}) == 1:
        cells = dict.fromkeys(cell for each in calls for cell in each.arguments[1:])
        return Call("in", (calls[0].arguments[0], *cells))
    return call("or", *(test.expression for test in tests))


def rivals(reader: Reader) -> list[Mention]:
    """The first tests that name different values of one column, or different periods."""
    tests = [
        t
        for t in reader.all("test")
        if t.field and t.name in ("value", "part", "period", "text", "guess", "taught")
    ]
    for test in tests:
        same = list(
            {
                t.of: t
                for t in tests
                if t.field is test.field and (t.name == "period") == (test.name == "period")
            }.values()
        )
        if (
            test.field
            and test.field.listed
            and test.field.stored[1:] == ()
            and not reader.has("or", "versus", "than", "split")
        ):
            continue  # one cell can hold both
        is_open = any(t.period and t.period.side != "in" for t in same)
        is_nested = len({t.period.grain == "year" for t in same if t.period}) > 1 and any(
            t.period and t.period.yearless for t in same
        )
        is_one_phrase = (
            same[1:]
            and not reader.between(*same[:2]) - {"owned"}
            and "part" in (same[0].name, same[1].name)
        )
        if same[1:] and not is_open and not is_nested and not is_one_phrase:
            return same
    return []


def merge_rivals(reader: Reader) -> None:
    while same := rivals(reader):
        gaps = [reader.between(*pair) for pair in pairwise(same)]
        between = set().union(*gaps)
        has_others = any(
            same[0].span < t.span < same[-1].span and t.field is not same[0].field
            for t in reader.all("test")
        )
        has_others |= any(
            same[0].span < m.span < same[-1].span
            for m in reader.said
            if m.kind in ("figure", "date")
        )
        is_listed = not same[0].text or (
            not has_others and all(not gap or gap & {"and", "or", "stop"} for gap in gaps)
        )
        is_mixed = (
            len({each.period.yearless for each in same if each.period}) > 1
            and len({each.period.grain for each in same if each.period}) > 1
        )
        reader.doubt += 0.5 * (is_mixed or not is_listed)
        reader.put(same[0], same[0].but(of=any_of(same), name="list"))
        reader.drop(*same[1:], *reader.all("or")[: len(same) - 1] if "or" in between else ())
