"""What many recognisers take from a line: groups, a period, a day, a ranking, conditions."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import cast

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.phrases import read_phrases, take_tests
from core.analyst.parsing.reader import Reader, UnreadableError
from core.analyst.tables.derived import TODAY
from core.jobs.job import Job, P
from core.jobs.periods import days_of, last_day
from core.jobs.pieces import MONTHS_IN, Unit
from core.jobs.timeline import Stretch
from core.language.periods import PeriodMention
from core.meaning.stems import plain_stems
from schemas.expression import Call, Column, Expression, Other, Period
from schemas.trees import parts


def kinds(names: str) -> tuple[str, ...]:
    return tuple(names.split())


GROUPING = ("by", "each", "per", "split", "periodic")
HIGH, LOW = ("top", "most", "best"), ("bottom", "fewest", "worst")
VALUE_SIZES = 30


def stored(mention: Mention | None) -> str | None:
    """The name of the table's own column that it stands for."""
    is_own = mention and mention.field and isinstance(mention.field.expression, Column)
    return mention.field.name if mention and mention.field and is_own else None


def is_counting(reader: Reader) -> bool:
    """ "How many", 几笔, 多少个."""
    asking = reader.all("howmuch") if reader.is_chinese else []
    return reader.has("count") or any(reader.is_beside(m, 1, "counter", "rows") for m in asking)


def take_labels(reader: Reader) -> tuple[str, ...]:
    """Own columns only. A value's column, as in "the Sales department", is no group."""
    tested = {each.field for each in reader.all("test")}
    labels = [
        each
        for each in reader.all("label")
        if stored(each) and (each.field not in tested or reader.is_beside(each, -1, *GROUPING))
    ]
    if labels:
        reader.drop(*labels, *reader.all(*GROUPING))
    return tuple(dict.fromkeys(filter(None, map(stored, labels))))


def take_every(reader: Reader) -> Unit | None:
    grains = [each for each in reader.all("grain") if each.name in MONTHS_IN]
    if grains and reader.has(*GROUPING, "trend", "which"):
        reader.drop(grains[0], *reader.all(*GROUPING, "trend"))
        return cast("Unit", grains[0].name)
    return "month" if reader.take("trend") else None


def take_rank(reader: Reader) -> tuple[int | None, bool]:
    """How many of the first are wanted, and whether from the bottom."""
    reader.take_all("sort")
    is_rising = any(each.kind == "ascending" for each in reader.take_all("ascending", "descending"))
    if not (word := reader.take(*HIGH, *LOW)):
        return None, is_rising
    counts = [n for n in reader.all("number") if n.number and n.number.kind == "plain"]
    reader.drop(*counts[:1])
    count = int(counts[0].number.value) if counts and counts[0].number else 1
    return max(count, 1), word.kind in LOW


def period_of(reader: Reader, mention: Mention) -> Period:
    said = mention.period
    assert said
    if mention.name == "fiscal":
        known = reader.view.meaning.fiscal_year
        reader.doubt += 0.5 * (known.basis == "guessed" and known.first_month == 1)
        days = Stretch(said.year, 1, 12).days(0, known.first_month)
        return Period(start=days[0], end=days[1])
    said = _as_meant(reader, said)
    count = said.from_today
    is_moving = count and said.side == "in" and count.way in ("whole", "so_far")
    if count and is_moving and count.unit in MONTHS_IN:
        steps = (count.offset, count.offset)
        return Period(unit=count.unit, steps=steps, until_today=count.way == "so_far")
    if said.yearless and said.side == "in" and said.months == tuple(sorted(said.months)) != ():
        return Period(months=said.months)
    last = last_date(reader)
    start, end = said.dates(last.year - (said.first[1:] > (last.month, last.day)))
    return Period(start=start, end=end)


def take_period(reader: Reader) -> Period | None:
    """Where there are several, the others are left over."""
    is_whole = reader.take_all("whole_year") and reader.view.meaning.calendar.default
    if mention := reader.take("period"):
        return period_of(reader, mention)
    return Period(unit="year", from_latest=True) if is_whole else None


def take_day(reader: Reader) -> date | None:
    """The date that something is "as of"."""
    for mention in reader.all("period"):
        said = mention.period
        assert said
        word = reader.beside(mention, 1 if reader.is_chinese else -1)
        words = [word] if word and word.kind == "as_of" else []
        if words or said.side == "until" or (said.grain == "day" and said.side == "in"):
            led = reader.beside(mention, -1)
            reader.drop(
                mention,
                *words,
                *reader.all("reckoned", "that_period"),
                led if led and led.kind == "by" else None,
            )
            return end_of(reader, mention)
    return None


def end_of(reader: Reader, mention: Mention) -> date:
    assert mention.period
    whole = mention.but(period=replace(mention.period, side="in"))
    last = last_date(reader)
    return days_of(period_of(reader, whole), (date.min, last), reader.setting.today)[1]


def last_date(reader: Reader) -> date:
    dates = [each.column for each in reader.view.meaning.dates if each.role not in ("due", "birth")]
    held = [name for name in dates if reader.view.table.info.column(name).is_date]
    return last_day(reader.view.table, held, reader.setting.today)


def take_where(
    reader: Reader, linked: str | None = None, is_timed: bool = True
) -> Expression | None:
    """It comes last, since it makes a test of all that it can. A job looks nothing up.

    A job that `is_timed` has taken its own period, so any other must name its date.
    """
    if is_timed and reader.has("period") and not reader.has("date"):
        raise UnreadableError
    reader.take_all("howmuch", *["sum"] * (not reader.has("number")))
    read_phrases(reader)
    where = take_tests(reader)
    is_undated = TODAY in parts(where, Call)  # a job has a date of its own
    if is_undated or any(other.table != linked for other in parts(where, Other)):
        raise UnreadableError
    return where


def last_asked(reader: Reader, job: Job[P]) -> P | None:
    """The parameters of the answer before, if this question leans on it and it was that job."""
    last = reader.setting.last_plan
    leans = reader.has("refer", "again") or (reader.line and reader.line[0].kind == "and")
    if not (
        leans and last and last.job and (last.job.name, last.table) == (job.name, reader.view.name)
    ):
        return None
    return job.parameters.model_validate(last.job.parameters)


def is_a_cell(reader: Reader, mentions: Sequence[Mention]) -> bool:
    """Whether the file has its own word for it, as a Status of "Overdue" is."""
    said = {plain_stems(each.text) for each in mentions}
    fields = [field for field in reader.view.having("label")[:60] if field.distinct <= VALUE_SIZES]
    return any(plain_stems(str(value)) in said for field in fields for value in field.values)


def text_of(mentions: Sequence[Mention]) -> str:
    """The question's own characters, with blanks for the words that are not given."""
    letters = [" "] * max((each.span[1] for each in mentions), default=0)
    for each in mentions:
        letters[slice(*each.span)] = each.text.ljust(each.span[1] - each.span[0])
    return "".join(letters)


def _as_meant(reader: Reader, said: PeriodMention) -> PeriodMention:
    is_unclear = said.swapped and (said.swapped.first, said.swapped.last) != (said.first, said.last)
    return reader.choose((said, said.swapped)) if said.swapped and is_unclear else said
