"""The highest, the top five, the second worst: which way, how many, and by what."""

from core.analyst.mentions.mention import Mention, column
from core.analyst.parsing.figures import ROWS, count_of, is_total
from core.analyst.parsing.groups import RANKS
from core.analyst.parsing.periods import time_field
from core.analyst.parsing.query import Rank
from core.analyst.parsing.reader import SMALL, Reader, UnreadableError
from schemas.expression import Figure, Named
from schemas.message import msg
from schemas.trees import call

DOWNWARD = ("bottom", "fewest", "worst", "rare", "earliest", "near")
IN_TIME = ("latest", "earliest", "last", "first")
COUNTING = ("most", "fewest", "common", "rare")
NEUTRAL = ("top", "前", "头", "排前", "排名前")  # "the top 5 cheapest" go the other word's way
MOST_PLACES = 1000


def take_rank(reader: Reader) -> Rank | None:
    reader.rewrite("ordinal more|less", lambda _, nth, way: [nth, way.but(kind="top" if way.kind == "more" else "bottom")])
    words = [each for each in reader.all(*RANKS) if each.kind != "ordinal"]
    ordinal = reader.first("ordinal")
    words = [each for each in words if each.text not in "前后头" or reader.has("number", "ordinal")]
    if not words and ordinal is None:
        return None
    telling = [each for each in words if each.text.lower() not in NEUTRAL] or words
    word = telling[0] if telling else ordinal
    assert word
    rank = Rank(word.kind, word.kind not in DOWNWARD)
    if word.kind == "ordinal":
        is_first = word.text.lower() == "first" and not reader.has("sort", "by")
        reader.doubt += 0.5 * (is_first and not reader.has("rows", "date", "label"))
        rank = Rank("first", False) if is_first else Rank("top", True)
    if len({each.kind in DOWNWARD for each in telling}) > 1:
        rank.both_ends = bool(reader.between(telling[0], telling[-1]) & {"and", "stop", "minus", "versus", "than"})
        if not rank.both_ends and not any(each.kind in COUNTING for each in telling):
            raise UnreadableError
        rank.largest = rank.largest and rank.both_ends
    elif telling[1:] and "and" in reader.between(telling[0], telling[-1]):
        raise UnreadableError  # two rankings
    if {each.kind in DOWNWARD for each in words} == {True, False} and "and" in reader.between(words[0], words[-1]):
        rank.both_ends, rank.largest = True, True
    anchors = [*telling, *(each for each in words if each not in telling)] or [word]
    _take_count(reader, rank, word)
    rank.score = _score(reader, rank, anchors)
    rank.of_rows = _is_of_rows(reader, rank, anchors)
    _turn(reader, rank)
    reader.drop(*words, ordinal, *reader.all("sort", "single"))
    return rank


def _take_count(reader: Reader, rank: Rank, word: Mention) -> None:
    if (ordinal := reader.first("ordinal")) and ordinal.number:
        rank.count, rank.nth = int(ordinal.number.value), ordinal.number.value > 1
    number = reader.nearest(word, reader.all("number"))
    if number is None or number.number is None or (rank.word == "near" and not reader.all("number")[1:]):
        return
    if rank.word == "near":
        number = next(each for each in reader.all("number") if each is not reader.beside(word, 1))
    assert number.number
    if number.number.percent:
        rank.fraction = number.number.fraction
    elif rank.count in (None, 1) and number.number.value.is_integer() and 0 < number.number.value <= MOST_PLACES:
        rank.count = int(number.number.value)
    else:
        return
    after = reader.beside(number, 1, ())
    is_counter = after is not None and (after.kind == "counter" or after.text in ("名", "位"))
    reader.drop(number, after if is_counter else None)
    twins = [each for each in reader.all("number") if each.number and each.number.value == rank.count]
    reader.drop(*twins)


