"""The figure that counts a noun."""

from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.marks import marks_of
from core.analyst.parsing.periods import time_key
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import ROWS
from core.analyst.tables.fields import Field
from core.meaning.stems import stems_of
from core.meaning.vocabulary import is_a
from schemas.expression import Expression, Figure

PIECES = {"quantity", "sold", "stock", "inflow", "outflow", "output"}


def count_of(reader: Reader, noun: Mention | None, word: Mention) -> Mention:
    """A figure named "count". Its `field` is the label whose values it counts."""
    view, field = reader.view, noun.field if noun else None
    figure: Expression = ROWS
    is_marked = marks_of(reader) is not None and reader.has("test")  # a row for each day
    if noun and noun.kind == "linked":
        raise UnreadableError  # they are counted on their own table
    if noun and noun.kind == "grain":
        reader.assumed += 1
        field = Field("", time_key(reader, noun.name), "label", view.table)
        figure = reader.choose(
            [Figure("distinct", field.expression), *[ROWS] * (noun.name == "day")][
                :: -1 if view.series or reader.has("test") else 1
            ]
        )
    elif (
        field
        and noun
        and noun.kind == "rows"
        and field.name != view.meaning.grain.parent
        and not reader.has("distinct")
    ):
        is_unclear = not view.names_rows(field) and field.distinct < 0.9 * field.filled
        figure = reader.choose([ROWS, *[Figure("distinct", field.expression)] * is_unclear])
        field = None
    elif field and {"asset", "name"} <= {*field.concepts} and _counts_pieces(reader):
        figure, field = _of_nothing_named(reader), None  # 几件资产
    elif field and noun and _is_numbered(reader, noun, field):
        field = None  # twenty of the assets are called "Projector"
    elif field and (
        field.role == "date" or not view.names_rows(field) or reader.has("distinct") or is_marked
    ):
        key = view.identity(field)
        figure = Figure("distinct", key.expression)
        is_of_one_row = any(
            t.field and t.name == "value" and view.names_rows(t.field) for t in reader.all("test")
        )
        reader.doubt += 0.5 * (is_of_one_row and field.is_own and not field.listed)
        is_mostly = field.is_own and key.distinct > 0.6 * key.filled > 0 and not key.listed
        is_a_synonym = bool(noun and noun.name and is_a(noun.name, "records"))
        if (
            (is_mostly or is_a_synonym)
            and noun
            and noun.kind == "label"
            and not reader.has("distinct")
            and not field.is_a("entities")
        ):
            figure = reader.choose((figure, ROWS))
    elif field and field.has_gaps:
        figure = Figure("count", field.expression)
    elif noun is None:
        figure = _of_nothing_named(reader)
    parent = view.field(view.meaning.grain.parent)
    if (
        figure == ROWS
        and parent
        and not field
        and (noun is None or (noun.text not in ("行", "条") and noun.name != "record"))
    ):
        whole = Figure("distinct", parent.expression)  # the orders, and not their lines
        figure = reader.choose((whole, ROWS), sure=1 if noun and noun.text == "单" else None)
    if field and field.listed and field.stored and not reader.has("distinct"):
        figure, field = ROWS, None
    reader.doubt += 0.5 * bool(
        noun
        and noun.kind == "label"
        and noun.name == "guess"
        and not (field and field.is_a("entities"))
    )
    return word.but(
        kind="figure",
        of=figure,
        field=field,
        name="count" if noun and noun.name != "counter" else "bare count",
    )


def _is_numbered(reader: Reader, noun: Mention, field: Field) -> bool:
    """The noun finds a name that repeats, though each of the things has a number of its own."""
    things = {each for each in field.concepts if is_a(each, "entities")} - {"name"}
    numbers = (f for f in reader.view.own if f.is_id and f.holds(*things) and f is not field)
    is_of_kinds = reader.has("distinct") or any(m.text in ("种", "类", "款") for m in reader.words)
    is_the_thing = field.holds("name") and stems_of(noun.text)[-1:] != field.header.words[-1:]
    return is_the_thing and not is_of_kinds and any(map(reader.view.names_rows, numbers))


def _counts_pieces(reader: Reader) -> bool:
    is_said = any(each.name == "piece" for each in reader.all("counter"))
    return is_said and not reader.has("distinct")


def _of_nothing_named(reader: Reader) -> Expression:
    """ "How many chairs" may be the rows, or the chairs in them; "how many juniors", people."""
    view = reader.view
    tested = [each.field for each in reader.all("test") if each.field and each.name != "period"]
    pieces = [
        f
        for f in view.having("figure")
        if f.concepts
        and {*f.concepts} <= PIECES
        and not f.is_level
        and not f.is_money
        and not (f.name[-1] == "数" and f.name[-2:] not in ("件数", "台数", "个数"))
    ]
    is_goods = any(
        f.holds("product", "category", "brand", "asset", "name", "description") or not f.concepts
        for f in tested
    )
    counters = {each.text for each in reader.all("counter") if each.name != "piece"}
    if counters - {"个", "只"} and (
        goods := [
            f for f in view.holding("product") if f.role == "label" and not view.names_rows(f)
        ]
    ):
        return reader.choose(
            [Figure("distinct", goods[0].expression)] if counters & {"种", "款"} else [ROWS]
        )
    is_moved = bool(counters) and reader.has("verb")  # 发了多少个
    is_goods = (is_goods or is_moved) and counters <= {"个", "只"}
    says_pieces = _counts_pieces(reader)
    people = [
        f
        for f in view.having("label")
        if f.is_a("entities") and not f.is_id and not view.names_rows(f)
    ]
    people = [
        p
        for p in people
        if any(
            f is not p and f.holds("job", "level", "gender") and view.follows(f, p) for f in tested
        )
    ]
    options: list[Expression] = [
        Figure("distinct", view.identity(p).expression) for p in people[:1]
    ]
    sums: list[Expression] = [
        Figure("sum", f.expression) for f in pieces[:2] if is_goods or says_pieces
    ]
    reader.assumed += bool(sums)
    if pieces and any(view.names_rows(field) for field in tested):
        return Figure("sum", reader.choose(pieces).expression)
    if says_pieces and sums:
        return reader.choose([*sums, ROWS], sure=len(sums))
    return reader.choose([*options, *sums, ROWS])
