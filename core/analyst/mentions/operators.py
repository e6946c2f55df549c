"""What words mean on any table: operators, numbers, periods, units and punctuation."""

import re
from dataclasses import replace
from datetime import date

from core.analyst.lexicon import Lexicon, operators_of
from core.analyst.mentions.lattice import Lattice, Stretch
from core.analyst.mentions.mention import Fit, Mention, Sense, sense
from core.language.numbers import find_numbers
from core.language.period import whole_months
from core.language.periods import PeriodMention, find_periods
from core.meaning.vocabulary import index

STOPS = ",，;；?？!！。()"
ASKING = ("is", "are", "was", "were", "do", "does", "did", "has", "have", "had")
COMPARING = ("more", "less", "than", "atleast", "atmost", "equal", "near")
YEARS = range(1950, 2051)
_FISCAL = re.compile(
    r"(?<![a-z\d/-])(?:(?:fy|(?:fiscal|financial|tax|academic|school)(?: year)?) ?'?)?"
    r"(?P<first>20\d\d|(?<=fy)\d\d)[-/–](?P<last>(?:20)?\d\d)(?![\d/-])(?:财年|学年|年度)?"
    r"|(?<![a-z])(?:fy|(?:fiscal|financial)(?: year)?) ?'?(?P<year>(?:20)?\d\d)(?![\d/-])"
    r"|(?<![\d/-])(?P<han>(?:20)?\d\d)年?财年",
    re.IGNORECASE,
)


def add_operators(lattice: Lattice, lexicon: Lexicon) -> None:
    for stretch in lattice.stretches:
        for kind in lexicon.operators.get(stretch.words, []):
            is_first = stretch.start == 0 or lattice.words[stretch.start - 1] in STOPS
            after = lattice.words[stretch.end : stretch.end + 1]
            if kind == "command" and (not is_first or after in [("for",), ("and",)]):
                continue
            if kind in ("by", "split") and stretch.text == "分" and is_counted(lattice, stretch):
                continue  # 50分
            if stretch.text == "过" and (kind == "more") != (after in [(s,) for s in "百千万亿"]):
                continue
            if kind in ("ormore", "orless") and stretch.start == 0 and lattice.words[stretch.end :]:
                continue  # "and over 500?"
            said = () if kind == "function" else (Mention("list" if kind == "command" else kind),)
            lattice.add(stretch, Sense(said))
        for chart in lexicon.charts.get(stretch.words, []):
            lattice.add(stretch, sense("chart", name=chart))


def is_counted(lattice: Lattice, stretch: Stretch) -> bool:
    before = lattice.words[stretch.start - 1] if stretch.start else ""
    return before in ("几", "少") or before[:1].isnumeric()


def add_marks_and_units(lattice: Lattice) -> None:
    for stretch in lattice.stretches:
        for unit in index("units").get(stretch.stems, []):
            lattice.add(stretch, sense("unit", name=unit))
        before = lattice.words[: stretch.start]
        opens = not before or before[-1] in STOPS or before[-2:] in [("and",), ("so",)]
        opens = opens or (
            before[-1] in ("and", "so") and (before[-2] in STOPS or before[0] in ASKING)
        )
        after = lattice.words[stretch.end : stretch.end + 1]
        if opens and stretch.words == ("were",) and after in [(word,) for word in ASKING]:
            lattice.replace(stretch, [])
            lattice.add(stretch, Sense((Mention("where"),), Fit.LOOSE, 0.3))  # "were does"
        elif opens and stretch.words[0] in ASKING and stretch.words[1:] in [(), ("there",)]:
            lattice.replace(stretch, [])
            lattice.add(stretch, sense("whether"))
        if stretch.text in ("没有", "没") and not any(
            word.isalnum() for word in lattice.words[stretch.end :]
        ):
            lattice.replace(stretch, [])
            lattice.add(stretch, sense("whether"))
        if not before and "any" in stretch.operators:
            lattice.replace(stretch, [])
            lattice.add(stretch, sense("whether"))
        if len(stretch.words) == 1 and not stretch.text.isalnum():
            _add_mark(lattice, stretch)


