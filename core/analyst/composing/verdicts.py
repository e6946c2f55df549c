"""Questions whose answer is yes or no."""

from core.analyst.composing.query import Query
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import ROWS, is_total
from schemas.expression import Call, Expression, Figure
from schemas.plan import Aggregate, Select, Show, Step
from schemas.trees import all_of, call, figures_in


def claim_of(reader: Reader, query: Query) -> Mention | None:
    """The value that is said to come first, in "is North the best region?"."""
    if query.rank is None or not reader.has("whether"):
        return None
    named = [t for t in reader.all("test") if t.name == "value" and t.field]
    claim = next(
        (t for t in named if any(t.field is each.field for each in query.things)),
        named[0] if named and not query.things else None,
    )
    if claim and claim.field:
        reader.drop(claim)
        query.things = query.things or [claim.but(kind="label", of=claim.field.expression)]
    return claim


def is_claim_true(steps: list[Step], claim: Mention) -> list[Step]:
    kept = [step for step in steps if not isinstance(step, Select | Show)]
    found = Figure("count", where=claim.of)
    return [*kept, Show(), Aggregate((found,)), Select((call(">", found, 0),))]


def verdict(reader: Reader, query: Query, keys: list[Expression], is_of_all: bool) -> list[Step]:
    totals = [each.expression for each in reader.take_all("limit")]
    if keys and query.having:
        test = all_of(*query.having)
        assert test
        query.having = [call("not", test)] if is_of_all else [test]
        query.counts_groups, query.each = True, []
        return [*query.grouped(keys, []), Select((call("=" if is_of_all else ">", ROWS, 0),))]
    if test := all_of(*totals, *query.having):
        return [
            *query.filter(),
            Aggregate(tuple(dict.fromkeys(figures_in(test)))),
            Show(),
            Select((test,)),
        ]
    if not query.tests:
        raise UnreadableError
    if is_of_all:
        *scope, last = query.tests
        query.tests = [*scope, call("not", last)]
    return [
        *query.filter(),
        Aggregate((ROWS,)),
        Show(),
        Select((call("=" if is_of_all else ">", ROWS, 0),)),
    ]


def read_claimed_figure(reader: Reader) -> None:
    """ "Is the highest price over 100" tests one figure, and ranks nothing."""
    if not reader.has("whether"):
        return
    for limit in reader.all("limit", "test"):
        word = reader.beside(limit, -1)
        test = limit.of
        is_numeric = (
            isinstance(test, Call) and limit.field is not None and limit.field.role == "figure"
        )
        if (
            word
            and word.kind in ("top", "bottom")
            and is_numeric
            and isinstance(test, Call)
            and not is_total(limit)
        ):
            extreme = Figure("max" if word.kind == "top" else "min", test.arguments[0])
            reader.put(
                limit,
                limit.but(kind="limit", of=Call(test.function, (extreme, *test.arguments[1:]))),
            )
            reader.drop(word)
        elif (
            limit.kind == "limit"
            and (mean := reader.first("mean", "median"))
            and isinstance(test, Call)
            and not is_total(limit)
        ):
            averaged = Figure(mean.statistic, test.arguments[0])
            reader.put(limit, limit.but(of=Call(test.function, (averaged, *test.arguments[1:]))))
            reader.drop(mean)
