"""Whether a threshold is on each row, or on the total of a group."""

from core.analyst.composing.query import Query
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.marks import marks_of
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import is_total
from core.analyst.tables.fields import Field
from schemas.expression import Call, Expression, Figure, Overall, Statistic, Value
from schemas.trees import call, figures_in, replaced


def group_counted(reader: Reader, query: Query) -> None:
    """In "how many customers spent over 500", the customers are groups before they are counted."""
    is_of_groups = reader.has("limit", "none", "both", "than", "growth", "rise", "fall") or any(
        is_negated(t) for t in reader.all("test")
    )
    counts = [each for each in reader.all("figure") if each.name.endswith("count") and each.field]
    if (
        not (counts and is_of_groups)
        or query.things
        or query.rank
        or reader.has("share", "among", "rate")
    ):
        return
    count = counts[0]
    assert count.field
    if (
        reader.has("than", "growth", "rise", "fall")
        and not reader.all("figure")[1:]
        and not reader.view.series
    ):
        return
    is_plain = (
        not reader.view.names_rows(count.field)
        or marks_of(reader) is not None
        or any(map(is_total, reader.all("limit")))
        or reader.has("than", "growth", "rise", "fall")
    )
    if is_plain:
        reader.drop(count)
        key = (
            count.field.expression
            if count.field.stored or count.field.listed
            else getattr(count.of, "of", None)
        )
        query.things, query.counts_groups = [count.but(kind="label", of=key)], True


def is_negated(test: Mention) -> bool:
    return test.name in ("not", "never")


def subject_of(reader: Reader, query: Query) -> Field | None:
    """The label whose values have several rows each."""
    fields = [each.field for each in (*query.owners, *query.things) if each.field]
    is_marked = marks_of(reader) is not None  # a person has a row for each day
    return (
        None
        if any(map(reader.view.names_rows, fields)) and not is_marked
        else next(iter(fields), None)
    )


def read_limits(reader: Reader, query: Query) -> list[Mention]:
    """Returns the figures that were tested, as the ones to show where no other is named."""
    is_grouped = bool(subject_of(reader, query)) or any(
        each.kind == "grain" for each in query.things
    )
    tested = []
    for limit in reader.all("limit"):
        test = limit.expression
        if is_total(limit) and (query.things or query.each):
            query.having.append(test)
        elif is_total(limit):
            if reader.has("whether"):
                continue
            sums = {
                f: f.of for f in figures_in(test) if isinstance(f, Figure) and f.statistic == "sum"
            }
            if figures_in(test := replaced(test, sums)):
                raise UnreadableError
            query.tests.append(test)
        elif (
            reader.has("whether")
            and not (query.things or query.each)
            and _is_claimed_of_all(reader, limit)
        ) or ((is_grouped or query.each) and _is_on_groups(reader, query, limit)):
            query.having.append(test := _on_totals(limit))
        else:
            query.tests.append(test)
        reader.drop(limit)
        tested.append(
            limit.but(
                kind="figure",
                of=_tested(limit.expression if test in query.tests else test),
                name="tested",
            )
        )
    return tested


def _comparison(test: Expression) -> Call:
    assert isinstance(test, Call)
    return _comparison(test.arguments[0]) if test.function in ("not", "or") else test


def _tested(test: Expression) -> Expression:
    compared = _comparison(test)
    first, second = compared.arguments[:2]
    if isinstance(second, Value | Overall):
        return first
    return (
        call("minus", first, second) if ">" in compared.function else call("minus", second, first)
    )


def _on_totals(limit: Mention) -> Expression:
    statistic: Statistic = "mean" if limit.field and limit.field.is_level else "sum"
    sides = [
        each
        for each in _comparison(limit.expression).arguments
        if not isinstance(each, Value | Overall)
    ]
    return replaced(limit.expression, {each: Figure(statistic, each) for each in sides})


def _is_claimed_of_all(reader: Reader, limit: Mention) -> bool:
    """ "Did Sales go over budget" is about its total, and "is any order over 500" about each."""
    if (
        reader.has("rows", "any", "all", "label")
        or reader.is_one_row
        or any(
            "有" in each.text
            for each in reader.all("whether")[:1]
            if each.span < limit.span and reader.is_beside(limit, 1, "owned")
        )
    ):
        return False
    return limit.name == "figures" or reader.has("sum") or reader.either()


def _is_on_groups(reader: Reader, query: Query, limit: Mention) -> bool:
    subject, field = subject_of(reader, query), limit.field
    is_of_rows = (
        reader.is_beside(limit, -1, "rows")
        or reader.is_beside(limit, 1, "rows")
        or reader.has("single")
    )
    if (is_of_rows and not (subject and subject.is_a("records"))) or (
        subject and field and reader.view.follows(field, subject)
    ):
        reader.take_all("single")
        return False
    if not query.things and (reader.has("figure") or query.figures):
        return False
    compared = _comparison(limit.expression)
    low = compared.arguments[1]
    is_beyond = bool(
        field
        and field.ends
        and isinstance(low, Value)
        and ">" in compared.function
        and low.value > field.ends[1]
    )
    is_summed = (
        limit.name == "figures"
        or reader.has("sum")
        or (reader.is_beside(limit, -1, "verb") and not (field and field.is_level))
    )
    return (
        is_beyond
        or is_summed
        or reader.choose(
            (False, True) if (field and field.is_level) or query.rank else (True, False)
        )
    )


def read_open_bounds(reader: Reader, query: Query) -> None:
    """One that is on a share or a change, which were made after the words were read."""
    for bound in reader.all("bound") if query.figures else ():
        assert isinstance(bound.of, Call)
        scale = 100 if bound.number and bound.number.percent else 1
        ends = [
            float(str(each.value)) / scale for each in bound.of.arguments if isinstance(each, Value)
        ]
        if ends:
            query.having.append(call(bound.of.function, query.figures[0], *ends))
            reader.drop(bound)
