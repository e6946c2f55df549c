"""Putting words together. A phrase is our message, or a person's own text, which never changes."""

from collections.abc import Callable, Iterable
from functools import reduce

from core.present.translations import translate
from schemas.message import Language, Message, msg

Phrase = Message | str
MOST_LISTED = 8


def say(phrase: Phrase, language: Language) -> str:
    return phrase if isinstance(phrase, str) else translate(phrase, language)


def title(phrase: Phrase, language: Language) -> str:
    """With a capital, unless it starts with a person's own text, such as "iPhone".

    >>> title(msg("total {x}", x="Sales"), "en"), title(listed(["iPhone", "iPad"]), "en")
    ('Total Sales', 'iPhone and iPad')
    """
    text = say(phrase, language)
    is_ours = _starts_as_ours(phrase) or (isinstance(phrase, Message) and text.startswith("the "))
    return text[:1].upper() + text[1:] if language == "en" and is_ours else text


def sentences(phrases: Iterable[Phrase | None], language: Language) -> str:
    """Each gets its capital and its full stop."""
    stop, gap = (".", " ") if language == "en" else ("。", "")
    said = (title(each, language) for each in phrases if each)
    return gap.join(each.removesuffix(stop) + stop for each in said)


def ours(text: str) -> Message:
    """Text that may take a capital at the start of a sentence."""
    return msg("{word}", word=text)


def listed(items: Iterable[Phrase]) -> Phrase:
    """
    >>> [say(listed("ABC"), language) for language in ("en", "zh")]
    ['A, B and C', 'A、B和C']
    """
    return _with_last(items, lambda a, b: msg("{some} and {last}", some=a, last=b))


def either(items: Iterable[Phrase]) -> Phrase:
    return _with_last(items, lambda a, b: msg("{some} or {last}", some=a, last=b))


def commas(items: Iterable[Phrase]) -> Phrase:
    return joined(items, lambda a, b: msg("{item}, {next}", item=a, next=b))


def clauses(items: Iterable[Phrase | None]) -> Phrase:
    return joined(items, lambda a, b: msg("{clause}, {next}", clause=a, next=b))


def joined(items: Iterable[Phrase | None], join: Callable[[Phrase, Phrase], Phrase]) -> Phrase:
    given = [item for item in items if item]
    return reduce(join, given) if given else ""


def shortened(items: list[Phrase]) -> list[Phrase]:
    return items if len(items) <= MOST_LISTED else [*items[: MOST_LISTED - 2], "…", items[-1]]


def _with_last(items: Iterable[Phrase], join: Callable[[Phrase, Phrase], Phrase]) -> Phrase:
    given = list(items)
    return joined([commas(given[:-1]), *given[-1:]], join)


def _starts_as_ours(phrase: Phrase) -> bool:
    if isinstance(phrase, str):
        return False
    if phrase.template == "{word}" or not phrase.template.startswith("{"):
        return True
    first = phrase.values[phrase.template[1 : phrase.template.index("}")]]
    return isinstance(first, Message) and _starts_as_ours(first)
