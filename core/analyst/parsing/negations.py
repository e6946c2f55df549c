"""Negation, "including", and "or" between different columns."""

from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.lists import any_of
from core.analyst.parsing.reader import SMALL, Reader
from core.analyst.parsing.statistics import is_total
from schemas.trees import call

NEGATIONS = ("not", "never", "except")


def read_negations(reader: Reader) -> None:
    """A negated test is named for its word. A bare "no orders" negates a test with no `of`."""
    reader.rewrite("except figure", _left_out)
    reader.take_all("aside") if reader.has("except") else None
    for word in reader.all("aside"):
        if word.text[-1] != "外" and (after := reader.beside(word, 1, ())) and after.kind == "test":
            raise UnreadableError  # in 不算土建, what is left out comes after
        test = reader.beside(word, -1, (*SMALL, "rows", "label", "refer"))
        while (
            test and test.kind in ("test", "limit") and (listed := _listed_beside(reader, test, -1))
        ):
            test = listed
        if test and test.kind in ("test", "limit"):
            reader.drop(word)
            reader.put(test, word.but(kind="except"), test)
    for word in reader.all(*NEGATIONS):
        _negate(reader, word)
    reader.rewrite(
        "all|any? label including",
        lambda r, every, label, _: (
            []
            if every or (label.field and (label.field.yes or label.field.holds("status")))
            else None
        ),
    )
    reader.rewrite("including all|any label", lambda *_: [])
    for word in reader.all("including"):
        test = (
            reader.beside(word, 1, (*SMALL, "rows"))
            if not reader.is_beside(word, -1, "test")
            else reader.beside(word, -1)
        )
        if (
            test
            and test.kind == "test"
            and test.field
            and test.field.holds("status")
            and (not reader.setting.earlier or reader.has("count", "howmuch", "figure", "rows"))
        ):
            reader.drop(word, test)
    reader.rewrite("test|limit rows|label? or test|limit", _either)


def _left_out(reader: Reader, word: Mention, figure: Mention) -> list[Mention]:
    """The file does not say whether its amount includes the freight, so neither way is sure."""
    said = word.but(
        text=f"{word.text} {figure.text}" if word.text.isascii() else word.text + figure.text
    )
    reader.ignored.append(said)
    reader.doubt += 0.5
    return []


def _listed_beside(reader: Reader, test: Mention, step: int) -> Mention | None:
    """The next of "North, South and East"."""
    other = reader.beside(test, step, ("and", "or", "stop", "in", "verb", "rows", "from"))
    is_same = (
        other is not None
        and other.kind == "test"
        and other.field is test.field
        and test.field is not None
    )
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
        is_deed = (
            noun is not None
            and noun.kind in ("rows", "verb")
            and word.kind == "not"
            and test.name != "some"
        )
        is_never = (
            is_deed and (noun is not None and (noun.kind == "rows" or bool(noun.name)))
        ) or (test.name == "period" and word.kind == "not")
        name = "never" if is_never else word.kind
        reader.put(
            test,
            test.but(
                of=call("not", any_of(listed)), name=name if test.kind == "test" else test.name
            ),
        )
        reader.drop(word, *listed[1:], noun if noun and noun.kind == "rows" else None)
    elif noun and noun.kind in ("rows", "verb") and word.kind != "except":
        reader.put(word, word.but(kind="none"))
        reader.drop(noun)
    elif word.kind == "never":
        reader.put(word, word.but(kind="none"))


def _either(
    reader: Reader, first: Mention, _: Mention | None, word: Mention, second: Mention
) -> list[Mention] | None:
    """Values of one column stay apart for now, since "North or South" may be a comparison."""
    if first.field is second.field and first.kind == second.kind == "test" and first.field:
        return None
    if any(map(is_total, (first, second))) and first.kind != second.kind:
        raise UnreadableError
    kind = "limit" if first.kind == second.kind == "limit" and is_total(first) else "test"
    return [
        first.but(
            kind=kind, of=call("or", first.expression, second.expression), field=None, name="or"
        )
    ]
