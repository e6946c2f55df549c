"""Whether a run has anything to do with a value or a period."""

import re
from datetime import date, timedelta
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from core.evidence.run import Run
from core.evidence.tags import CALENDAR, DAY, HALF, MONTH, QUARTER, YEAR, Tags, period_tags, shares
from core.evidence.words import plain_name, says
from core.language.periods import PeriodMention, find_periods
from core.language.value_keys import key_of
from core.store.table import Table

MOST_PERIOD_COLUMNS = 100
DATING = {
    *("dt", "year", "quarter", "month", "date", "datetime", "Timestamp", "Period", "resample"),
    *("Grouper", "DateOffset", "Timedelta", "timedelta", "iloc", "to_period", "strftime"),
}


def uses_value(run: Run, tags: Tags) -> bool:
    """It is in the outputs or, whole or in part, in the code; or it is every row's."""
    is_read = any(reads(run, column) for column in tags) or shares(tags, run.constants)
    if not is_read and _is_captioned(run, tags):
        return False
    keys = {key for each in tags.values() for key in each}
    pieces = {
        piece
        for text in run.flow.texts - run.lexicon.columns.keys()
        for piece in map(key_of, re.split(r"[|^$()*\\]", text))
        if len(piece) > 1 or not piece.isascii()
    }
    names = [key_of(f"{t.name} {t.info.title or ''}") for t in run.lexicon.tables]
    headings = [key_of(name) for name in run.flow.texts & run.lexicon.columns.keys()]
    return (
        shares(tags, run.given)
        or any(keys & found for found in (*run.constants.values(), *run.given.values()))
        or any(piece in key or key in piece for piece in pieces for key in keys)
        or any(key in name for key in keys for name in (*names, *headings))
        or _is_implied(run, tags)
    )


def _is_implied(run: Run, tags: Tags) -> bool:
    """The rows that the code chose all hold the value anyway, as an order's own customer does."""
    chosen = _chosen_rows(run)
    for column in tags.keys() & set(chosen.column_names):
        held = pc.unique(chosen[column]).drop_null()
        if chosen.num_rows and len(held) <= 1 and {key_of(str(v)) for v in held} <= tags[column]:
            return True
    return False


def _chosen_rows(run: Run) -> pa.Table:
    rows = run.lexicon.tables[0].arrow
    said = run.flows.get("rows")
    feeds_the_result = said is not None and said.texts <= run.flow.texts
    is_of_this_table = run.result.rows_table == run.lexicon.tables[0].name
    if run.result.rows is not None and is_of_this_table and feeds_the_result:
        return rows.take(run.result.rows)
    for column in run.constants.keys() & set(rows.column_names):
        wanted = pa.array(list(run.flow.texts), rows[column].type)
        rows = rows.filter(pc.is_in(rows[column], wanted))
    return rows


def uses_period(run: Run, period: PeriodMention) -> bool:
    return _is_in_the_code(run, period) or _dates_the_one_row(run, period)


def _dates_the_one_row(run: Run, period: PeriodMention) -> bool:
    chosen = _chosen_rows(run)
    cells = chosen.to_pylist()[0].values() if chosen.num_rows == 1 else ()
    days = [date(cell.year, cell.month, cell.day) for cell in cells if isinstance(cell, date)]
    return any(_spans(period, day, day) for day in days)


def _spans(period: PeriodMention, first: date, last: date) -> bool:
    start, end = period.dates(first.year)
    return (start or first) <= first and last <= (end or last)


def _is_in_the_code(run: Run, period: PeriodMention) -> bool:
    if period.relative and "today" in run.flow.calls:
        return True
    ways = (_is_selected, _holds_every_row, _names_a_table, _is_the_last_group)
    return any(way(run, period) for way in ways)


def _is_the_last_group(run: Run, period: PeriodMention) -> bool:
    """As in `monthly.iloc[-1]`, where the data ends in that month or the next."""
    calls = run.flow.calls
    by_place = calls & {"resample", "to_period", "month", "Grouper"} and calls & {"iloc", "tail"}
    ends = [last for _, last in date_ranges(run)] if by_place else []
    days = [day for last in ends for day in (last, last - timedelta(days=last.day))]
    return any(_spans(period, day, day) for day in days)


def _is_selected(run: Run, period: PeriodMention) -> bool:
    columns = [c for name, c in run.lexicon.columns.items() if reads(run, name)]
    is_read = any(c.is_date or run.lexicon.tags_of(c.name) for c in columns)
    if not is_read and _has_calendar(run) and _is_captioned(run, period_tags(period)):
        return bool(run.constants.keys() & set(CALENDAR))
    known = [run.constants, run.given, *(run.lexicon.tags_of(c.name) for c in columns)]
    said = {d: {key for tags in known for key in tags.get(d, ())} for d in CALENDAR}
    if not any(column.is_date for column in columns) and not any(said.values()):
        numbered = any(says(plain_name(column.name), "label.calendar") for column in columns)
        return not _has_calendar(run) or (numbered and _has_its_numbers(run, period, said))
    wanted = period_tags(period)
    if period.relative or not wanted or period.swapped:
        return _is_narrowed(run, said)
    return _has_its_numbers(run, period, said)


