"""How a stretch of words may name a column by its header: in whole, reworded, or in part."""

from collections.abc import Iterator

from core.analyst.lexicon import operators_of
from core.analyst.mentions.lattice import Stretch
from core.analyst.mentions.mention import Fit, Sense, column
from core.analyst.tables.fields import Field
from core.analyst.tables.view import View
from core.language.spans import fold
from core.meaning.hints import says
from core.meaning.stems import Key, is_han
from core.meaning.vocabulary import index, is_a

JOINING = {"of", "的", "the", "'s"}
EDGES = {"function", "of", "owned", "is", "have", "all", "from", "to", "in", "and", "by", "per"}


def places(part: Key, whole: Key) -> list[int]:
    return [n for n in range(len(whole) - len(part) + 1) if whole[n : n + len(part)] == part]


def is_content(stretch: Stretch) -> bool:
    """Whether the words could name a thing by being a part of its name."""
    words = stretch.words
    if not stretch.stems or not (words[0][0].isalnum() and words[-1][0].isalnum()):
        return False
    if set(stretch.operators) - {"verb"}:
        return False
    if is_han(words[0]):
        return len(words) > 1 and "的" not in (words[0], words[-1])
    ends = {kind for word in (words[0], words[-1]) for kind in operators_of(word)}
    is_small = (len(w) < 2 or w.isdigit() or set(operators_of(w)) - {"verb"} for w in words)
    return ends.isdisjoint(EDGES) and not all(is_small)


def header_senses(stretch: Stretch, view: View) -> Iterator[Sense]:
    said = tuple(word for word in stretch.stems if word[0].isalnum() or word in "#%")
    if not said or said[0] != stretch.stems[0]:
        return
    typed = "".join(letter for letter in fold(stretch.text) if letter.isalnum())
    keys = (said[0], typed, typed.removesuffix("s"))
    for field in dict.fromkeys(field for key in keys for field in view.by_word.get(key, [])):
        last = stretch.words[-1]
        if not last[0].isalnum() and not fold(field.name).endswith(last):
            continue
        fit = _whole(stretch, typed, said, field)
        if fit is None and is_content(stretch):
            fit = _partial(stretch, said, field)
        if fit is None and _is_its_head(stretch, field):
            fit = Fit.ALIKE
        if fit is not None:
            yield Sense((column(field),), fit)


def _is_its_head(stretch: Stretch, field: Field) -> bool:
    """One character may be the whole noun: the 楼 of 办公楼, the 药 of 药品名称."""
    said, words = stretch.stems, field.header.words
    is_known = stretch.operators or any(said in index(s) for s in ("concepts", "counters", "units"))
    if (
        not stretch.is_han
        or said[1:]
        or is_known
        or field.role != "label"
        or field.is_id
        or field.yes
    ):
        return False
    is_the_thing = words[:1] == said and words[2:] == ("名", "称") and field.is_a("entities")
    return (
        is_the_thing
        or (said == words[-1:] and not field.concepts)
        or words in [(*said, end) for end in "类名栋宇"]
    )


def _whole(stretch: Stretch, typed: str, said: Key, field: Field) -> Fit | None:
    words, bracketed = field.header.words, field.header.bracketed
    if field.letters in (typed, typed.removesuffix("s")) or said in (words, words + bracketed):
        if field.role == "date" and field.letters.endswith("ed") and not typed.endswith("ed"):
            return Fit.ALIKE  # an "order" is seldom the date Ordered
        is_grammar = bool(set(stretch.operators) - {"verb"}) and len(typed) < 3
        return Fit.ASSUMED if is_grammar and stretch.text != field.name else Fit.NAMED
    if len(said) < 2:
        return None
    if stretch.is_han:  # 合同总金额 is the 合同金额, and 销售金额 the 销售总金额
        is_same = [w for w in said if w not in "总的"] == [w for w in words if w not in "总的"]
        return Fit.ALIKE if is_same and not {said[0], said[-1]} & {"总", "的"} else None
    ids = (index("concepts").get(each[-1:], []) for each in (said, words))
    if said[:-1] == words[:-1] and all("id" in each for each in ids) and field.role == "label":
        return Fit.ALIKE  # "order number" for Order No
    # "Date of hire" is the Hire Date, but "number of POs" is not the PO Number.
    is_counting = field.role != "figure" and operators_of(*stretch.words[:2])
    is_denied = "not" in operators_of(stretch.words[0]) or {said[0], said[-1]} & JOINING
    is_reworded = set(said) - JOINING == set(words) - JOINING
    return Fit.ALIKE if is_reworded and not is_counting and not is_denied else None


