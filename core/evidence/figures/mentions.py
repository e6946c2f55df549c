"""Finds the labels in a reply: cell values, periods, and the groups that the code made up."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from core.evidence.facts.coverage import date_ranges
from core.evidence.facts.ledger import Ledger
from core.evidence.figures.name_parts import cut_short
from core.evidence.tags import (
    HALF,
    MONTH,
    QUARTER,
    YEAR,
    Mention,
    Tags,
    is_everyday,
    period_tags,
    shares,
    tag,
    united,
)
from core.evidence.words import VOCABULARY, either, ends_with, plain_name, words
from core.language.numbers import find_numbers
from core.language.periods import PeriodMention, find_periods
from core.language.spans import Span, fold, longest

SHORT_NAME = re.compile(r"[A-Z][a-z]{3,}(?= [A-Z])|[一-鿿]{2,}?(?=(?:部门?|[区店市省组]|公司)$)")
NUMBERED_NAME = re.compile(r"(?<=[一-鿿]{2})\d[部线组厂区]$")
RANGE = re.compile(r"\D{0,8}?(?:[-–—~到至]|to|and) ?[$¥€£]?")
# What shows a letter, or a word such as "High", to be a label: "A has", but not "A total of".
SET_OFF = re.compile(r"[^ ,.，。]| [^a-z]|, [A-Z]\b| (?:has|had|is|was|leads|with|at|and)\b")
SET_OFF_IN_CHINESE = re.compile(r"[\"”」:：(（]| ?\d|[类级组型区等]")
WEEKDAYS = [re.compile(either([day])) for day in VOCABULARY["label"]["weekdays"]]
LASTING = re.compile(r"(?:s|ly|they) last \d$")
ORDINALS = ("first", "second", "third", "fourth")
ORDINAL_ALONE = re.compile(
    rf"\bthe ({'|'.join(ORDINALS)})(?=[,.;:]| [^a-z]| (?:and|at|with|to|was|had|saw|[a-z]+ed)\b|$)"
)


def find_mentions(text: str, ledger: Ledger) -> list[Mention]:
    values = [m for m in ledger.lexicon.values_in(text) if _is_meant(m, text, ledger)]
    periods = [
        Mention(period.span, _tags_of(period, text), period.relative, period)
        for period in find_periods(re.sub(r"(?<=[\d月日])—(?=\d)", "-", text), ledger.today)
        if (not period.weak or _is_a_year(period, ledger)) and not _is_a_length(period, text)
    ]
    periods += _elliptic(text, periods)
    headings = [Mention(span, {}) for span in find_headings(text, ledger)]
    found = longest(
        [
            *periods,
            *values,
            *_made_up(text, ledger),
            *_weekdays(text, ledger),
            *headings,
            *_shortened(text, ledger),
            *cut_short(text, dict(_labels(ledger)), ledger),
        ]
    )
    by_span = {mention.span: mention.tags for mention in values}
    return [
        Mention(m.span, {**by_span.get(m.span, {}), **m.tags}, m.everyday, m.period)
        for m in found
        if m.tags or m.period
    ]


def find_headings(text: str, ledger: Ledger) -> list[Span]:
    plain = fold(text).replace("_", " ")
    names = {plain_name(name) for name in ledger.headings} | set(map(fold, ledger.headings))
    names |= {re.sub(r" ?\(.*", "", name) for name in names}  # without its unit
    said = [re.escape(name) for name in names if name in plain and any(map(str.isalpha, name))]
    pattern = "(?<!\\d)" + either(sorted(said, key=len, reverse=True) or ["(?!)"]) + "(?![\\d])"
    numberless = either([name for name in said if not re.search(r"\d", name)] or ["(?!)"])
    return [match.span() for match in re.finditer(f"{pattern}|{numberless}", plain)]


def _is_meant(mention: Mention, text: str, ledger: Ledger) -> bool:
    """A cell that is a plain word or a number counts only where the result has it too."""
    said = text[slice(*mention.span)]
    if not mention.everyday:
        return not re.fullmatch(r"[\d.,]+\D{1,2}", said) or shares(mention.tags, ledger.given)
    if not any(shares(mention.tags, t) for r in ledger.runs for t in (r.given, r.constants)):
        return False
    if not any(map(str.isalpha, said)):
        return len(said) > 4 and not re.fullmatch(r"[\d,]*\.\d+|[\d.]*,[\d,.]+", said)
    if words("label.everyday").fullmatch(fold(said)) or (is_everyday(said) and said.isascii()):
        set_off = SET_OFF if said.isascii() else SET_OFF_IN_CHINESE
        return not said.islower() and set_off.match(text, mention.span[1]) is not None
    return True


def _tags_of(period: PeriodMention, text: str) -> Tags:
    if period.grain == "day" and ends_with(fold(text[: period.span[0]]), "label.until"):
        return {}
    if period.grain != "range" or period.side != "in":
        return {} if period.relative else period_tags(period)
    first, last = period.first.year, period.last.year
    years = {YEAR: frozenset(map(str, range(first, last + 1)))} if first and last else {}
    by_month = all(end.grain == "month" for end in period.ends)
    months = {MONTH: frozenset(map(str, period.months))} if by_month and period.months else {}
    return {**united(map(period_tags, period.ends if not months else ())), **years, **months}


def _elliptic(text: str, periods: list[Mention]) -> list[Mention]:
    """As in "5 in the first quarter and 6 in the second"."""
    found = []
    for match in ORDINAL_ALONE.finditer(fold(text)):
        earlier = [m for m in periods if m.span[1] <= match.start() and m.period]
        said = fold(text[slice(*earlier[-1].span)]) if earlier else ""
        for dimension in (QUARTER, HALF):
            if dimension[1:] in said and dimension in earlier[-1].tags:
                tags = {**earlier[-1].tags, **tag(dimension, ORDINALS.index(match[1]) + 1)}
                found.append(Mention(match.span(1), tags, everyday=True))
    return found


def _is_a_length(period: PeriodMention, text: str) -> bool:
    """In "trips last 7 days" the seven is a figure."""
    return LASTING.search(fold(text[: period.span[0] + 6])) is not None


def _is_a_year(period: PeriodMention, ledger: Ledger) -> bool:
    """A bare 2024 is an amount, unless the question, the code or the data has such a year."""
    year = period.first.year or 0
    spans = [each for run in ledger.runs for each in date_ranges(run)]
    said = [ledger.question, *ledger.headings]
    return (
        str(year) in ledger.given.get(YEAR, ())
        or year in ledger.constants
        or any(str(year) in text for text in said)
        or any(first.year <= year <= last.year for first, last in spans)
    )


def _made_up(text: str, ledger: Ledger) -> Iterator[Mention]:
    """Labels that are in no cell, such as "Weekend", or a band however its range is written."""
    plain, numbers = fold(text), find_numbers(text)
    ranges = [
        ((low.value, high.value), (low.span[0], high.span[1]))
        for low, high in pairwise(numbers)
        if RANGE.fullmatch(plain, low.span[1], high.span[0])
    ]
    for label, tags in (each for each in _labels(ledger) if _is_made_up(each[1])):
        if any(map(str.isalpha, label)) and len(label) > 1 and fold(label) in plain:
            pattern = rf"(?<![\d.,]){either([re.escape(fold(label)) + 's?'])}"
            yield from (Mention(match.span(), tags) for match in re.finditer(pattern, plain))
        elif ranges and len(ends := find_numbers(label.replace(", ", " ; "))) == 2:
            low, high = (abs(end.value) for end in ends)
            for said, span in ranges:
                if said in ((low, high), (low + 1, high), (low, high - 1)):
                    yield Mention(span, tags)


def _weekdays(text: str, ledger: Ledger) -> Iterator[Mention]:
    """The result may number the days, or name them in the other language."""
    for output in (output for run in ledger.runs for output in run.outputs.values()):
        is_numbered = output.flow.calls & {"dayofweek", "day_of_week", "weekday"}
        if not (is_numbered or "day_name" in output.flow.calls):
            continue
        for labels in output.labels.values():
            for number, day in enumerate(WEEKDAYS):
                from_zero = is_numbered and 0 in labels and len(output.labels) == 1
                cell = next((c for c in labels if day.fullmatch(fold(str(c)))), None)
                if label := labels.get(number if from_zero else cell):
                    yield from (Mention(m.span(), label.tags) for m in day.finditer(fold(text)))


def _shortened(text: str, ledger: Ledger) -> Iterator[Mention]:
    """A first name, or 研发 for 研发部, where only one label of the result has it."""
    labels = {label: tags for label, tags in _labels(ledger) if not _is_made_up(tags)}
    endings = Counter(label[-2:] for label in labels)
    for label, tags in labels.items():
        short = _short_name(label, has_common_ending=endings[label[-2:]] > 1)
        if short not in text or is_everyday(short) or tags.keys() & {YEAR, MONTH}:
            continue
        if sum(short in other for other in labels) == 1:
            found = re.finditer(rf"(?<!\d){re.escape(short)}(?![a-z])", text)
            yield from (Mention(match.span(), tags, everyday=True) for match in found)


def _short_name(label: str, has_common_ending: bool) -> str:
    """城东 for 城东支行 beside 滨江支行, and 2部 for 销售2部."""
    if short := SHORT_NAME.match(label) or NUMBERED_NAME.search(label):
        return short[0]
    return label[:-2] if has_common_ending and not label.isascii() else ""


def _is_made_up(tags: Tags) -> bool:
    return any(dimension[0] == "#" for dimension in tags)


def _labels(ledger: Ledger) -> Iterator[tuple[str, Tags]]:
    for output in (output for run in ledger.runs for output in run.outputs.values()):
        for labels in output.labels.values():
            for cell, label in labels.items():
                if isinstance(cell, str) and label.tags and not (label.is_total or label.name):
                    yield cell, label.tags
