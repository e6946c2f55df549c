"""A slip in one word of a name, an address or a sentence that is itself seen only once."""

import re
from collections import Counter
from collections.abc import Iterator

from core.quality.blame import borne_out
from core.quality.checks.spelling import MOST_VALUES, is_people
from core.quality.dictionary import is_english
from core.quality.hit import Hit, hit_of_values
from core.quality.listed_typos import slips_in_a_list
from core.quality.near_values import near_pairs
from core.quality.placeholders import placeholder_values
from core.quality.table_data import TableData, variety
from core.quality.typos import is_a_finger_slip
from schemas.message import counted
from schemas.table import Column

# Chinese has no spaces, but the ending of a long name recurs like a word: 有限公司.
WORD = re.compile(r"[A-Za-z]{3,}(?![^\W\d_])|(?<=[一-鿿]{3})[一-鿿]{4}$")
LEAST_VALUES = 20
LEAST_USES = 5


def misspelt_words(data: TableData, column: Column) -> Iterator[Hit]:
    name = column.name
    if column.kind != "text" or variety(data, name)[0] < LEAST_VALUES:
        return
    groups = data.groups(name)
    first = " ".join(groups.values[:300].to_pylist())
    if len(groups.counts) > MOST_VALUES or (first.isascii() and len({*WORD.findall(first)}) < 3):
        return  # too many to compare, or codes with no words to speak of
    real = ~placeholder_values(data, name)
    values = {code: text for code, text in enumerate(groups.values.to_pylist()) if real[code]}
    words = {code: WORD.findall(text) for code, text in values.items()}
    uses, forms = Counter[str](), Counter[str]()
    for code, some in words.items():
        forms.update(some)
        for word in some:
            uses[word.casefold()] += int(groups.counts[code])
    usual = {form.casefold(): form for form, _ in reversed(forms.most_common())}
    slips = {word: usual[meant] for word, meant in _slips(uses, is_people(name)).items()}
    mended: dict[int, str | None] = {
        code: WORD.sub(lambda word: slips.get(word[0].casefold(), word[0]), values[code])
        for code, some in words.items()
        if any(word.casefold() in slips for word in some)
    }
    message = counted(
        "{count} cell in “{column}” has a misspelling of a word that is common in the column.",
        "{count} cells in “{column}” have misspellings of words that are common in the column.",
        0,
        column=name,
    )
    hit = hit_of_values(
        data, Hit("variant_spelling", name, "warning", message, topic="word"), mended
    )
    yield hit.only(~borne_out(data, name)[hit.positions])
    yield _other_case(data, name, values, usual)


def _slips(uses: Counter[str], people: bool) -> dict[str, str]:
    """Among many rare words, only a plain slip that makes no real word is believed."""
    pairs = {
        rare: common
        for rare, common in near_pairs(uses)
        if uses[common] >= max(LEAST_USES, 4 * uses[rare]) and not is_english(rare)
    }
    if listed := slips_in_a_list(uses, pairs):
        return listed
    return {
        rare: common
        for rare, common in pairs.items()
        if uses[rare] <= 2 and not people and is_a_finger_slip(rare, common)
    }


def _other_case(data: TableData, name: str, values: dict[int, str], usual: dict[str, str]) -> Hit:
    """All in capitals, or with none, where the same words are written otherwise elsewhere."""
    styles = Counter((text.isupper(), text.islower()) for text in values.values())
    [(style, count)] = styles.most_common(1)
    tidied = dict[int, str | None]()
    for code, text in values.items() if count >= 0.9 * len(values) else ():
        if (own := (text.isupper(), text.islower())) != style and any(own):
            words = WORD.findall(text)
            if (
                len(words) > 1
                and sum(usual[word.casefold()] != word for word in words) > len(words) / 2
            ):
                tidied[code] = (
                    text.upper() if style[0] else text.lower() if style[1] else text.title()
                )
    message = counted(
        "{count} cell in “{column}” uses capitals unlike the rest.",
        "{count} cells in “{column}” use capitals unlike the rest.",
        0,
        column=name,
    )
    hit = Hit("variant_spelling", name, "warning", message, topic="case", affects_answers=False)
    return hit_of_values(data, hit, tidied)
