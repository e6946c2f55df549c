"""A Plan's parts in words."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from babel import Locale
from babel.dates import get_month_names

from core.analyst.plan import Aggregate, Bound, Filter, Measure, Period, Pick, Rank, Term
from core.analyst.reading.series import period_in
from core.present.numbers import format_value
from core.present.translations import translate
from schemas.kinds import Cell
from schemas.message import Language, Message, msg
from schemas.table import Column

MOST_LISTED = 6
SIGNS = {"plus": " + ", "minus": " − ", "times": " × ", "over": " ÷ "}
COMMA = {"en": ", ", "zh": "、"}
CLAUSE = {"en": "; ", "zh": "，"}
_BRACKETED = re.compile(r"\s*[(（\[]([^()（）]*)[)）\]]\s*$")
_A_TOTAL = re.compile(r"^total(?![a-z])(?!.* [+−×÷] )|^[^+−×÷]*合计$", re.IGNORECASE)


class Wording:
    """`dates` gives what to write for a period that counts from today."""

    def __init__(self, language: Language, columns: Mapping[str, Column] | None = None) -> None:
        self.language = language
        self.columns = columns or {}
        self.dates: dict[Period, tuple[str, str]] = {}

    def say(self, message: Message) -> str:
        return translate(message, self.language)

    def listed(self, items: Iterable[str]) -> str:
        return COMMA[self.language].join(items)

    def either(self, items: Iterable[str]) -> str:
        return self.say(msg(" or ")).join(items)

    def clauses(self, items: Iterable[str]) -> str:
        return CLAUSE[self.language].join(filter(None, items))

    def column(self, name: str) -> str:
        """Without its unit, which the figures carry."""
        unit = self.columns[name].unit if name in self.columns else None
        bracket = _BRACKETED.search(name)
        short = name[: bracket.start()] if bracket and unit and unit in bracket[1] else name
        return short if short and short not in self.columns else name

    def term(self, term: Term) -> str:
        names = [self.column(name) for name in term.columns]
        if term.op == "column":
            return names[0]
        if term.op == "heading":
            return self.say(_heading(term.column))
        if term.op == "days":
            return self.say(msg("days from {start} to {end}", start=names[0], end=names[-1]))
        if term.op in SIGNS:
            return SIGNS[term.op].join(names if len(names) < 4 else [names[0], "…", names[-1]])
        grains = {
            "year": msg("year of {column}", column=names[0]),
            "quarter": msg("quarter of {column}", column=names[0]),
            "month": msg("month of {column}", column=names[0]),
            "week": msg("week of {column}", column=names[0]),
            "day": msg("day of {column}", column=names[0]),
            "weekday": msg("weekday of {column}", column=names[0]),
        }
        return self.say(grains[term.op])

    def aggregate(self, aggregate: Aggregate, what: str) -> str:
        phrases = {
            "count": msg("number of rows with {what}", what=what),
            "distinct": msg("number of different {what}", what=what),
            "sum": msg("total {what}", what=what),
            "mean": msg("average {what}", what=what),
            "median": msg("median {what}", what=what),
            "min": msg("minimum {what}", what=what),
            "max": msg("maximum {what}", what=what),
            "std": msg("standard deviation of {what}", what=what),
            "range": msg("range of {what}", what=what),
        }
        says_so_itself = aggregate == "sum" and _A_TOTAL.search(what)
        return what if says_so_itself else self.say(phrases[aggregate])

    def measure(self, measure: Measure) -> str:
        what = self.term(measure.term) if measure.term else self.say(msg("number of rows"))
        if measure.term and measure.term.op == "days" and measure.scale != 1:
            start, *_, end = map(self.column, measure.term.columns)
            what = self.say(msg("time from {start} to {end}", start=start, end=end))
        if measure.over:
            totals = (self.aggregate("sum", each) for each in (what, self.term(measure.over)))
            what = SIGNS["over"].join(totals)
        elif measure.per:
            each = self.say(msg("{what} per {group}", what=what, group=self.term(measure.per)))
            what = self.aggregate(measure.aggregate, each)
        elif measure.term:
            what = self.aggregate(measure.aggregate, what)
        if measure.part:
            part = self.conditions(measure.part)
            return self.say(msg("share of the {what} where {part}", what=what, part=part))
        return what

    def conditions(self, conditions: Iterable[Filter]) -> str:
        return self.clauses(map(self.condition, conditions))

    def condition(self, condition: Filter) -> str:
        subject = self.term(condition.term) if condition.term else self.say(msg("the whole row"))
        if condition.test == "having":
            rows = self.conditions(condition.like)
            some = msg("{x} has a row where {rows}", x=subject, rows=rows)
            none = msg("{x} has no row where {rows}", x=subject, rows=rows)
            return self.say(none if condition.negated else some)
        if condition.period:
            operands = [self.period(condition.period)]
        elif condition.other:
            operands = [self.term(condition.other)]
        elif condition.overall:
            operands = [self.aggregate(condition.overall, subject)]
        elif condition.like:
            operands = [self.say(msg("that where {rows}", rows=self.conditions(condition.like)))]
        else:
            operands = [self.value(value, condition.term) for value in condition.values]
        return self._test(subject, condition.test, operands, condition.negated)

    def bound(self, subject: str, bound: Bound, percent: bool = False) -> str:
        shown = [format_value(value, self.language, percent=percent) for value in bound.values]
        return self._test(subject, bound.test, shown, negated=False)

    def value(self, value: Cell, term: Term | None) -> str:
        column = self.columns.get(term.column) if term and term.op == "column" else None
        name, percent = (column.name, column.percent) if column else ("", False)
        return format_value(value, self.language, percent=percent, name=name)

    def _test(self, subject: str, test: str, operands: list[str], negated: bool) -> str:
        a, b = (operands or [""])[0], (operands or [""])[-1]
        shown = operands if len(operands) <= MOST_LISTED else [*operands[:MOST_LISTED], "…"]
        x, v = subject, self.either(shown)
        plain = {
            "is": msg("{x} is {v}", x=x, v=v),
            ">": msg("{x} is over {v}", x=x, v=v),
            ">=": msg("{x} is at least {v}", x=x, v=v),
            "<": msg("{x} is under {v}", x=x, v=v),
            "<=": msg("{x} is at most {v}", x=x, v=v),
            "between": msg("{x} is between {a} and {b}", x=x, a=a, b=b),
            "contains": msg("{x} contains “{v}”", x=x, v=v),
            "starts": msg("{x} starts with “{v}”", x=x, v=v),
            "ends": msg("{x} ends with “{v}”", x=x, v=v),
            "empty": msg("{x} is empty", x=x),
            "repeated": msg("{x} is repeated", x=x),
            "period": msg("{x} is in {v}", x=x, v=v),
            "listed": msg("{x} is listed in {a}", x=x, a=a),
        }
        if not negated:
            return self.say(plain[test])
        opposite = {
            "is": msg("{x} is not {v}", x=x, v=v),
            "empty": msg("{x} is filled in", x=x),
            "listed": msg("{x} is not listed in {a}", x=x, a=a),
        }
        return self.say(opposite.get(test, msg("leaving out rows where {x}", x=plain[test])))

    def period(self, period: Period) -> str:
        months = self._months(period.months)
        if period.unit:
            first, last = self.dates.get(period) or map(self._step(period.unit), period.steps)
            span = self.say(msg("{first} to {last}", first=first, last=last))
            return self.listed(filter(None, [first if first == last else span, months]))
        if period.start or period.end:
            start, end = (day.isoformat() if day else "" for day in (period.start, period.end))
            if not start or not end:
                since, until = msg("{day} or later", day=start), msg("{day} or earlier", day=end)
                return self.say(since if start else until)
            both = msg("{first} to {last}", first=start, last=end)
            return start if start == end else self.say(both)
        if period.year and months:
            return self.say(msg("{months} {year}", months=months, year=str(period.year)))
        return months or self.say(msg("the year {year}", year=str(period.year)))

    def _months(self, months: tuple[int, ...]) -> str:
        every = get_month_names(
            "wide" if self.language == "en" else "abbreviated", locale=self.language
        )
        names = [every[month] for month in months]
        if len(months) > 2 and months == tuple(range(months[0], months[-1] + 1)):
            return self.say(msg("{first} to {last}", first=names[0], last=names[-1]))
        return self.listed(names)

    def _step(self, unit: str) -> Callable[[int], str]:
        units = {
            "year": msg("this year"),
            "quarter": msg("this quarter"),
            "month": msg("this month"),
            "week": msg("this week"),
            "day": msg("today"),
        }
        last = {
            "year": msg("the previous year"),
            "quarter": msg("the previous quarter"),
            "month": msg("the previous month"),
            "week": msg("the previous week"),
            "day": msg("the previous day"),
        }
        named = {0: self.say(units[unit]), -1: self.say(last[unit])}
        return lambda step: named.get(step, f"{named[0]} {step:+}")

    def rank(self, rank: Rank, what: str) -> str:
        n = str(rank.count)
        if rank.count is None:
            down = msg("in descending order of {what}", what=what)
            up = msg("in ascending order of {what}", what=what)
        elif rank.count == 1:
            down, up = msg("highest {what}", what=what), msg("lowest {what}", what=what)
        elif rank.nth:
            n += _ordinal_ending(rank.count) if self.language == "en" else ""
            down = msg("{n} highest {what}", n=n, what=what)
            up = msg("{n} lowest {what}", n=n, what=what)
        else:
            down = msg("top {n} by {what}", n=n, what=what)
            up = msg("bottom {n} by {what}", n=n, what=what)
        return self.say(down if rank.largest else up)

    def ranking(self, groups: str, rank: Rank, what: str) -> str:
        place = self.rank(rank, what)
        one = msg("{groups} with the {place}", groups=groups, place=place)
        several = msg("{groups}, {place}", groups=groups, place=place)
        return self.say(one if rank.nth or rank.count == 1 else several)

    def ranking_within(self, groups: Sequence[Term], rank: Rank, what: str) -> str:
        return self._in_each(groups[0], self.ranking(self.term(groups[1]), rank, what))

    def _in_each(self, group: Term, what: str) -> str:
        return self.say(msg("in each {group}, {what}", group=self.term(group), what=what))

    def pooled(self, as_share: bool) -> str:
        return self.say(msg("their combined share") if as_share else msg("their combined figure"))

    def pick(self, pick: Pick) -> str:
        if pick.beside:
            rows = self.conditions(pick.beside)
            after = msg("after the row where {rows}", rows=rows)
            return self.say(
                after if pick.step > 0 else msg("before the row where {rows}", rows=rows)
            )
        what = self.term(pick.by) if pick.by else self.say(msg("row number"))
        if pick.near is not None:
            near = self.value(pick.near, pick.by)
            what = self.say(msg("distance of {what} from {value}", what=what, value=near))
        place = self.rank(pick.rank, what)
        return self._in_each(pick.within, place) if pick.within else place


def _heading(column: str) -> Message:
    period = period_in(column)
    grains = {"month": msg("month"), "quarter": msg("quarter"), "year": msg("year")}
    return grains.get(period.grain if period else "", msg("column heading"))


def _ordinal_ending(number: int) -> str:
    return {"one": "st", "two": "nd", "few": "rd"}.get(Locale("en").ordinal_form(number), "th")


def condition_words(condition: Filter, language: Language) -> str:
    return Wording(language).condition(condition)
