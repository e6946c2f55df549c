"""A table's headers as the nouns of a sentence: "Unit_Price ($)" is "unit price"."""

import re
from functools import cache

from core.meaning.stems import stems_of
from core.meaning.vocabulary import index
from core.plan.words.phrases import Phrase, ours

BRACKETED = re.compile(r"\s*[(（\[]([^()（）]*)[)）\]]\s*$")
NAME_OF = re.compile(
    r"(?i)(?<=\w)[ _](?:id|no\.?|number|name|code|ref|#)$|(?:名称|编号|编码|代码)$"
)
IRREGULAR = {"person": "people", "salesperson": "salespeople", "staff": "staff"}


def without_unit(header: str, unit: str | None) -> str:
    """The figures carry it."""
    bracket = BRACKETED.search(header)
    return (header[: bracket.start()] if bracket and unit and unit in bracket[1] else "") or header


def common_noun(header: str) -> Phrase:
    """In lower case where all of it is everyday words. "London sales" and "VAT" stay as they are.

    >>> [str(common_noun(each)) for each in ("Unit_Price", "London sales", "VAT")]
    ['unit price', 'London sales', 'VAT']
    """
    words = header.replace("_", " ").split()
    if not words or not all(word.isascii() and {*stems_of(word)} <= _everyday() for word in words):
        return header
    return ours(" ".join(word.lower() if word.istitle() and word[1:] else word for word in words))


def thing(header: str) -> str:
    """What a column of names or numbers is about.

    >>> thing("Customer name"), thing("供应商名称")
    ('Customer', '供应商')
    """
    return NAME_OF.sub("", header) or header


def plural(noun: str) -> str:
    """
    >>> [plural(each) for each in ("category", "branch", "SKU", "sales", "客户")]
    ['categories', 'branches', 'SKUs', 'sales', '客户']
    """
    head, space, last = noun.rpartition(" ")
    if last.lower() in IRREGULAR:
        return head + space + IRREGULAR[last.lower()]
    if re.search(r"(?:ss|us|x|ch|sh)$", noun):
        return noun + "es"
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + "s" if re.search(r"[A-Za-rt-z]$", noun) else noun


@cache
def _everyday() -> frozenset[str]:
    qualifiers = stems_of(
        "net gross total unit of per to in on line first last full annual monthly"
    )
    return frozenset([*qualifiers, *(stem for phrase in index("concepts") for stem in phrase)])
