"""A follow-up that is a question of its own, about the rows of the last."""

from core.analyst.composing.groups import RANKS
from core.analyst.composing.measures import CHANGES
from core.analyst.composing.rankings import DOWNWARD
from core.analyst.composing.sides import BACK, DEGREES
from core.analyst.follow_ups.earlier import Earlier, as_mention, field_of
from core.analyst.follow_ups.fragments import earlier_of, is_a_follow_up, is_overall
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import STATISTICS, is_total
from schemas.expression import Call, Expression
from schemas.trees import call


def inherit(reader: Reader) -> None:
    """The last question's rows, winners and figure, where this one points back or lacks its own."""
    earlier = earlier_of(reader)
    is_marked = is_a_follow_up(reader)
    if _is_adrift(reader, is_marked):
        reader.doubt += 0.5
    if earlier is None:
        points_back = (
            any(
                reader.is_beside(w, -1, "of") or w.text in ("其中", "这些", "那些")
                for w in reader.all("refer")
            )
            and is_marked
        )
        if points_back and reader.setting.has_history:
            raise UnreadableError
        is_bare = all(each.name == "bare count" for each in reader.line if each.of)
        reader.doubt += 0.5 * bool(
            reader.setting.earlier and is_bare and not reader.has("table", "rows")
        )
        return
    nouns = [
        m for m in reader.all("figure", "rows", "limit") if m.name not in ("bare count", "counter")
    ]
    is_bare = (
        not nouns
        and not reader.has("common", "rare", "repeated", "distinct")
        and not (reader.has("label", "who") and reader.has("test") and not reader.has(*RANKS))
    )
    is_of_one_row = any(
        (f := field_of(reader.view, t)) and reader.view.names_rows(f) for t in earlier.tests
    )
    is_a_list = reader.has("label", "who", "when", "where", "date") and not reader.has(
        *RANKS, "howmuch", *CHANGES
    )
    if (
        is_of_one_row
        and not reader.has("test", "group", "rows", "limit", *RANKS, *STATISTICS)
        and not any(map(is_total, nouns))
    ):
        is_marked = True  # "which warehouse?", after a question about one item
    elif is_bare and is_a_list and not is_marked:
        is_bare = reader.either()
    if not (is_marked or is_bare or _goes_on(reader, earlier)):
        return
    if (
        not reader.has("refer")
        and (
            (nouns and reader.has("test"))
            or (
                not is_marked
                and reader.has("label")
                and reader.has("top", "bottom", "best", "worst")
            )
        )
        and not reader.either()
    ):
        return
    reader.usual = earlier.figure
    _put_sides(reader, earlier)
    own = [each.field for each in reader.all("test", "label", "group") if each.field]
    tests = [*earlier.tests, *earlier.sides[:1] * (len(earlier.sides) == 1 and reader.has("refer"))]
    tests = (
        []
        if is_overall(reader)
        else [t for t in tests if field_of(reader.view, t) not in own or _is_narrower(reader, t)]
    )
    winners = _winners(reader, earlier)
    reader.leans_on_earlier = bool(tests or winners) or not earlier.take
    reader.line[:0] = [as_mention(reader.view, test) for test in (*tests, *filter(None, [winners]))]
    if (
        not reader.has("label", "grain", "who", "rows")
        and earlier.keys
        and (reader.has(*RANKS) or (reader.has("which") and reader.has(*CHANGES, "limit")))
        and not winners
    ):
        key = earlier.keys[0]
        reader.line.append(Mention("label", key, reader.view.field(key)))


def _goes_on(reader: Reader, earlier: Earlier) -> bool:
    """A figure with no subject may still be about the last question's rows."""
    own = ("test", "limit", "label", "group", "all", "who", "where", "when", "table", *RANKS)
    is_narrowed = earlier.tests or earlier.winners()
    is_of_all = any(each.text.lower().endswith(" there") for each in reader.all("is"))
    return bool(is_narrowed) and not (is_of_all or reader.has(*own)) and reader.either()


def _is_adrift(reader: Reader, is_marked: bool) -> bool:
    """It leans on a question that got no answer, or on a job's, whose rows it cannot take over."""
    last = reader.setting.last_plan
    if not reader.setting.has_history or (reader.setting.earlier and not (last and last.job)):
        return False
    named = [
        m
        for m in reader.all("figure", "rows", "test", "label", "group", "limit")
        if m.name not in ("bare count", "counter", "count", "amount")
    ]
    is_bare = all(each.kind == "test" for each in named) and not reader.has("which", "who", "list")
    has_subject = reader.has("test", "limit", "group", "label", "rows", "all", *RANKS)
    is_bare = (
        is_bare or (reader.setting.was_narrowed and not has_subject)
    ) and not reader.setting.earlier
    return is_bare or not named or (is_marked and not reader.has("figure"))


def _is_narrower(reader: Reader, test: object) -> bool:
    """ "Which of those" keeps a test on the very column that it asks for."""
    return reader.has("refer") and not reader.has("test") and getattr(test, "function", "") != "="


def _winners(reader: Reader, earlier: Earlier) -> Expression | None:
    word = reader.first("top", "bottom", "best", "worst", "most", "fewest")
    is_named = (
        word and reader.is_beside(word, 1, "refer", "again") and not reader.has("who", "which")
    )
    if word and is_named and reader.has("group", "figure"):
        reader.drop(word)
        return earlier.winners(largest=word.kind not in DOWNWARD)
    asks_again = any(each.of in earlier.keys for each in reader.all("label")) and reader.has(*RANKS)
    is_one = reader.has("howmuch", "figure", "which") and not reader.has(
        "label", "group", "test", "rows", "grain", "date", *RANKS, *CHANGES, "limit"
    )
    winners = earlier.winners() if (reader.has("refer") or is_one) and not asks_again else None
    for label in reader.all("label") if winners else ():
        if label.of in earlier.keys and reader.is_beside(label, -1, "refer"):
            reader.drop(label)  # "that customer"
    return winners


def _alternatives(test: Expression) -> list[Expression]:
    if not isinstance(test, Call) or test.function not in ("in", "or"):
        return []
    tested, *cells = test.arguments
    return (
        list(test.arguments)
        if test.function == "or"
        else [call("=", tested, cell) for cell in cells]
    )


def _put_sides(reader: Reader, earlier: Earlier) -> None:
    """ "What's the difference?" is between the two things last compared or asked about."""
    if not reader.has(*CHANGES, *DEGREES, "difference", "ratio", "versus") or reader.has(*BACK):
        return
    own, before = reader.all("test"), earlier_of(reader, 1)
    sides = earlier.sides if len(earlier.sides) == 2 else []
    if own:
        sides = [
            t for t in earlier.tests if field_of(reader.view, t) is own[0].field and not own[1:]
        ]
    elif not sides and before:
        sides = [
            t
            for t in (*before.tests, *earlier.tests)
            if (t in before.tests) != (t in earlier.tests)
        ]
        sides = sides if len(sides) == 2 else []
    if not (sides or own) and earlier.tests and earlier.keys:
        key = field_of(reader.view, earlier.keys[-1])
        sides = next(
            (
                each
                for test in earlier.tests
                if field_of(reader.view, test) is key and (each := _alternatives(test))
            ),
            [],
        )
    reader.line[:0] = [as_mention(reader.view, test, "value") for test in sides]
