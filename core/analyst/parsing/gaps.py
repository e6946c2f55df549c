"""Empty cells, and rows that have none of something."""

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import is_total
from schemas.expression import Expression
from schemas.trees import call

FEW_STATES = 8


def read_gaps(reader: Reader) -> None:
    reader.rewrite(
        "not? empty|filled label|figure|date|rows",
        lambda r, no, word, column: _gap(r, column, no, word),
    )
    reader.rewrite("label|figure|date not? empty|filled", _gap)
    for word in reader.all("empty"):
        columns = [
            m
            for m in reader.all("label", "figure", "date")
            if m.field and m.field.has_gaps and not is_total(m)
        ]
        if (column := reader.nearest(word, columns)) and (made := _gap(reader, column, None, word)):
            reader.put(word, *made)
            reader.drop(column)
    reader.rewrite("not|never any? figure|label|date", _without)


def _gap(
    reader: Reader, column: Mention, denial: Mention | None, word: Mention
) -> list[Mention] | None:
    if (
        column.field is None
        or is_total(column)
        or (column.kind == "rows" and not column.field.has_gaps)
    ):
        return None
    if (
        column.span < word.span
        and not column.field.has_gaps
        and reader.is_beside(word, 1, "label", "figure", "date")
    ):
        return None
    test: Expression = call("empty", column.expression)
    is_filled = (word.kind == "filled") != bool(denial)
    return [column.but(kind="test", of=call("not", test) if is_filled else test, name="gap")]


def _without(
    reader: Reader, denial: Mention, _: Mention | None, column: Mention
) -> list[Mention] | None:
    field = column.field
    if field is None or field.yes or is_total(column) or reader.is_beside(column, 1, "period"):
        return None
    if (
        field.unit == "day" and not field.stored and denial.kind != "never"
    ):  # "on time" is not said of what is still open
        return [column.but(kind="test", of=call("<=", column.expression, 0), name="")]
    if field.can_be_none and not (denial.kind == "never" and reader.is_beside(column, 1, "test")):
        return [denial, column.but(kind="test", of=has_some(column), name="some")]
    if column.kind == "label" and not reader.is_beside(column, 1, "test"):
        reader.doubt += 0.5 * (
            not field.is_a("entities") and not field.is_id and field.distinct < FEW_STATES
        )  # a cell may say so
        return [column.but(kind="test", of=call("empty", column.expression), name="gap")]
    return (
        [denial, column.but(kind="rows", of=None, field=None, name="deed")]
        if column.kind != "label"
        else None
    )


def has_some(column: Mention) -> Expression:
    is_figure = column.kind == "figure"
    return (
        call(">", column.expression, 0)
        if is_figure
        else call("not", call("empty", column.expression))
    )
