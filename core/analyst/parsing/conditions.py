"""Tests of the rows: values and lists of them, text, empty cells, negation and "or"."""

from typing import cast

import pyarrow.compute as pc

from core.analyst.mentions.mention import Mention, column, value
from core.analyst.parsing.figures import is_total
from core.analyst.parsing.reader import SMALL, Reader, UnreadableError
from core.analyst.tables.fields import Field
from core.meaning.vocabulary import senses_of
from schemas.expression import Call, Expression, Function, Window
from schemas.trees import call, replaced

MANY_VALUES = 20
NEGATIONS = ("not", "never", "except")
ASKING = ("which", "by", "each", "per", "count", "howmuch", "list", "distinct", "top", "bottom", "common", "rare", "number")
SEARCHES = {"contains": "contains", "related": "contains", "starts": "starts", "starting": "starts", "ends": "ends", "ending": "ends"}


def read_values(reader: Reader) -> None:
    reader.rewrite("label? not? contains|starts|ends text|test", _search)
    reader.rewrite("label? not? text|test related|starting|ending", lambda r, label, no, text, word: _search(r, label, no, word, text))
    reader.rewrite("label not|except? text", lambda r, label, no, text: _search(r, label, no, None, text))
    for text in reader.all("text"):
        reader.put(text, *(_search(reader, None, None, None, text) or []))
    drop_announcers(reader)
    reader.rewrite("before|after|more|less test", _neighbour)
    parts = [each for each in reader.all("test") if each.name == "part" and each.field and each.field.distinct > MANY_VALUES]
    reader.doubt += 0.5 * (len({each.field for each in parts}) > 1)
    reader.rewrite("test test", lambda _, first, second: [first] if first.of == second.of else None)
    reader.rewrite("test stop test stop", lambda _, first, __, second, end: [first] if first.of == second.of else None)


def drop_announcers(reader: Reader) -> None:
    reader.rewrite("label not|except? equal? test", _announced)
    reader.rewrite("test label", lambda r, test, label: _announced(r, label, None, None, test))


def _neighbour(reader: Reader, word: Mention, test: Mention) -> list[Mention] | None:
    """ "Who comes after Ada" is the next row."""
    field = test.field
    if not field or not reader.has("which", "who") or reader.has("figure") or (word.kind in ("more", "less") and word.text not in ("above", "below")):
        return None
    other = Window("previous", field.expression, steps=1 if word.kind in ("after", "less") else -1)
    reader.take_all("next")
    reader.put(reader.all("which", "who")[0], Mention("which"), *[column(field)] * (not reader.has("label")))
    return [test.but(of=replaced(test.expression, {field.expression: other}), field=None, name="")]


def _announced(reader: Reader, label: Mention, denial: Mention | None, _: Mention | None, test: Mention) -> list[Mention] | None:
    """ "Region North", "high priority": the column's name adds nothing to its value."""
    is_after = test.span < label.span
    is_asked = not is_after and reader.is_beside(label, -1, *ASKING)
    is_asked |= is_after and bool(reader.between(test, label) - {"of", "counter", "owned" * (test.name == "value")})
    if label.field and label.field.yes and "yes" in senses_of(test.text) and not is_asked:
        return [*filter(None, [denial]), value(label.field, *label.field.yes).but(text=test.text, span=test.span)]
    if test.field is not label.field or is_asked:
        return None
    if test.name == "part" and is_after and label.field and label.field.is_a("entities"):
        return None  # "which oak products", "how many oak products"
    return [*filter(None, [denial]), test]


def _search(reader: Reader, label: Mention | None, denial: Mention | None, word: Mention | None, said: Mention) -> list[Mention] | None:
    if said.name == "period":
        return None
    reader.assumed += said.kind == "test" and said.name == "value" and not label and bool(said.field and said.field.holds("status"))
    reader.assumed += said.kind == "text" and word is not None and word.text in ("含", "包含", "include", "includes") and not label
    holding = [f for f in reader.view.having("label")[:60] if f.is_text and _holds(f, said.text)]
    is_its_column = label is not None and label.field is not None and (label.field in holding or (label.field.is_text and not holding))
    if label and label.field and is_its_column:
        field = label.field
        reader.doubt += 0.5 * (not holding)
    else:
        field = reader.choose([f for f in holding if f.is_prose] or holding[:3])
        reader.doubt += 0.5 * (word is None and said.kind == "text" and field.is_prose and not reader.has("contains", "related"))
    function = cast("Function", SEARCHES[word.kind] if word else "contains")
    test = said.but(kind="test", of=call(function, field.expression, said.text), field=field, name="text")
    is_kept = label and (not is_its_column or reader.is_beside(label, -1, *ASKING))
    return [*([label] if label and is_kept else []), *filter(None, [denial]), test]


