"""What is overdue, or was unpaid on a date."""

from core.analyst.jobs.ranges import take_ranges
from core.analyst.jobs.taking import (
    is_a_cell,
    is_counting,
    kinds,
    last_asked,
    stored,
    take_day,
    take_labels,
    take_rank,
    take_where,
)
from core.analyst.parsing.reader import Reader
from core.jobs.ageing.job import AGEING
from core.jobs.ageing.parameters import Ageing, Give
from core.jobs.ageing.proposal import filled_in
from core.jobs.roles import named_by
from schemas.plan import Plan
from schemas.trees import all_of

TIMED = kinds("ageing overdue not_due falls_due days_late oldest")
DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}
UNITS = {"year": ("year", "年"), "month": ("month", "个月"), "day": ("day", "天")}


def recognise(reader: Reader) -> Plan | None:
    view, catalog = reader.view, reader.setting.catalog
    is_asked = reader.has(*TIMED[:-1], "owed")
    if not (is_asked and (ways := [*filled_in(catalog, view.name)])):
        return None
    asked = reader.choose(ways)
    if asked.paid_on and asked.paid_on in map(stored, reader.all("date")):
        return None  # what was "paid late" is no longer owed
    before = last_asked(reader, AGEING)
    day = take_day(reader) or (before and before.as_of)
    is_in_the_file = is_a_cell(reader, reader.all(*TIMED, "owed")) or bool(view.holding("delay"))
    is_plain = not reader.has(*TIMED) and not (
        asked.payments or asked.paid_on or asked.status or before
    )
    is_plain &= bool(view.holding("unpaid")) or any(each.holds("unpaid") for each in view.derived)
    if not (day or reader.has("ageing")) and (is_plain or is_in_the_file):
        return None
    if not (asked.due or asked.terms) and reader.has("overdue", "not_due", "falls_due"):
        reader.doubt += 0.5
    edges = _take_edges(reader)
    over, up_to = (None, None) if edges else take_limits(reader)
    if before and over is None and up_to is None:
        over, up_to = before.over, before.up_to
    top, lowest = take_rank(reader)
    is_by_days = bool(reader.take("oldest"))
    asked = asked.but(as_of=day, edges=edges or asked.edges, over=over, up_to=up_to)
    asked = asked.but(top=top or (1 if is_by_days else None), lowest=lowest, oldest=is_by_days)
    asked = _take_answer(reader, asked, is_banded=bool(edges))
    return AGEING.plan(
        asked.but(where=all_of(before.where if before else None, take_where(reader)))
    )


def _take_answer(reader: Reader, asked: Ageing, is_banded: bool) -> Ageing:
    meaning, has_days = reader.view.meaning, reader.has("days_late")
    is_mean = reader.has("mean") and (
        has_days or any(u.name == "day" for u in reader.all("unit", "grain"))
    )
    is_banded |= reader.has("bands") or (has_days and not is_mean and reader.has("by"))
    is_banded |= reader.has("ageing") and not (asked.over or asked.up_to or is_mean)
    reader.doubt += 0.5 * (has_days and not (is_mean or is_banded or asked.over or asked.oldest))
    own = [
        each
        for each in reader.all("figure", "date")
        if stored(each) in (asked.amount, asked.due) or (each.field and each.field.holds("unpaid"))
    ]
    is_money = reader.has("debt_amount") or any(
        each.kind == "figure" and not reader.is_beside(each, -1, "count") for each in own
    )
    is_of_rows = reader.has("rows", "debts") and not is_money
    is_listing = (is_of_rows or reader.has("which", "who", "list", "export")) and not reader.has(
        "each", "by", "per"
    )
    is_listing &= not (is_money or reader.has("howmuch", "sum"))
    is_listing &= reader.has("rows", "debts", "parties", "label", "who", "list", "export")
    counts_labels = any(
        reader.is_beside(each, 1, "label") for each in reader.all("count", "howmuch")
    )
    is_counted = is_counting(reader) or (is_of_rows and reader.is_chinese and reader.has("howmuch"))
    party = named_by(meaning, "customer", "supplier", "company")
    is_of_parties = reader.has("who") or (
        reader.has("parties") and (asked.top or is_listing or reader.has("count", "by", "each"))
    )
    counts_labels |= reader.has("parties") and is_counted and not reader.has("debts", "rows")
    by = take_labels(reader) or ((party,) if party and is_of_parties else ())
    by = tuple(name for name in by if (name,) != meaning.grain.key)
    give: Give = "amount"
    if is_banded or is_mean:
        give = "bands" if is_banded else "days"
        reader.take_all("by", "split", "each", "mean", "unit", "grain")
    elif reader.take_all("share", "rate", "among"):
        give = "share"
        reader.doubt += 0.5 * (is_of_rows or asked.over is None)
    elif counts_labels and by:
        give = "how_many"
    elif is_counted:
        give = "both" if is_money or reader.all("count", "howmuch")[1:] else "count"
    elif is_listing and by and not asked.top:
        give = "names"
    elif not by and (is_listing or asked.top):
        give = "list"
    reader.drop(
        *own, *reader.all(*TIMED, *kinds("owed debts parties debt_amount bands current count who"))
    )
    reader.drop(*reader.all("by", "each", "per") if asked.top or by else ())
    return asked.but(by=by, give=give)


def _take_edges(reader: Reader) -> tuple[int, ...]:
    """Ranges, or a bare "30, 60 and 90"."""
    if ranges := take_ranges(reader, 2):
        said = [unit for unit, words in UNITS.items() if any(w in ranges.unit for w in words)]
        reader.doubt += 0.5 * (len(said) > 1)
        size = DAYS_IN[said[0]] if said else 1
        return tuple(int(edge * size) - (edge % 10 == 1 and size == 1) for edge in ranges.edges)
    if reader.take("usual_bands"):
        return (30, 60, 90)
    numbers = reader.all("number")
    if len(numbers) < 3:
        return ()
    reader.drop(*numbers, *reader.all("over", "plus", "unit", "grain"))
    return tuple(int(each.number.value) for each in numbers if each.number)


def take_limits(reader: Reader) -> tuple[int | None, int | None]:
    """More days overdue than the first, and no more than the second."""
    if ranges := take_ranges(reader, 1, units=UNITS["day"]):
        low, high = ranges.ends
        if low is None:
            last = int(high or 0) - (not ranges.has_its_end)
            return (-last - 1, 0) if reader.has("falls_due") else (0, last)
        if high is None:
            return int(low) - ranges.has_its_end, None
        return max(int(low) - 1, 0), int(high)
    for number in reader.all("number"):
        unit = reader.beside(number, 1)
        if number.number and unit and unit.kind in ("unit", "grain") and unit.name in DAYS_IN:
            days = int(number.number.value * DAYS_IN[unit.name])
            if reader.has("falls_due") or reader.take("more", "ormore", "atleast", "plus"):
                reader.drop(number, unit)
                return (-days - 1, 0) if reader.has("falls_due") else (days, None)
    ahead = reader.first("period")
    days_on = ahead.period.from_today if ahead and ahead.period else None
    if reader.has("falls_due") and days_on and days_on.way == "rolling" and days_on.offset > 0:
        reader.drop(ahead)
        return -days_on.offset * DAYS_IN.get(days_on.unit, 91) - 1, 0
    reader.doubt += 0.5 * reader.has("falls_due")
    if reader.has("not_due"):
        return None, 0
    return 0 if reader.has("overdue", "days_late") else None, None
