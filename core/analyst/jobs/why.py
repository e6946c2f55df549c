"""Why a figure fell or rose, asked in full or of the answer before."""

from datetime import date
from typing import Any

from core.analyst.jobs.figure_asked import (
    figure_asked,
    is_the_tables,
    of_the_last_answer,
    table_meant,
)
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.periods import months_in, time_field
from core.analyst.parsing.phrases import read_phrases, take_tests
from core.analyst.parsing.reader import Reader, UnreadableError
from core.analyst.tables.fields import Field
from core.jobs.change import CHANGE, Change
from core.jobs.timeline import stretch_of
from core.language.periods import PeriodMention
from core.plan.periods import as_dates
from schemas.expression import Column, During
from schemas.plan import Plan
from schemas.trees import parts

Days = tuple[date, date]
Months = list[tuple[int, int]]  # each year and month that has rows
POINTING = ("refer", "is", "stop", "verb", "again", "which")
FELL, ROSE, MOVED = ("fall", "fell", "slipping"), ("rise", "rose", "climbing"), ("growth", "moved")
LOW, HIGH = ("less", "worse", "low"), ("more", "better", "high")  # these need a period


def recognise(reader: Reader) -> Plan | None:
    words = reader.take_all("reason", "asks_why")
    if not words or any(is_the_tables(reader, word) for word in words):
        return None
    is_plain = any(word.kind == "asks_why" for word in words)
    reader.take_all("why", "degree", "whether", "padding", "split", "lately")
    if is_plain and {each.kind for each in reader.line} <= {*POINTING}:
        return _of_a_finding(reader) or _read(reader, None, False)
    if reader.has(*FELL, *LOW) and reader.has(*ROSE, *HIGH):
        return None
    way = "fell" if reader.has(*FELL, *LOW) else "rose" if reader.has(*ROSE, *HIGH) else None
    reader.assumed += way is None  # 涨 and "down" have senses that say no way
    has_moved = bool(reader.take_all(*FELL, *ROSE, *MOVED, "difference"))
    is_level = bool(reader.take_all(*LOW, *HIGH))
    if not (has_moved or (is_plain and (is_level or reader.has("period")))):
        return None
    return _read(reader, way, has_moved)


def _of_a_finding(reader: Reader) -> Plan | None:
    """A bare "why?" takes the way on that a finding offers."""
    last = reader.setting.last_plan
    if last is None or last.job is None or last.job.name == CHANGE.name:
        return None
    plans = (offer.plan for offer in reader.setting.earlier[0].offers)
    return next((p for p in plans if p and p.job and p.job.name == CHANGE.name), None)


def _read(reader: Reader, way: str | None, has_moved: bool) -> Plan | None:
    named = reader.take("date")
    field = named.field if named else time_field(reader)
    if field is None or not field.is_own or not (months := _months(reader, field)):
        return None
    periods = _periods(reader, months)
    back = reader.take("year_back", "step_back", "same_period")
    if back or periods[1:]:
        reader.take_all("than", "versus", "between", "same_period", "year_back")
    read_phrases(reader)
    asked: dict[str, Any] = {"by": _column_named(reader), "where": take_tests(reader)}
    if figure := figure_asked(reader, counts_rows=True):
        asked |= figure
    else:
        earlier = of_the_last_answer(reader)
        reader.assumed += 0 if earlier else 2
        asked |= {name: earlier[name] for name in ("measure", "formula") if name in earlier}
        asked["where"] = asked["where"] or earlier.get("where")
        periods = periods or earlier.get("periods", [])
    if not (periods or has_moved):
        reader.doubt += 0.5  # "why is it so low?" may be against anything
    if periods:
        asked["start"], asked["end"] = periods[-1]
    if periods[1:]:
        asked["earlier_start"], asked["earlier_end"] = periods[0]
    against = "year" if back and back.kind != "step_back" else "previous"
    table, date_named = table_meant(reader), field.name if field.role == "date" else None
    change = {"table": table, "date": date_named, "said": way, "against": against} | asked
    return CHANGE.plan(Change.model_validate(change))


def _months(reader: Reader, field: Field) -> Months:
    if field.role == "date":
        return months_in(field)
    titled = stretch_of(field.table)
    found = (
        (p.first.year or (titled and titled.year), p.first.month) for p in field.periods.values()
    )
    return sorted((year, month or 1) for year, month in found if year)


def _periods(reader: Reader, months: Months) -> list[Days]:
    """The earlier first."""
    mentions = reader.take_all("period")
    said = [each.period for each in mentions if each.period and each.name != "fiscal"]
    if len(said) != len(mentions) or len(said) > 2:
        raise UnreadableError
    said = [*said[0].ends] if len(said) == 1 and said[0].ends else said
    years = [each.year for each in said if each.year and not each.relative]
    found = [_days(reader, each, months, years) for each in said]
    if len(said) == 2 and said[0].grain != "year" == said[1].grain:
        return _with_last_year(reader, found)
    return sorted(found)


def _with_last_year(reader: Reader, found: list[Days]) -> list[Days]:
    """ "In September, against last year" is against that September."""
    reader.line = [*reader.line, Mention("year_back")]
    if found[1][0].year != found[0][0].year - 1:
        raise UnreadableError
    return found[:1]


def _days(reader: Reader, said: PeriodMention, months: Months, years: list[int]) -> Days:
    if said.side not in ("in", "since", "after"):
        raise UnreadableError
    if said.yearless and not years:
        having = [year for year, month in months if month == said.first.month] or [months[-1][0]]
        spans = [as_dates(each.period) for each in parts(reader.setting.last_plan, During)]
        known = [
            year
            for year in having
            for span in spans
            if (span.start or date.min) <= said.first.on(year) <= (span.end or date.max)
        ][-1:]  # the latest that the last answer was about
        years = [reader.choose([*dict.fromkeys([*known, *having[::-1]])][:2], sure=1)]
    start, end = said.dates(years[0] if years else months[-1][0])
    assert start
    return start, end or date(months[-1][0], 12, 31)


def _column_named(reader: Reader) -> str | None:
    """ "By store" or "which stores". Alone, as in "why did customers fall", it is a count."""
    for label in reader.all("label"):
        is_led = reader.is_beside(label, -1, "by", "each", "which", "per")
        if label.field and label.field.is_own and (is_led or reader.is_beside(label, 1, "figure")):
            reader.drop(label, *reader.all("by", "each", "per", "most"))
            return label.field.name if isinstance(label.of, Column) else None
    return None
