"""What a ranking goes by."""

from core.analyst.composing.query import Rank
from core.analyst.mentions.mention import Mention, UnreadableError, column
from core.analyst.parsing.counted import count_of
from core.analyst.parsing.periods import time_field
from core.analyst.parsing.reader import SMALL, Reader
from core.analyst.parsing.statistics import ROWS, is_total
from schemas.expression import Named
from schemas.message import msg
from schemas.trees import call

IN_TIME = ("latest", "earliest", "last", "first")
COUNTING = ("most", "fewest", "common", "rare")


def score_of(reader: Reader, rank: Rank, words: list[Mention]) -> Mention | None:
    word = words[0]
    if rank.word == "near":
        return _nearness(reader, word)
    if named := _named_after_by(reader):
        return named
    steps = (-1, 1) if reader.is_chinese else (1, -1)
    passed = (*SMALL, "test", "single", "top", "bottom", "group")
    near = [
        found for each in words for step in steps if (found := reader.beside(each, step, passed))
    ]
    if (
        rank.word in ("top", "bottom")
        and not reader.has("figure")
        and any(each.kind == "date" and not each.name for each in near[:1])
        and not reader.is_chinese
    ):
        rank.word = "latest" if rank.largest else "earliest"
    if rank.word in IN_TIME:
        return _moment(reader, rank, near)
    if rank.word in ("common", "rare"):
        figure = next((m for m in near if m.kind == "figure" and not is_total(m)), None)
        if figure and not reader.has("label", "grain", "date"):
            reader.put(figure, figure.but(kind="label"))
        return (
            next((m for m in reader.all("figure") if reader.has("label", "grain", "date")), None)
            and _take(reader, reader.all("figure")[0])
        ) or _busiest(reader, word)
    noun = near[0] if near else None
    if (
        noun
        and noun.kind != "figure"
        and not reader.is_chinese
        and (after := reader.beside(noun, 1, ()))
        and after.kind == "figure"
        and noun.span > word.span
    ):
        return _take(reader, after)  # "the most training hours"
    if (
        rank.word in COUNTING
        and noun
        and noun.kind in ("rows", "label", "grain", "linked")
        and _is_counted(reader, noun)
    ):
        reader.drop(noun, *reader.all("distinct"))
        return count_of(reader, noun, noun)
    figures = reader.all("figure")
    figure = next((m for m in near if m.kind == "figure"), None)
    figure = figure or reader.nearest(
        word, [m for m in figures if not m.name.endswith("count")] or figures
    )
    if (
        figure
        and not reader.is_chinese
        and (after := reader.beside(figure, 1, ()))
        and after.kind == "figure"
    ):
        figure = after
    if (
        figure is None
        and rank.word in COUNTING
        and noun is not None
        and reader.is_beside(word, steps[0], "test")
        and not reader.has("growth", "rise", "fall")
    ):
        return count_of(reader, None, word)
    return figure and _take(reader, figure)


def _named_after_by(reader: Reader) -> Mention | None:
    for by in reader.all("by"):
        if (said := reader.beside(by, 1)) and said.kind in ("figure", "rows"):
            after = reader.beside(said, 1, ())
            reader.drop(by, said)
            if said.kind == "rows" and after and after.kind == "figure":
                reader.drop(after)  # "by booking value"
                return after
            return said if said.kind == "figure" else count_of(reader, said, said)
    return None


def _take(reader: Reader, figure: Mention) -> Mention:
    reader.drop(figure, *(each for each in reader.all("figure") if each.of == figure.of))
    return figure


def _busiest(reader: Reader, word: Mention) -> Mention | None:
    if reader.view.series and reader.view.series[0].cell.role == "figure":
        return None
    sold = [
        f
        for f in reader.view.having("figure")
        if f.holds("sold", "quantity", "visits") and not f.is_level
    ]
    is_popular = any(part in word.text for part in ("popular", "欢迎", "热门", "火"))
    by_rows = word.but(kind="figure", of=ROWS, name="count")
    return reader.choose([by_rows, *map(column, sold[:1] * is_popular)])


def _is_counted(reader: Reader, noun: Mention) -> bool:
    """ "The most orders", 客户最多; but in 哪个部门最多 the department is what is ranked."""
    if noun.kind == "rows":
        return not reader.is_beside(noun, -1, "which")
    others = [each for each in reader.all("label", "grain", "who", "where") if each is not noun]
    return bool(
        others or (reader.setting.earlier and not reader.is_chinese)
    ) and not reader.is_beside(noun, -1, "which")


def _moment(reader: Reader, rank: Rank, near: list[Mention]) -> Mention | None:
    """The date to go by. With none, it is the order of the rows."""
    dates = [m for m in near if m.kind == "date"] or reader.all("date")
    if dates:
        is_asked = reader.is_beside(dates[0], -1, "which") and dates[0].name == "who"
        reader.drop(dates[0], *(reader.all("which")[:1] if is_asked else ()))
        return dates[0]
    clocks = [m for m in reader.all("figure") if m.field and m.field.kind == "duration"]
    if clocks:
        return _take(reader, clocks[0])
    if not reader.view.having("date") and not reader.view.timelines:
        reader.doubt += 0.5 * (rank.word not in ("first", "last"))
        return None
    field = time_field(reader)
    is_ordered = field is not None and (field.role == "date" or not field.is_text)
    return column(field) if field and is_ordered else None


def _nearness(reader: Reader, word: Mention) -> Mention:
    number, figure = reader.beside(word, 1), reader.nearest(word, reader.all("figure"))
    if not (number and number.number and figure):
        raise UnreadableError
    reader.drop(number)
    distance = call("absolute", call("minus", figure.expression, number.number.value))
    return figure.but(of=Named(msg("Distance from {number}", number=number.text), distance))