def _holds(field: Field, text: str) -> bool:
    if field.values:
        return any(text.lower() in cell.lower() for cell in field.values)
    return bool(field.filled and pc.any(pc.match_substring(field.cells, text, ignore_case=True)).as_py())


def read_gaps(reader: Reader) -> None:
    reader.rewrite("not? empty|filled label|figure|date|rows", lambda r, no, word, column: _gap(r, column, no, word))
    reader.rewrite("label|figure|date not? empty|filled", _gap)
    for word in reader.all("empty"):
        columns = [m for m in reader.all("label", "figure", "date") if m.field and m.field.has_gaps and not is_total(m)]
        if (column := reader.nearest(word, columns)) and (made := _gap(reader, column, None, word)):
            reader.put(word, *made)
            reader.drop(column)
    reader.rewrite("not|never any? figure|label|date", _without)


def _gap(reader: Reader, column: Mention, denial: Mention | None, word: Mention) -> list[Mention] | None:
    if column.field is None or is_total(column) or (column.kind == "rows" and not column.field.has_gaps):
        return None
    if column.span < word.span and not column.field.has_gaps and reader.is_beside(word, 1, "label", "figure", "date"):
        return None
    test: Expression = call("empty", column.expression)
    is_filled = (word.kind == "filled") != bool(denial)
    return [column.but(kind="test", of=call("not", test) if is_filled else test, name="gap")]


def _without(reader: Reader, denial: Mention, _: Mention | None, column: Mention) -> list[Mention] | None:
    field = column.field
    if field is None or field.yes or is_total(column) or reader.is_beside(column, 1, "period"):
        return None
    if field.unit == "day" and not field.stored:  # "on time" is not said of what is still open
        return [column.but(kind="test", of=call("<=", column.expression, 0), name="")]
    if field.can_be_none and not (denial.kind == "never" and reader.is_beside(column, 1, "test")):
        return [denial, column.but(kind="test", of=has_some(column), name="some")]
    if column.kind == "label" and not reader.is_beside(column, 1, "test"):
        return [column.but(kind="test", of=call("empty", column.expression), name="gap")]
    return [denial, column.but(kind="rows", of=None, field=None, name="deed")] if column.kind != "label" else None


def has_some(column: Mention) -> Expression:
    is_figure = column.kind == "figure"
    return call(">", column.expression, 0) if is_figure else call("not", call("empty", column.expression))


def read_negations(reader: Reader) -> None:
    """A negated test is named for its word. A bare "no orders" negates a test with no `of`."""
    reader.rewrite("except figure", _left_out)
    reader.take_all("aside") if reader.has("except") else None
    for word in reader.all("aside"):
        test = reader.beside(word, -1, (*SMALL, "rows", "label", "refer"))
        while test and test.kind in ("test", "limit") and (listed := _listed_beside(reader, test, -1)):
            test = listed
        if test and test.kind in ("test", "limit"):
            reader.drop(word)
            reader.put(test, word.but(kind="except"), test)
    for word in reader.all(*NEGATIONS):
        _negate(reader, word)
    reader.rewrite("all|any label including", lambda *_: [])
    reader.rewrite("including all|any label", lambda *_: [])
    for word in reader.all("including"):
        test = reader.beside(word, 1, (*SMALL, "rows")) if not reader.is_beside(word, -1, "test") else reader.beside(word, -1)
        if test and test.kind == "test" and test.field and test.field.holds("status") and (not reader.setting.earlier or reader.has("count", "howmuch", "figure", "rows")):
            reader.drop(word, test)
    reader.rewrite("test|limit rows|label? or test|limit", _either)


def _left_out(reader: Reader, word: Mention, figure: Mention) -> list[Mention]:
    """The file does not say whether its amount includes the freight, so neither way is sure."""
    said = word.but(text=f"{word.text} {figure.text}" if word.text.isascii() else word.text + figure.text)
    reader.ignored.append(said)
    reader.doubt += 0.5
    return []