def _score(reader: Reader, rank: Rank, words: list[Mention]) -> Mention | None:
    word = words[0]
    if rank.word == "near":
        return _nearness(reader, word)
    for by in reader.all("by"):
        if (said := reader.beside(by, 1)) and said.kind in ("figure", "rows"):
            reader.drop(by, said)
            return said if said.kind == "figure" else count_of(reader, said, said)
    steps = (-1, 1) if reader.is_chinese else (1, -1)
    passed = (*SMALL, "test", "single", "top", "bottom", "group")
    near = [found for each in words for step in steps if (found := reader.beside(each, step, passed))]
    if rank.word in ("top", "bottom") and not reader.has("figure") and any(each.kind == "date" and not each.name for each in near[:1]) and not reader.is_chinese:
        rank.word = "latest" if rank.largest else "earliest"
    if rank.word in IN_TIME:
        return _moment(reader, rank, near)
    if rank.word in ("common", "rare"):
        figure = next((m for m in near if m.kind == "figure" and not is_total(m)), None)
        if figure and not reader.has("label", "grain", "date"):
            reader.put(figure, figure.but(kind="label"))
        return (next((m for m in reader.all("figure") if reader.has("label", "grain", "date")), None) and _take(reader, reader.all("figure")[0])) or _busiest(reader, word)
    noun = near[0] if near else None
    if noun and noun.kind != "figure" and not reader.is_chinese and (after := reader.beside(noun, 1, ())) and after.kind == "figure" and noun.span > word.span:
        return _take(reader, after)  # "the most training hours"
    if rank.word in COUNTING and noun and noun.kind in ("rows", "label", "grain", "linked") and _is_counted(reader, noun):
        reader.drop(noun, *reader.all("distinct"))
        return count_of(reader, noun, noun)
    figures = reader.all("figure")
    figure = next((m for m in near if m.kind == "figure"), None)
    figure = figure or reader.nearest(word, [m for m in figures if not m.name.endswith("count")] or figures)
    if figure and not reader.is_chinese and (after := reader.beside(figure, 1, ())) and after.kind == "figure":
        figure = after
    if figure is None and rank.word in COUNTING and noun is not None and reader.is_beside(word, steps[0], "test"):
        return count_of(reader, None, word)
    return figure and _take(reader, figure)


def _take(reader: Reader, figure: Mention) -> Mention:
    reader.drop(figure, *(each for each in reader.all("figure") if each.of == figure.of))
    return figure


def _busiest(reader: Reader, word: Mention) -> Mention | None:
    if reader.view.series and reader.view.series[0].cell.role == "figure":
        return None
    sold = [f for f in reader.view.having("figure") if f.holds("sold", "quantity", "visits") and not f.is_level]
    is_popular = any(part in word.text for part in ("popular", "欢迎", "热门", "火"))
    by_rows = word.but(kind="figure", of=ROWS, name="count")
    return reader.choose([by_rows, *map(column, sold[:1] * is_popular)])


def _is_counted(reader: Reader, noun: Mention) -> bool:
    """ "The most orders", 客户最多; but in 哪个部门最多 the department is what is ranked."""
    if noun.kind == "rows":
        return not reader.is_beside(noun, -1, "which")
    others = [each for each in reader.all("label", "grain", "who", "where") if each is not noun]
    return bool(others or (reader.setting.earlier and not reader.is_chinese)) and not reader.is_beside(noun, -1, "which")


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


def _is_of_rows(reader: Reader, rank: Rank, words: list[Mention]) -> bool:
    if rank.score and (rank.score.name.endswith("count") or isinstance(rank.score.of, Figure)):
        return False
    if rank.word in IN_TIME:
        return False
    if rank.word in COUNTING:
        return reader.has("single")
    if single := reader.first("single"):
        return not reader.is_beside(single, 1, "grain")
    past = ("test", "top", "bottom", "figure")
    noun = next((n for word in words if (n := reader.beside(word, 1, (*SMALL[1:2], "counter", "skipped", *past))) and n.kind == "rows"), None)
    return noun is not None and rank.word not in IN_TIME and (noun.field is None or reader.view.names_rows(noun.field))


def _turn(reader: Reader, rank: Rank) -> None:
    """The best is the lowest where less is better."""
    field = rank.score.field if rank.score else None
    is_a_place = bool(field and field.holds("rank"))
    if rank.word not in ("best", "worst") and not (is_a_place and rank.word in ("top", "bottom")):
        return
    if field is None or (field.is_a("more_is_better") and not field.is_a("less_is_better")) or (rank.score and rank.score.name.endswith("count")):
        return
    if field in reader.view.main_figures and not field.holds("spend", "cost", "fee", "actual"):
        return
    is_bad = field.is_a("less_is_better") or field.holds("delay", "downtime", "waste", "wait", "cost")
    if is_bad or not reader.either():
        rank.largest = not rank.largest
