"""A table's headers as the nouns of a sentence: "Unit_Price ($)" is "unit price"."""

import re
from functools import cache
from pathlib import PurePath

from core.meaning.stems import stems_of
from core.meaning.vocabulary import concepts_of, index, is_a, words_for
from core.plan.words.phrases import Phrase, ours
from schemas.message import Language

BRACKETED = re.compile(r"\s*[(（\[]([^()（）]*)[)）\]]\s*$")
NAME_OF = re.compile(
    r"(?i)(?<=\w)[ _](?:id|no\.?|number|name|code|ref|#)$"
    r"|(?:名称|姓名|编号|编码|代码|(?<=\w\w)号)$"
)
COUNTERS = {
    "条": "record",
    "笔": "order payment",
    "张": "invoice",
    "份": "contract",
    "名": "person employee rep handler manager buyer student teacher player",
    "家": "supplier company store",
    "种": "product",
}
QUALIFIERS = "net gross total unit of per to in on line first last full annual monthly"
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
    words = re.sub(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", header).split()
    if not words or not all(word.isascii() and {*stems_of(word)} <= _everyday() for word in words):
        return header
    return ours(" ".join(word.lower() if word.istitle() and word[1:] else word for word in words))


def thing_in(header: str) -> str:
    """
    >>> [thing_in(each) for each in ("Customer name", "Full name", "订单号", "工号")]
    ['Customer', 'Full name', '订单', '员工']
    """
    noun = NAME_OF.sub("", header)
    noun = header if header == noun + "号" and not concepts_of(noun) else noun
    if header == "姓名":  # a pupil's or a patient's as well as an employee's
        return "人员"
    if noun == header and header.endswith("号"):
        things = (each for each in concepts_of(header) if is_a(each, "entities", "records"))
        noun = next((words_for(each, "zh")[0] for each in things), noun)
    return noun if noun and noun.lower() not in QUALIFIERS.split() else header


def noun_for(header: str, language: Language, concept: str | None = None) -> Phrase:
    """What a column of names or numbers is about. `concept` stands in where it does not say.

    >>> str(noun_for("Booking ID", "en", "order")), noun_for("工号", "zh", "employee")
    ('booking', '员工')
    """
    noun = thing_in(header)
    says_it = concept in concepts_of(noun) and noun.isascii() == (language == "en")
    if concept and not says_it:
        noun = next(iter(words_for(concept, language)), noun)
    return common_noun(noun) if language == "en" else noun


def noun_of_file(file: str, language: Language) -> Phrase | None:
    """
    >>> str(noun_of_file("clinic_appointments.csv", "en")), noun_of_file("sales.csv", "zh")
    ('appointment', None)
    """
    last = re.split(r"[\W_]+", PurePath(file).stem.lower())[-1]
    is_records = any(is_a(concept, "records") for concept in concepts_of(last))
    is_regular = plural(last[:-1]) == last
    return ours(last[:-1]) if language == "en" and is_records and is_regular else None


def in_plural(noun: Phrase, language: Language) -> Phrase:
    if language != "en":
        return noun
    return plural(noun) if isinstance(noun, str) else ours(plural(str(noun)))


def counter(noun: str) -> str:
    """The word that Chinese puts between a number and this noun.

    >>> counter("订单"), counter("员工"), counter("地区")
    ('笔', '名', '个')
    """
    concepts = concepts_of(noun)
    return next((word for word, kinds in COUNTERS.items() if {*kinds.split()} & {*concepts}), "个")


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
    return frozenset(
        [*stems_of(QUALIFIERS), *(stem for phrase in index("concepts") for stem in phrase)]
    )
