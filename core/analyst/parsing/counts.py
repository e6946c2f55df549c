""" "How many": of rows, of different values, or of the units in a figure."""

from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.counted import PIECES, count_of
from core.analyst.parsing.reader import SMALL, Reader
from core.meaning.stems import stems_of
from core.meaning.vocabulary import index

PEOPLE = ("gender", "job", "level", "education")  # whose values name people: 多少女生
EVENTS = ("节", "次", "场", "趟", "回")  # 几节课 counts lessons, and not subjects


def read_counts(reader: Reader) -> None:
    """ "How many" finds what it counts: the rows, different values, or the units of a figure."""
    for word in reader.all("count", "howmuch"):
        if word not in reader.line:
            continue
        noun = _noun(reader, word)
        if word.kind != "count" and not _counts(reader, word, noun):
            continue
        if reader.is_beside(word, 1, "each") and reader.is_chinese:
            raise UnreadableError  # 几个不同的部门
        reader.doubt += 0.5 * bool(
            word.text.lower() == "how often" and noun and noun.kind == "label"
        )
        if word.text == "量" and (day := reader.beside(word, -1, ())) and day.kind == "date":
            reader.put(day, day.but(kind="rows", of=None, field=None))  # 受理量
            noun = _noun(reader, word)
        if word.text == "量" and not _has_a_quantity(reader, noun):
            raise UnreadableError
        reader.assumed += word.text in ("数量", "量", "数") and noun is None
        noun = None if noun and _is_a_verb(reader, word, noun) else noun
        if noun and noun.kind == "figure" and noun.field:
            if (
                noun.field.is_money
                and (noun.name or noun.field.is_a("money"))
                and not noun.field.is_level
                and not reader.is_beside(word, 1, "unit")
            ):
                raise UnreadableError
            reader.put(word, word.but(kind="howmuch"))
        elif noun and noun.kind == "unit":
            if not reader.is_chinese and stems_of(noun.text) not in index("units"):
                raise UnreadableError  # "how many bills" is no sum of money
            reader.put(word, word.but(kind="howmuch"))
        else:
            reader.put(word, count_of(reader, noun, word))
            reader.drop(noun, *reader.all("distinct") if noun and noun.field else ())
            if reader.has("distinct") and not (noun and noun.field):
                reader.put(reader.all("distinct")[0], Mention("unique"))


def _is_a_verb(reader: Reader, word: Mention, noun: Mention) -> bool:
    """ "How many applied", "how many kettles were ordered"."""
    if noun.kind == "date":
        return not noun.text.lower().startswith(("da", "日"))
    is_a_deed = noun.kind == "rows" and reader.is_beside(noun, -1, "is", "have")
    return is_a_deed and not reader.is_chinese and "test" in reader.between(word, noun)


def _counts(reader: Reader, word: Mention, noun: Mention | None) -> bool:
    """多少 is "how many" or "how much", by what stands beside it."""
    if not reader.is_chinese:
        return False
    after = reader.beside(word, 1, ())
    if after and after.kind in ("counter", "rows", "label", "grain", "distinct", "linked"):
        return True
    if after and after.kind == "test" and after.field and after.field.holds(*PEOPLE):
        return True
    if not reader.is_beside(word, -1, "have") or reader.has("figure", "unit", "share", "among"):
        return False
    have = reader.line[reader.line.index(word) - 1]
    before = reader.beside(have, -1, ())
    is_people = before and before.kind == "test" and before.field and before.field.holds(*PEOPLE)
    return noun is not None or bool(is_people) or reader.is_beside(have, -1, "owned")


def _has_a_quantity(reader: Reader, noun: Mention | None) -> bool:
    """量 counts its noun, but where the cells are themselves the quantity."""
    if noun is None or reader.view.series:
        return False
    is_bare = noun.field and noun.field.is_a("amounts") and not noun.field.unit
    return bool(noun.kind != "figure" or noun.name or is_bare)


def _head(reader: Reader, noun: Mention, passed: tuple[str, ...]) -> Mention:
    """The last of several nouns is the one that is counted: 几门课程, "customer orders"."""
    if (
        noun.name == "counter"
        and (after := reader.beside(noun, 1, passed))
        and after.kind in ("rows", "label")
    ):
        is_an_event = noun.text in EVENTS and after.kind == "label"
        reader.drop(after if is_an_event else noun)
        noun = noun if is_an_event else after
    after = reader.beside(noun, 1, ())
    if after is None or noun.kind not in ("rows", "label"):
        return noun
    if after.kind == "figure" and after.text.endswith("s"):
        return after
    if noun.kind == "label" and after.kind in ("label", "rows"):
        if not reader.is_chinese and noun.text.endswith("s"):
            return noun  # "customers (do we) bill"
        reader.drop(noun if after.kind == "rows" or noun.of == after.of else None)
        return after
    return noun


def _noun(reader: Reader, word: Mention) -> Mention | None:
    nouns = ("linked", "rows", "label", "figure", "grain", "date", "unit")
    passed = (
        "of",
        "all",
        "counter",
        "distinct",
        "test",
        "sum",
        "more",
        "less",
        "skipped",
        "refer",
        "current",
        "repeated",
        "owned",
        "empty",
        "and",
        "or",
    )
    right = reader.beside(word, 1, passed)
    left = reader.beside(word, -1, (*SMALL, "sum", "distinct", "stop", "only"))
    right = right and _head(reader, right, passed)
    if (
        right
        and right.kind in nouns
        and (
            reader.is_chinese
            or "and" not in reader.between(word, right)
            or "test" in reader.between(word, right)
        )
    ):
        is_subject = right.kind == "figure" and reader.is_beside(
            right, 1, "more", "less", "atleast", "atmost", "number", "empty"
        )
        if not (reader.is_chinese and is_subject):
            return right
    if (counter := reader.beside(word, 1, ())) and counter.name == "piece":
        left = left if left and left.kind == "figure" else None
        if any(field.holds(*PIECES) for field in reader.view.having("figure")) and not left:
            return None
    free = [
        m
        for m in reader.all(
            "label",
            "rows",
            *["grain"]
            * (left is not None and left.kind == "grain" and reader.is_beside(left, -1, "owned")),
        )
        if not reader.is_beside(m, -1, "by", "each", "per", "which", "number")
        and not reader.is_beside(m, 1, "split")
    ]
    is_pieces = left and left.kind == "figure" and not (left.field and left.field.is_money)
    if left and is_pieces and not reader.is_beside(left, -1, "number", "not", "have"):
        return left
    if not reader.is_chinese:
        verb = reader.beside(word, 1, (*passed, *SMALL))
        if (
            verb
            and verb.kind == "figure"
            and reader.is_beside(verb, -1, "verb")
            and verb.field
            and not verb.field.is_money
        ):
            return verb  # "how many chairs did we sell"
    if (
        left
        and (left in free or left.kind == "rows")
        and (reader.is_chinese or not reader.between(left, word))
    ):
        return left
    return next(
        (
            m
            for m in free[:: -1 if reader.is_chinese else 1]
            if m.kind == "rows" or (m.field and m.field.is_a("entities"))
        ),
        left if left in free else None,
    )
