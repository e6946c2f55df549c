"""Answers that are rows of the table, or cells of them: a list, a look-up, the largest rows."""

from core.analyst.composing.groups import RANKS
from core.analyst.composing.query import Query
from core.analyst.composing.units import converted, in_one_currency
from core.analyst.mentions.mention import COLUMNS, Mention
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import ROWS
from schemas.expression import Column, Expression, Figure, Other, Value
from schemas.plan import Aggregate, Derive, Select, Show, Sort, Step
from schemas.trees import parts, unnamed


def is_one_row(reader: Reader) -> bool:
    """Whether a test names one row, as an invoice's number does."""
    named = [
        each
        for each in reader.all("test")
        if each.field and each.name in ("value", "part", "guess")
    ]
    return any(
        reader.view.names_rows(each.field)
        and getattr(each.of, "function", "") == "="
        and len([*parts(each.of, Value)]) == 1
        for each in named
        if each.field
    )


def name_of_rows(reader: Reader, query: Query) -> list[Expression]:
    name = reader.view.name_field
    said = [each.field for each in (*query.owners, *reader.all("rows")) if each.field]
    field = said[0] if said else name
    return [field.expression] if field else []


def ranked_rows(reader: Reader, query: Query, figures: list[Mention]) -> list[Step]:
    rank = query.rank
    assert rank
    score = rank.score.expression if rank.score else None
    if score and rank.score and rank.score.kind == "figure":
        score = in_one_currency(reader, rank.score).expression
    leading = _asked_first(reader, [*figures, *filter(None, [rank.score])])
    asked = [
        *(each.expression for each in query.things if each.of),
        *(each.expression for each in figures),
    ]
    names = [] if asked else name_of_rows(reader, query)
    steps = [*query.filter(), *_derived([*asked, *filter(None, [score])])]
    is_about_figures = (not query.things and not reader.has("which")) or (
        not query.things and not reader.has("rows")
    )
    steps += rank.steps(
        score,
        tuple(query.each),
        ties=not (is_about_figures and (rank.count or 1) > 1) and leading != score,
    )
    averaged = next((each for each in figures if isinstance(each.of, Figure)), None)
    if averaged:
        return [
            *query.filter(),
            *rank.steps(score, tuple(query.each), ties=False),
            Show(),
            Aggregate((averaged.expression,), tuple(query.each)),
        ]
    shown = (
        [converted(reader, score, rank.score)]
        if score and rank.score and rank.word != "near"
        else []
    )
    name = reader.view.field(names[0]) if names else None
    columns = (
        [*shown, *names]
        if name and not name.is_text and is_about_figures
        else [*names, *asked, *shown]
    )
    if leading:
        columns = [leading, *(each for each in columns if each != score)]
    elif not (asked or names):
        columns += [field.expression for field in reader.view.having("label")[:1]]
    return [
        *steps,
        Show(),
        *([Select(tuple(dict.fromkeys((*query.each, *columns))))] if columns else []),
    ]


def _asked_first(reader: Reader, figures: list[Mention]) -> Expression | None:
    """ "The age of the oldest member" asks for the age, and only then for the member."""
    telling = [
        each for each in reader.words if each.kind in (*COLUMNS, *RANKS, "rows", "who", "when")
    ]
    head = telling[-1 if reader.is_chinese else 0] if telling else None
    if head is None or reader.has("and", "unit"):
        return None
    if head.kind == "when":
        return next((each.of for each in figures if each.kind == "date"), None)
    is_a_rank = any(each.span == head.span and each.kind in RANKS for each in telling)
    return None if is_a_rank else next((each.of for each in figures if each.of == head.of), None)


def extreme(reader: Reader, query: Query) -> list[Expression]:
    """ "The highest price" is a figure, and "the last order date" a day."""
    rank = query.rank
    assert rank
    assert rank.score
    ways = [rank.largest, not rank.largest][: 1 + rank.both_ends]
    return [
        converted(reader, Figure("max" if way else "min", rank.score.expression), rank.score)
        for way in ways
    ]


def listed_rows(reader: Reader, query: Query, figures: list[Mention]) -> list[Step]:
    things = [each.expression for each in query.things if each.of]
    asked = [*things, *(converted(reader, each.expression, each) for each in figures)]
    steps = [*query.filter(), *_derived(asked)]
    steps += [Sort(*query.order)] if query.order else []
    is_a_list = len(asked) < 2 and not figures
    is_named = bool(things) or reader.is_one_row
    columns = asked if is_named else [*name_of_rows(reader, query), *asked]
    if not columns:
        return steps
    return [
        *steps,
        *[Show()] * (is_a_list and not reader.is_one_row),
        Select(tuple(dict.fromkeys(columns))),
    ]


def different_values(query: Query, keys: list[Expression]) -> list[Step]:
    """With how many rows have each, in the table."""
    in_order = any(key in query.in_time for key in keys)
    steps: list[Step] = [*query.filter(), Aggregate((ROWS,), tuple(keys), as_listed=not in_order)]
    return [*steps, *([Sort(*query.order)] if query.order else []), Show(), Select(tuple(keys))]


def _derived(columns: list[Expression]) -> list[Step]:
    new = tuple(
        each
        for each in dict.fromkeys(columns)
        if not isinstance(unnamed(each), Column | Other | Figure)
    )
    return [Derive(new)] if new else []


def take_order(reader: Reader, query: Query) -> Mention | None:
    """ "Sorted by pay, highest first". Returns the column, or None for the main figure."""
    word, way = reader.first("sort"), reader.first("ascending", "descending")
    said = way or word
    if said is None:
        return None
    by = reader.first("by")
    named = reader.beside(by, 1) if by else reader.beside(said, -1) if reader.is_chinese else None
    column = (
        named
        if named and named.kind in ("figure", "date", "label") and (by or named.kind == "figure")
        else None
    )
    reader.drop(by if column else None, *reader.all("sort", "ascending", "descending"))
    reader.is_descending = (
        way.kind == "descending" if way else not (column and column.kind != "figure")
    )
    if column and (
        column.kind != "figure"
        or any(each.of == column.of for each in reader.all("figure") if each is not column)
    ):
        reader.drop(column)
    return column or Mention("figure")
