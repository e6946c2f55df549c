"""What is said of all of a group's rows: "never", "both", "every", "twice"."""

from core.analyst.composing.groups import RANKS
from core.analyst.composing.query import Query
from core.analyst.composing.thresholds import is_negated, subject_of
from core.analyst.mentions.mention import Mention, UnreadableError, column
from core.analyst.parsing.lists import rivals
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import ROWS
from core.analyst.tables.fields import Field
from schemas.expression import Call, Column, Figure, Listed
from schemas.trees import all_of, call, columns_in


def read_repeats(reader: Reader) -> None:
    """ "Duplicate invoice numbers" are those of more than one row."""
    if reader.has("whether") and reader.has("label") and not reader.has("figure", "limit"):
        _read_unique(reader)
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


def _read_unique(reader: Reader) -> None:
    """ "Are the ids unique" asks whether each has one row."""
    if word := reader.first("distinct"):
        reader.put(
            word, Mention("all"), word.but(kind="limit", of=call("=", ROWS, 1), name="count")
        )


def read_every(reader: Reader) -> None:
    """ "Who worked on every project" asks for those who have them all."""
    for group in reader.all("group"):
        is_asked = reader.has("which", "who") or any(
            f.name.endswith("count") and f.field for f in reader.all("figure")
        )
        if (
            group.name == "every"
            and group.field
            and is_asked
            and not reader.has(*RANKS)
            and reader.choose(
                (True, False),
                sure=1
                if reader.is_beside(group, -1, "verb", "in", "from")
                or reader.is_beside(group, 1, "test")
                else None,
            )
        ):
            has_all = call("=", Figure("distinct", group.of), group.field.distinct)
            reader.put(group, group.but(kind="limit", of=has_all, name="count"))


def read_absences(reader: Reader, query: Query) -> None:
    """ "Never bought a lamp" is said of all of a customer's rows, and so is "both A and B"."""
    subject = subject_of(reader, query)
    links = [link for link in reader.view.meaning.links if link.cardinality == "one_to_many"]
    if subject is None and links and reader.take("none"):  # "suppliers that were never used"
        link = reader.choose(links)
        query.tests.append(call("not", Listed(Column(link.column), link.table, link.other_column)))
    if subject is None or query.rank:
        return
    tests = [
        t for t in reader.all("test") if t.name != "inherited" and not _is_fixed(reader, t, subject)
    ]
    same = rivals(reader)
    if (
        same
        and same[0] in tests
        and not reader.has("or")
        and (
            reader.take_all("both")
            or (subject.is_a("entities") and reader.has("verb") and not reader.either())
        )
    ):
        query.having += [call(">", Figure("count", where=each.of), 0) for each in same]
        reader.drop(*same)
        return
    negated, bare = [t for t in tests if is_negated(t)], reader.take("none")
    if not (negated or bare):
        return
    is_said = (
        bare
        or (reader.has("verb") and not reader.is_chinese)
        or any(t.name == "never" for t in negated)
    )
    if not is_said and not reader.choose((subject.is_a("entities"), not subject.is_a("entities"))):
        return
    first = min(each.span for each in (*negated, *filter(None, [bare])))
    fields = [each.field for each in negated]
    scope = [
        t
        for t in tests
        if t not in negated and t.field not in fields and (t.span > first or t.name == "period")
    ]
    within = all_of(*(each.of for each in scope))
    for test in negated:
        assert isinstance(test.of, Call)
        query.having.append(
            call("=", Figure("count", where=all_of(test.of.arguments[0], within)), 0)
        )
    if not negated:
        if within is None:
            raise UnreadableError
        query.having.append(call("=", Figure("count", where=within), 0))
    query.having += [
        call(">", Figure("count", where=t.of), 0) for t in tests if t not in (*negated, *scope)
    ]
    reader.drop(*tests, *reader.all("both"))


def _is_fixed(reader: Reader, test: Mention, subject: Field) -> bool:
    fields = (
        [test.field] if test.field else [reader.view.field(name) for name in columns_in(test.of)]
    )
    return all(field and reader.view.follows(field, subject) for field in fields)