def _add_mark(lattice: Lattice, stretch: Stretch) -> None:
    start, end = stretch.span
    is_dash = stretch.text in "-–—" and lattice.question[start - 1 : end + 1].count(" ") == 2
    if is_dash or stretch.words[0] in STOPS or stretch.text in STOPS or stretch.text == ".":
        lattice.add(stretch, sense("stop"))
    elif stretch.text in "-–":
        lattice.add(stretch, sense("to" if lattice.question[start - 1 : start].isdigit() else "of"))
    elif not lattice.senses(stretch):
        lattice.add(stretch, Sense(()))


def add_numbers_and_periods(lattice: Lattice, today: date, has_history: bool) -> None:
    """A bare 2024 is a year, unless it is an amount that something is compared with."""
    fiscal = [*_fiscal_years(lattice.question)]
    text = lattice.question
    for start, end in (stretch.span for stretch in lattice.having("week_of")):
        text = text[:start] + " " * (end - start) + text[end:]  # "week starting" starts no period
    periods = find_periods(text, today)
    compared = {stretch.end for stretch in lattice.having("than")}
    numbers = find_numbers(lattice.question)
    has_years = sum(n.text.isdigit() and int(n.text) in YEARS for n in numbers) > 1
    taken: set[int] = set()
    for period in fiscal:
        if stretch := lattice.at(period.span):
            lattice.add(stretch, sense("period", name="fiscal", period=period))
    for period in periods:
        if (stretch := lattice.at(period.span)) is None:
            continue
        is_alone = not (periods[1:] or has_history or stretch.start in compared)
        if {"year_back", "step_back"} & {*stretch.operators} and is_alone:
            lattice.replace(
                stretch, [each.at_best(Fit.ASSUMED) for each in lattice.senses(stretch)]
            )
        elif {"year_back", "step_back", "step_on"} & {*stretch.operators}:
            continue
        if has_years or not (period.weak and _is_amount(lattice, stretch)):
            lattice.add(stretch, sense("period", period=period))
            taken.update(range(*period.span))
    for number in numbers:
        if (stretch := lattice.at(number.span)) is None:
            continue
        is_dated = number.span[0] in taken
        is_year = stretch.text.isdigit() and int(stretch.text) in YEARS
        is_during = (
            is_year
            and lattice.words[stretch.start - 1] == "over"
            and not _is_amount(lattice, stretch)
        )
        fit = (
            Fit.LOOSE
            if is_dated or is_during
            else Fit.ASSUMED
            if is_year and has_years
            else Fit.NAMED
        )
        lattice.add(stretch, sense("ordinal" if number.ordinal else "number", fit, number=number))
        if is_year and not is_dated:
            year = replace(
                whole_months(number.span, "year", 1, 12, int(number.value)), text=number.text
            )
            fit = (
                Fit.NAMED
                if has_years
                else Fit.LOOSE
                if _is_amount(lattice, stretch)
                else Fit.ASSUMED
            )
            lattice.add(stretch, sense("period", fit, period=year))


def _fiscal_years(question: str) -> list[PeriodMention]:
    """As the calendar year in which each ends."""
    found = []
    for match in _FISCAL.finditer(question):
        year = 2000 + int(match["last"] or match["year"] or match["han"]) % 100
        is_month = (
            match[0][0].isdigit() and match[0][-1].isdigit() and len(match[0]) == 7 and year <= 2012
        )
        if not match["first"] or (int(match["first"]) % 100 == year - 2001 and not is_month):
            found.append(replace(whole_months(match.span(), "year", 1, 12, year), text=match[0]))
    return found


def _is_amount(lattice: Lattice, stretch: Stretch) -> bool:
    if lattice.words[max(stretch.start - 1, 0)] == "over" and any(
        lattice.having("by", "each", "trend")
    ):
        return False  # "by month over 2024"
    is_measured = any(s.start == stretch.end for s in lattice.having("unit", "ormore", "orless"))
    before = operators_of(*lattice.words[max(stretch.start - 1, 0) : stretch.start])
    is_compared = any(s.end == stretch.start for s in lattice.having(*COMPARING))
    return is_measured or is_compared or bool({*before} & {*COMPARING})