def _partial(stretch: Stretch, said: Key, field: Field) -> Fit | None:
    words = field.header.words
    concepts = set(index("concepts").get(said, []))
    is_thing = any(is_a(each, "records", "entities") for each in concepts)
    if is_thing and field.role == "label" and field.concepts and not field.holds(*concepts, "id"):
        return Fit.LOOSE  # an "Order status" holds no orders
    if starts := places(said, words):
        fit = min(part_fit(field, start, start + len(said)) for start in starts)
        is_noun = stretch.words[-1].endswith("s") and field.role == "date"  # "orders" are no date
        is_a_plural = stretch.words[-1].endswith("s") and stretch.words[-1] not in fold(field.name)
        if (
            field.role == "figure"
            and is_a_plural
            and (max(starts) + len(said) < len(words) or is_thing)
        ):
            return Fit.LOOSE  # "bookings" are not the Booking value, nor "nights" the Nightly rate
        is_figure = any(is_a(each, "amounts", "levels") for each in concepts)
        is_aside = field.role == "figure" and concepts and not is_figure
        is_aside = is_aside and any(is_a(c, "records", "entities", "attributes") for c in concepts)
        is_aside = is_aside or (
            field.role == "date" and is_thing and not stretch.text.endswith("ed")
        )
        return Fit.LOOSE if is_noun else max(fit, Fit.ASSUMED) if is_aside else fit
    if said == field.header.bracketed and said not in index("units"):
        return Fit.ALIKE
    rest = iter(words)
    is_shortened = len(said) > 1 + stretch.is_han and all(word in rest for word in said)
    return Fit.ASSUMED if is_shortened and (said[0], said[-1]) == (words[0], words[-1]) else None


def part_fit(field: Field, start: int, end: int) -> Fit:
    """How well the header's words from `start` to `end` stand for the whole column."""
    tags, size = field.header.tags, len(field.header.words)
    if any(t.start < start < t.end < end or start < t.start < end < t.end for t in tags):
        return Fit.LOOSE  # it cuts a word in two
    if field.role == "figure" and any(
        word in ("at", "sinc") for word in field.header.words[1:start]
    ):
        return Fit.LOOSE  # "Age at return" holds no returns
    if (
        field.role == "figure"
        and says(field.name, "accumulated")
        and not says(
            ("" if is_han(field.name) else " ").join(field.header.words[start:end]), "accumulated"
        )
    ):
        return Fit.LOOSE  # 本年累计产量 is not a month's 产量
    outside = {t.concept for t in tags if t.end <= start or t.start >= end}
    inside = {t.concept for t in tags if start <= t.start and t.end <= end}
    around = {t.concept for t in tags if t.start <= start and end <= t.end} - inside
    around -= {*index("concepts").get(field.header.words[start:end], [])}
    if field.role != "figure":
        ending = {t.concept for t in tags if (t.start, t.end) == (end, size)}
        is_head = end == size or bool(ending & {"name", "id", "date", "category"})
        is_head = is_head or all(map(operators_of, field.header.words[end:]))  # "Closed on"
        return Fit.ALIKE if is_head else Fit.ASSUMED
    if any(is_a(each, "secondary") for each in (outside | around) - inside):
        return Fit.ASSUMED if any(is_a(each, "secondary") for each in inside) else Fit.LOOSE
    others = {
        c for c in outside - inside if is_a(c, "amounts", "levels") and not is_a(c, "plain_heads")
    }
    if (
        field.is_ratio
        and field.header.words[end:] == ("rate",)
        and any(is_a(each, "amounts") for each in inside)
    ):
        return Fit.LOOSE  # the VAT is not the VAT rate
    is_a_rate = field.is_level and any(is_a(each, "amounts") for each in inside)  # "Tax rate"
    return Fit.ASSUMED if others or around or is_a_rate else Fit.ALIKE
