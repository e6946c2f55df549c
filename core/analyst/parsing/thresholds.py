"""Whether a condition is on each row or on a whole group: "over 500", "never", "both", "twice"."""

from core.analyst.mentions.mention import Mention, column
from core.analyst.parsing.conditions import rivals
from core.analyst.parsing.figures import ROWS, is_total
from core.analyst.parsing.groups import RANKS
from core.analyst.parsing.query import Query
from core.analyst.parsing.reader import Reader, UnreadableError
from core.analyst.tables.fields import Field
from schemas.expression import Call, Column, Expression, Figure, Listed, Overall, Value
from schemas.trees import all_of, call, columns_in, figures_in, replaced


def read_repeats(reader: Reader) -> None:
    """ "Duplicate invoice numbers" are those of more than one row."""
    word = reader.first("repeated")
    if word is None:
        return
    labels = reader.all("label") or [each for each in reader.all("rows", "figure") if each.field]
    if not labels:
        key = next((f for f in reader.view.having("label") if f.is_id), reader.view.name_field)
        reader.doubt += 0.5
        reader.line.append(column(reader.choose([key] if key else [])))
    for noun in (each for each in labels if each.kind == "rows"):
        reader.put(noun, noun.but(kind="label"))
    reader.put(word, word.but(kind="limit", of=call(">", ROWS, 1), name="count"))
    reader.take_all("distinct", "unique")


def read_every(reader: Reader) -> None:
    """ "Who worked on every project" asks for those who have them all."""
    for group in reader.all("group"):
        is_asked = reader.has("which", "who") or any(f.name.endswith("count") and f.field for f in reader.all("figure"))
        if group.name == "every" and group.field and is_asked and not reader.has(*RANKS) and reader.choose((True, False), sure=1 if reader.is_beside(group, -1, "verb", "in", "from") or reader.is_beside(group, 1, "test") else None):
            has_all = call("=", Figure("distinct", group.of), group.field.distinct)
            reader.put(group, group.but(kind="limit", of=has_all, name="count"))


def group_counted(reader: Reader, query: Query) -> None:
    """In "how many customers spent over 500", the customers are groups before they are counted."""
    is_of_groups = reader.has("limit", "none", "both", "than", "growth", "rise", "fall") or any(_is_negated(t) for t in reader.all("test"))
    counts = [each for each in reader.all("figure") if each.name.endswith("count") and each.field]
    if not (counts and is_of_groups) or query.things or query.rank or reader.has("share", "among", "rate"):
        return
    count = counts[0]
    assert count.field
    if reader.has("than", "growth", "rise", "fall") and not reader.all("figure")[1:] and not reader.view.series:
        return
    is_plain = not reader.view.names_rows(count.field) or any(map(is_total, reader.all("limit"))) or reader.has("than", "growth", "rise", "fall")
    if is_plain:
        reader.drop(count)
        key = count.field.expression if count.field.stored or count.field.listed else getattr(count.of, "of", None)
        query.things, query.counts_groups = [count.but(kind="label", of=key)], True


def _is_negated(test: Mention) -> bool:
    return test.name in ("not", "never")


def subject_of(reader: Reader, query: Query) -> Field | None:
    """The label whose values have several rows each."""
    fields = [each.field for each in (*query.owners, *query.things) if each.field]
    return None if any(map(reader.view.names_rows, fields)) else next(iter(fields), None)


def read_limits(reader: Reader, query: Query) -> list[Mention]:
    """Returns the figures that were tested, as the ones to show where no other is named."""
    is_grouped = bool(subject_of(reader, query)) or any(each.kind == "grain" for each in query.things)
    tested = []
    for limit in reader.all("limit"):
        test = limit.expression
        if is_total(limit) and (query.things or query.each):
            query.having.append(test)
        elif is_total(limit):
            if reader.has("whether"):
                continue
            sums = {f: f.of for f in figures_in(test) if isinstance(f, Figure) and f.statistic == "sum"}
            if figures_in(test := replaced(test, sums)):
                raise UnreadableError
            query.tests.append(test)
        elif (reader.has("whether") and not (query.things or query.each) and _is_claimed_of_all(reader, limit)) or ((is_grouped or query.each) and _is_on_groups(reader, query, limit)):
            query.having.append(test := _on_totals(limit))
        else:
            query.tests.append(test)
        reader.drop(limit)
        tested.append(limit.but(kind="figure", of=_tested(limit.expression if test in query.tests else test), name="tested"))
    return tested


def _comparison(test: Expression) -> Call:
    assert isinstance(test, Call)
    return _comparison(test.arguments[0]) if test.function in ("not", "or") else test