def _listed_beside(reader: Reader, test: Mention, step: int) -> Mention | None:
    """The next of "North, South and East"."""
    other = reader.beside(test, step, ("and", "or", "stop", "in", "verb", "rows", "from"))
    is_same = other is not None and other.kind == "test" and other.field is test.field and test.field is not None
    return other if is_same and other and other.name not in NEGATIONS else None


def _negate(reader: Reader, word: Mention) -> None:
    test = reader.beside(word, 1, (*SMALL, "rows", "label", "any", "refer", "which", "who", "date"))
    noun = reader.beside(word, 1, tuple(kind for kind in (*SMALL, "any", "date") if kind != "verb"))
    if test and test.kind == "linked":
        reader.put(word, test.but(kind="test", of=call("not", test.expression), name="linked"))
        reader.drop(test)
    elif test and test.kind in ("test", "limit"):
        listed = [test]
        while other := _listed_beside(reader, listed[-1], 1):
            listed.append(other)
        is_deed = noun is not None and noun.kind in ("rows", "verb") and word.kind == "not" and test.name != "some"
        is_never = (is_deed and (noun is not None and (noun.kind == "rows" or bool(noun.name)))) or (test.name == "period" and word.kind == "not")
        name = "never" if is_never else word.kind
        reader.put(test, test.but(of=call("not", any_of(listed)), name=name if test.kind == "test" else test.name))
        reader.drop(word, *listed[1:], noun if noun and noun.kind == "rows" else None)
    elif noun and noun.kind in ("rows", "verb") and word.kind != "except":
        reader.put(word, word.but(kind="none"))
        reader.drop(noun)
    elif word.kind == "never":
        reader.put(word, word.but(kind="none"))


def any_of(tests: list[Mention]) -> Expression:
    calls = [test.of for test in tests if isinstance(test.of, Call) and test.of.function in ("=", "in")]
    if len(tests) == 1:
        return tests[0].expression
    if len(calls) == len(tests) and len({each.arguments[0] for each in calls}) == 1:
        cells = dict.fromkeys(cell for each in calls for cell in each.arguments[1:])
        return Call("in", (calls[0].arguments[0], *cells))
    return call("or", *(test.expression for test in tests))


def _either(reader: Reader, first: Mention, _: Mention | None, word: Mention, second: Mention) -> list[Mention] | None:
    """Values of one column stay apart for now, since "North or South" may be a comparison."""
    if first.field is second.field and first.kind == second.kind == "test" and first.field:
        return None
    if any(map(is_total, (first, second))) and first.kind != second.kind:
        raise UnreadableError
    kind = "limit" if first.kind == second.kind == "limit" and is_total(first) else "test"
    return [first.but(kind=kind, of=call("or", first.expression, second.expression), field=None, name="or")]


def rivals(reader: Reader) -> list[Mention]:
    """The first tests that name different values of one column, or different periods."""
    tests = [t for t in reader.all("test") if t.field and t.name in ("value", "part", "period", "text", "guess", "taught")]
    for test in tests:
        same = list({t.of: t for t in tests if t.field is test.field and (t.name == "period") == (test.name == "period")}.values())
        if test.field and test.field.listed and test.field.stored[1:] == () and not reader.has("or", "versus", "than", "split"):
            continue  # one cell can hold both
        is_open = any(t.period and t.period.side != "in" for t in same)
        is_nested = len({t.period.grain == "year" for t in same if t.period}) > 1 and any(t.period and t.period.yearless for t in same)
        is_one_phrase = same[1:] and not reader.between(*same[:2]) - {"owned"} and "part" in (same[0].name, same[1].name)
        if same[1:] and not is_open and not is_nested and not is_one_phrase:
            return same
    return []


def merge_rivals(reader: Reader) -> None:
    while same := rivals(reader):
        between = set().union(*(reader.between(same[0], each) for each in same[1:]))
        has_others = any(same[0].span < t.span < same[-1].span and t.field is not same[0].field for t in reader.all("test"))
        is_listed = (between & {"and", "or", "stop"} and not has_others) or not between or not same[0].text
        reader.doubt += 0.5 * (not is_listed)
        reader.put(same[0], same[0].but(of=any_of(same), name="list"))
        reader.drop(*same[1:], *reader.all("or")[: len(same) - 1] if "or" in between else ())