def reads(run: Run, column: str) -> bool:
    return column in run.flow.texts or column in run.flow.calls


@lru_cache(maxsize=256)
def date_range(table: Table, column: str) -> tuple[date, date] | None:
    least, most = (end.as_py() for end in pc.min_max(table.arrow[column]).values())
    if least is None:
        return None
    return date(least.year, least.month, least.day), date(most.year, most.month, most.day)


def date_ranges(run: Run) -> list[tuple[date, date]]:
    """Of the date columns that the code reads; of all of them, if it reads none."""
    dated = [(t, c.name) for t in run.lexicon.tables for c in t.info.columns if c.is_date]
    used = [(table, name) for table, name in dated if reads(run, name)]
    return list(filter(None, (date_range(*each) for each in used or dated)))


def has_no_data(run: Run, period: PeriodMention) -> bool:
    start, end = period.start or date.min, period.end or date.max
    ranges = date_ranges(run)
    return bool(ranges) and all(last < start or end < first for first, last in ranges)


def _is_captioned(run: Run, tags: Tags) -> bool:
    return any(shares(tags, run.lexicon.tags_of(caption[:200])) for caption in run.captions)


def _holds_every_row(run: Run, period: PeriodMention) -> bool:
    for first, last in date_ranges(run):
        if _spans(period, first, last):
            return True
        # "This year", asked of an older file of one year, is answered with a note.
        if period.relative and period.grain == "year" and first.year == last.year:
            return has_no_data(run, period)
    return False


def _names_a_table(run: Run, period: PeriodMention) -> bool:
    """A sheet or a title that is about the period, as in "March payroll"."""
    wanted = period_tags(period)
    for table in run.lexicon.tables:
        name = f"{table.name} ; {table.info.title or ''}".replace("_", " ")
        for found in map(period_tags, find_periods(name, run.lexicon.today)):
            if wanted and all(found.get(part) == keys for part, keys in wanted.items()):
                return True
    return False


def _has_calendar(run: Run) -> bool:
    """Without dates or months in it, a table cannot be narrowed to a period."""
    for table in run.lexicon.tables:
        for column in table.info.columns[:MOST_PERIOD_COLUMNS]:
            texts = [column.name]
            if column.kind == "text" and table.info.rows:
                texts.append(str(table.arrow[column.name][0])[:40])
            if column.is_date or any(MONTH in run.lexicon.tags_of(text) for text in texts):
                return True
    return False


def _is_narrowed(run: Run, said: dict[str, set[str]]) -> bool:
    return bool(any(said.values()) or run.flow.numbers or run.flow.calls & {"max", "min", "index"})


def _has_its_numbers(run: Run, period: PeriodMention, said: dict[str, set[str]]) -> bool:
    """The year, and the month or quarter, each stand somewhere in the code or its outputs."""
    numbers = {f"{number:g}" for number in run.flow.numbers if _may_number_a_period(run)}
    for text in run.flow.texts - run.lexicon.columns.keys():
        numbers |= {digits.lstrip("0") for digits in re.findall(r"\d+", text)}
    for number in (int(each) for each in list(numbers) if len(each) in (6, 8) and each.isdigit()):
        numbers |= {str(number)[:4], str(number)[4:6].lstrip("0")}  # 202403
    wanted = period_tags(period) or {YEAR: frozenset([str(period.first.year)])}
    first, last = period.first.month, period.last.month
    bounds = {str(month) for month in (first - 1, first, last, last + 1) if month}
    for part, keys in wanted.items():
        found = said[part] | numbers
        if part in (QUARTER, HALF) and (bounds & (said[MONTH] | numbers) or said[QUARTER]):
            continue
        if part == YEAR and (period.yearless or _is_only_year(run, period)):
            continue
        if part != DAY and not keys & found:
            return False
    return not period.yearless or bool(period_tags(period)) or bool(bounds & numbers)


def _may_number_a_period(run: Run) -> bool:
    """The 3 of "top 3" is no month, in code that never takes a date apart."""
    others = [c for c in run.lexicon.columns.values() if reads(run, c.name) and not c.is_date]
    is_numbered = any(says(plain_name(column.name), "label.calendar") for column in others)
    return is_numbered or bool(run.flow.calls & DATING) or not date_ranges(run)


def _is_only_year(run: Run, period: PeriodMention) -> bool:
    ranges = date_ranges(run)
    return not ranges or any(first.year == last.year == period.year for first, last in ranges)