def _tested(test: Expression) -> Expression:
    compared = _comparison(test)
    first, second = compared.arguments[:2]
    if isinstance(second, Value | Overall):
        return first
    return call("minus", first, second) if ">" in compared.function else call("minus", second, first)


def _on_totals(limit: Mention) -> Expression:
    statistic = "mean" if limit.field and limit.field.is_level else "sum"
    sides = [each for each in _comparison(limit.expression).arguments if not isinstance(each, Value | Overall)]
    return replaced(limit.expression, {each: Figure(statistic, each) for each in sides})  # type: ignore[arg-type]


def _is_claimed_of_all(reader: Reader, limit: Mention) -> bool:
    """ "Did Sales go over budget" is about its total, and "is any order over 500" about each."""
    if reader.has("rows", "any", "all", "label") or reader.is_one_row or any("有" in each.text for each in reader.all("whether")[:1] if each.span < limit.span and reader.is_beside(limit, 1, "owned")):
        return False
    return limit.name == "figures" or reader.has("sum") or reader.either()


def _is_on_groups(reader: Reader, query: Query, limit: Mention) -> bool:
    subject, field = subject_of(reader, query), limit.field
    is_of_rows = reader.is_beside(limit, -1, "rows") or reader.is_beside(limit, 1, "rows") or reader.has("single")
    if (is_of_rows and not (subject and subject.is_a("records"))) or (subject and field and reader.view.follows(field, subject)):
        reader.take_all("single")
        return False
    if not query.things and (reader.has("figure") or query.figures):
        return False
    compared = _comparison(limit.expression)
    low = compared.arguments[1]
    is_beyond = bool(field and field.ends and isinstance(low, Value) and ">" in compared.function and low.value > field.ends[1])
    is_summed = limit.name == "figures" or reader.has("sum") or (reader.is_beside(limit, -1, "verb") and not (field and field.is_level))
    return is_beyond or is_summed or reader.choose((False, True) if (field and field.is_level) or query.rank else (True, False))


def read_absences(reader: Reader, query: Query) -> None:
    """ "Never bought a lamp" is said of all of a customer's rows, and so is "both A and B"."""
    subject = subject_of(reader, query)
    links = [link for link in reader.view.meaning.links if link.cardinality == "one_to_many"]
    if subject is None and links and reader.take("none"):  # "suppliers that were never used"
        link = reader.choose(links)
        query.tests.append(call("not", Listed(Column(link.column), link.table, link.other_column)))
    if subject is None or query.rank:
        return
    tests = [t for t in reader.all("test") if t.name != "inherited" and not _is_fixed(reader, t, subject)]
    same = rivals(reader)
    if same and same[0] in tests and not reader.has("or") and (reader.take_all("both") or (subject.is_a("entities") and reader.has("verb") and not reader.either())):
        query.having += [call(">", Figure("count", where=each.of), 0) for each in same]
        reader.drop(*same)
        return
    negated, bare = [t for t in tests if _is_negated(t)], reader.take("none")
    if not (negated or bare):
        return
    is_said = bare or (reader.has("verb") and not reader.is_chinese) or any(t.name == "never" for t in negated)
    if not is_said and not reader.choose((subject.is_a("entities"), not subject.is_a("entities"))):
        return
    first = min(each.span for each in (*negated, *filter(None, [bare])))
    fields = [each.field for each in negated]
    scope = [t for t in tests if t not in negated and t.field not in fields and (t.span > first or t.name == "period")]
    within = all_of(*(each.of for each in scope))
    for test in negated:
        assert isinstance(test.of, Call)
        query.having.append(call("=", Figure("count", where=all_of(test.of.arguments[0], within)), 0))
    if not negated:
        if within is None:
            raise UnreadableError
        query.having.append(call("=", Figure("count", where=within), 0))
    query.having += [call(">", Figure("count", where=t.of), 0) for t in tests if t not in (*negated, *scope)]
    reader.drop(*tests, *reader.all("both"))


def _is_fixed(reader: Reader, test: Mention, subject: Field) -> bool:
    fields = [test.field] if test.field else [reader.view.field(name) for name in columns_in(test.of)]
    return all(field and reader.view.follows(field, subject) for field in fields)


def read_open_bounds(reader: Reader, query: Query) -> None:
    """One that is on a share or a change, which were made after the words were read."""
    for bound in reader.all("bound") if query.figures else ():
        assert isinstance(bound.of, Call)
        scale = 100 if bound.number and bound.number.percent else 1
        ends = [float(str(each.value)) / scale for each in bound.of.arguments if isinstance(each, Value)]
        if ends:
            query.having.append(call(bound.of.function, query.figures[0], *ends))
            reader.drop(bound)
