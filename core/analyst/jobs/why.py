"""Why a figure fell or rose, asked in full or of the answer before."""

from datetime import date
from typing import Any

from core.analyst.jobs.figure_asked import figure_asked, of_the_last_answer, table_meant
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.periods import months_in, time_field
from core.analyst.parsing.phrases import read_phrases, take_tests
from core.analyst.parsing.reader import Reader, UnreadableError
from core.analyst.tables.fields import Field
from core.jobs.change import CHANGE, Change
from core.language.periods import PeriodMention
from core.plan.periods import as_dates
from schemas.expression import Column, During
from schemas.plan import Plan
from schemas.trees import parts

Days = tuple[date, date]
FELL, ROSE, MOVED = ("fall", "fell", "slipping"), ("rise", "rose", "climbing"), ("growth", "moved")
LOW, HIGH = ("less", "worse", "low"), ("more", "better", "high")  # these need a period


def recognise(reader: Reader) -> Plan | None:
    if not reader.take_all("reason"):
        return None
    reader.take_all("why", "degree", "whether", "padding", "split")
    if {each.kind for each in reader.line} <= {"refer", "is", "stop", "verb", "again", "which"}:
        return _of_a_finding(reader) or _read(reader, None, False)
    way = "fell" if reader.has(*FELL, *LOW) else "rose" if reader.has(*ROSE, *HIGH) else None
    if reader.has(*FELL, *LOW) and reader.has(*ROSE, *HIGH):
        return None
    has_moved = bool(reader.take_all(*FELL, *ROSE, *MOVED, "difference"))
    if not (reader.take_all(*LOW, *HIGH) or has_moved or reader.has("period")):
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
    if field is None or field.role != "date" or not field.is_own:
        return None
    periods = _periods(reader, field)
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
    table = table_meant(reader)
    change = {"table": table, "date": field.name, "said": way, "against": against} | asked
    return CHANGE.plan(Change.model_validate(change))


def _periods(reader: Reader, field: Field) -> list[Days]:
    """The earlier first."""
    mentions = reader.take_all("period")
    said = [each.period for each in mentions if each.period and each.name != "fiscal"]
    if len(said) != len(mentions) or len(said) > 2:
        raise UnreadableError
    said = [*said[0].ends] if len(said) == 1 and said[0].ends else said
    years = [each.year for each in said if each.year and not each.relative]
    found = [_days(reader, each, field, years) for each in said]
    if len(said) == 2 and said[0].grain != "year" == said[1].grain:
        return _with_last_year(reader, found)
    return sorted(found)


def _with_last_year(reader: Reader, found: list[Days]) -> list[Days]:
    """ "In September, against last year" is against that September."""
    reader.line.append(Mention("year_back"))
    if found[1][0].year != found[0][0].year - 1:
        raise UnreadableError
    return found[:1]


def _days(reader: Reader, said: PeriodMention, field: Field, years: list[int]) -> Days:
    months = months_in(field)
    if said.side not in ("in", "since", "after") or not months:
        raise UnreadableError
    if said.yearless and not years:
        having = [year for year, month in months if month == said.first.month] or [months[-1][0]]
        spoken = [as_dates(each.period).start for each in parts(reader.setting.last_plan, During)]
        known = [day.year for day in spoken if day and day.year in having][-1:]
        years = [reader.choose([*dict.fromkeys([*known, *having[::-1]])][:2], sure=1)]
    start, end = said.dates(years[0] if years else months[-1][0])
    assert start
    return start, end or date(months[-1][0], 12, 31)


def _column_named(reader: Reader) -> str | None:
    """ "By store" or "which stores". Alone, as in "why did customers fall", it is a count."""
    for label in reader.all("label"):
        is_led = reader.is_beside(label, -1, "by", "each", "which", "per")
        if label.field and label.field.is_own and (is_led or reader.is_beside(label, 1, "figure")):
            reader.drop(label, *reader.all("by", "each", "per"))
            return label.field.name if isinstance(label.of, Column) else None
    return None
