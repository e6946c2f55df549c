"""Tests on what cells say: a value with its column's name, a piece of text, the next row."""

from typing import cast

import pyarrow.compute as pc

from core.analyst.mentions.mention import Mention, column, value
from core.analyst.parsing.reader import Reader
from core.analyst.tables.fields import Field
from core.meaning.vocabulary import senses_of
from schemas.expression import Function, Window
from schemas.trees import call, replaced

MANY_VALUES = 20
ASKING = (
    "which",
    "by",
    "each",
    "per",
    "count",
    "howmuch",
    "list",
    "distinct",
    "top",
    "bottom",
    "common",
    "rare",
    "number",
)
SEARCHES = {
    "contains": "contains",
    "related": "contains",
    "starts": "starts",
    "starting": "starts",
    "ends": "ends",
    "ending": "ends",
}


def read_values(reader: Reader) -> None:
    reader.rewrite(
        "not? contains|starts|ends text|test in label",
        lambda r, no, word, text, _, label: (
            _search(r, label, no, word, text)
            if label.field and _holds(label.field, text.text)
            else None
        ),
    )
    reader.rewrite("label? not? contains|starts|ends text|test", _search)
    reader.rewrite(
        "label? not? text|test related|starting|ending",
        lambda r, label, no, text, word: _search(r, label, no, word, text),
    )
    reader.rewrite(
        "label not|except? text", lambda r, label, no, text: _search(r, label, no, None, text)
    )
    for text in reader.all("text"):
        reader.put(text, *(_search(reader, None, None, None, text) or []))
    drop_announcers(reader)
    reader.rewrite("before|after|more|less test", _neighbour)
    parts = [
        each
        for each in reader.all("test")
        if each.name == "part" and each.field and each.field.distinct > MANY_VALUES
    ]
    reader.doubt += 0.5 * (len({each.field for each in parts}) > 1)
    reader.rewrite("test test", lambda _, first, second: [first] if first.of == second.of else None)
    reader.rewrite(
        "test stop test stop",
        lambda _, first, __, second, end: [first] if first.of == second.of else None,
    )


def drop_announcers(reader: Reader) -> None:
    reader.rewrite("label not|except? equal? test", _announced)
    reader.rewrite("test label", lambda r, test, label: _announced(r, label, None, None, test))


def _neighbour(reader: Reader, word: Mention, test: Mention) -> list[Mention] | None:
    """ "Who comes after Ada" is the next row."""
    field = test.field
    if (
        not field
        or not reader.has("which", "who")
        or reader.has("figure")
        or (word.kind in ("more", "less") and word.text not in ("above", "below"))
    ):
        return None
    other = Window("previous", field.expression, steps=1 if word.kind in ("after", "less") else -1)
    reader.take_all("next")
    reader.put(
        reader.all("which", "who")[0],
        Mention("which"),
        *[column(field)] * (not reader.has("label")),
    )
    return [test.but(of=replaced(test.expression, {field.expression: other}), field=None, name="")]


def _announced(
    reader: Reader, label: Mention, denial: Mention | None, _: Mention | None, test: Mention
) -> list[Mention] | None:
    """ "Region North", "high priority": the column's name adds nothing to its value."""
    is_after = test.span < label.span
    is_asked = not is_after and reader.is_beside(label, -1, *ASKING)
    is_asked |= is_after and bool(
        reader.between(test, label) - {"of", "counter", "owned" * (test.name == "value")}
    )
    if label.field and label.field.yes and "yes" in senses_of(test.text) and not is_asked:
        return [
            *filter(None, [denial]),
            value(label.field, *label.field.yes).but(text=test.text, span=test.span),
        ]
    if test.field is not label.field or is_asked:
        return None
    if test.name == "part" and is_after and label.field and label.field.is_a("entities"):
        return None  # "which oak products", "how many oak products"
    return [*filter(None, [denial]), test]


def _search(
    reader: Reader,
    label: Mention | None,
    denial: Mention | None,
    word: Mention | None,
    said: Mention,
) -> list[Mention] | None:
    if said.name == "period":
        return None
    reader.assumed += (
        said.kind == "test"
        and said.name == "value"
        and not label
        and bool(said.field and said.field.holds("status"))
    )
    reader.assumed += (
        said.kind == "text"
        and word is not None
        and word.text in ("含", "包含", "include", "includes")
        and not label
    )
    holding = [f for f in reader.view.having("label")[:60] if f.is_text and _holds(f, said.text)]
    is_its_column = (
        label is not None
        and label.field is not None
        and (label.field in holding or (label.field.is_text and not holding))
    )
    if label and label.field and is_its_column:
        field = label.field
        reader.doubt += 0.5 * (not holding)
    else:
        field = reader.choose([f for f in holding if f.is_prose] or holding[:3])
        reader.doubt += 0.5 * (
            word is None
            and said.kind == "text"
            and field.is_prose
            and not reader.has("contains", "related")
        )
    function = cast("Function", SEARCHES[word.kind] if word else "contains")
    test = said.but(
        kind="test", of=call(function, field.expression, said.text), field=field, name="text"
    )
    is_kept = label and (not is_its_column or reader.is_beside(label, -1, *ASKING))
    return [*([label] if label and is_kept else []), *filter(None, [denial]), test]


def _holds(field: Field, text: str) -> bool:
    if field.values:
        return any(text.lower() in cell.lower() for cell in field.values)
    return bool(
        field.filled and pc.any(pc.match_substring(field.cells, text, ignore_case=True)).as_py()
    )
