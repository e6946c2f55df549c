"""The highest, the top five, the second worst: which way, how many, and by what."""

from core.analyst.composing.groups import RANKS
from core.analyst.composing.query import Rank
from core.analyst.composing.scores import COUNTING, IN_TIME, score_of
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.reader import SMALL, Reader
from schemas.expression import Figure

DOWNWARD = ("bottom", "fewest", "worst", "rare", "earliest", "near")
NEUTRAL = ("top", "前", "头", "排前", "排名前")  # "the top 5 cheapest" go the other word's way
MOST_PLACES = 1000


def take_rank(reader: Reader) -> Rank | None:
    reader.rewrite(
        "ordinal more|less",
        lambda _, nth, way: [nth, way.but(kind="top" if way.kind == "more" else "bottom")],
    )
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
        rank.both_ends = bool(
            reader.between(telling[0], telling[-1]) & {"and", "stop", "minus", "versus", "than"}
        )
        if not rank.both_ends and not any(each.kind in COUNTING for each in telling):
            raise UnreadableError
        rank.largest = rank.largest and rank.both_ends
    elif telling[1:] and "and" in reader.between(telling[0], telling[-1]):
        raise UnreadableError  # two rankings
    if {each.kind in DOWNWARD for each in words} == {True, False} and "and" in reader.between(
        words[0], words[-1]
    ):
        rank.both_ends, rank.largest = True, True
    anchors = [*telling, *(each for each in words if each not in telling)] or [word]
    _take_count(reader, rank, word)
    rank.score = score_of(reader, rank, anchors)
    rank.of_rows = _is_of_rows(reader, rank, anchors)
    _turn(reader, rank)
    reader.drop(*words, ordinal, *reader.all("sort", "single"))
    return rank


def _take_count(reader: Reader, rank: Rank, word: Mention) -> None:
    if (ordinal := reader.first("ordinal")) and ordinal.number:
        rank.count, rank.nth = int(ordinal.number.value), ordinal.number.value > 1
    number = reader.nearest(word, reader.all("number"))
    if (
        number is None
        or number.number is None
        or (rank.word == "near" and not reader.all("number")[1:])
    ):
        return
    if rank.word == "near":
        number = next(each for each in reader.all("number") if each is not reader.beside(word, 1))
    assert number.number
    if number.number.percent:
        rank.fraction = number.number.fraction
    elif (
        rank.count in (None, 1)
        and number.number.value.is_integer()
        and 0 < number.number.value <= MOST_PLACES
    ):
        rank.count = int(number.number.value)
    else:
        return
    after = reader.beside(number, 1, ())
    is_counter = after is not None and (after.kind == "counter" or after.text in ("名", "位"))
    reader.drop(number, after if is_counter else None)
    twins = [
        each for each in reader.all("number") if each.number and each.number.value == rank.count
    ]
    reader.drop(*twins)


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
    noun = next(
        (
            n
            for word in words
            if (n := reader.beside(word, 1, (*SMALL[1:2], "counter", "skipped", *past)))
            and n.kind == "rows"
        ),
        None,
    )
    return (
        noun is not None
        and rank.word not in IN_TIME
        and (noun.field is None or reader.view.names_rows(noun.field))
    )


def _turn(reader: Reader, rank: Rank) -> None:
    """The best is the lowest where less is better."""
    field = rank.score.field if rank.score else None
    is_a_place = bool(field and field.holds("rank"))
    if rank.word not in ("best", "worst") and not (is_a_place and rank.word in ("top", "bottom")):
        return
    if (
        field is None
        or (field.is_a("more_is_better") and not field.is_a("less_is_better"))
        or (rank.score and rank.score.name.endswith("count"))
    ):
        return
    if field in reader.view.main_figures and not field.holds("spend", "cost", "fee", "actual"):
        return
    if field.is_money and any(m.field and m.field.holds("customer") for m in reader.all("label")):
        return  # the best clients pay the most
    is_bad = field.is_a("less_is_better") or field.holds(
        "delay", "downtime", "waste", "wait", "cost"
    )
    if is_bad or not reader.either():
        rank.largest = not rank.largest
