"""What is overdue, or was unpaid on a date."""

from core.analyst.jobs.ranges import take_ranges
from core.analyst.jobs.taking import is_a_cell, stored, take_day, take_labels, take_rank, take_where
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.jobs.ageing.job import AGEING
from core.jobs.ageing.parameters import Give, filled_in
from core.jobs.roles import named_by
from schemas.plan import Plan

TIMED = ("ageing", "overdue", "not_due", "falls_due", "days_late")
DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}


def recognise(reader: Reader) -> Plan | None:
    view, catalog = reader.view, reader.setting.catalog
    if not reader.has(*TIMED, "owed") or not (asked := next(filled_in(catalog, view.name), None)):
        return None
    day, is_aged = take_day(reader), reader.has("ageing")
    is_in_the_file = is_a_cell(reader, reader.all(*TIMED, "owed")) or bool(view.holding("delay"))
    is_plain = not reader.has(*TIMED) and not (asked.payments or asked.paid_on or asked.status)
    if not (day or is_aged) and (is_plain or is_in_the_file):
        return None
    is_mean = reader.has("mean") and (
        reader.has("days_late", "ageing")
        or any(u.name == "day" for u in reader.all("unit", "grain"))
    )
    edges = _take_edges(reader)
    over, up_to = _take_limits(reader) if not edges else (None, None)
    if over is None and up_to is None and not edges:
        over, up_to = (
            (None, 0)
            if reader.has("not_due")
            else (0 if reader.has("overdue", "days_late") else None, None)
        )
    is_banded = (
        bool(edges)
        or reader.has("bands")
        or (reader.has("days_late") and not is_mean and reader.has("by"))
    )
    is_banded |= is_aged and over in (None, 0) and up_to is None and not is_mean
    reader.doubt += 0.5 * (
        not (asked.due or asked.terms) and reader.has("overdue", "not_due", "falls_due")
    )
    reader.doubt += 0.5 * (reader.has("days_late") and not (is_mean or is_banded) and not over)
    is_money = reader.has("debt_amount")
    own = (asked.amount, asked.due)
    said = [
        m
        for m in reader.all("figure", "date")
        if stored(m) in own or (m.field and m.field.holds("unpaid", "late"))
    ]
    is_money |= any(each.kind == "figure" for each in said)
    is_of_rows = reader.has("rows", "debts") and not is_money
    reader.drop(
        *said,
        *reader.all(*TIMED, "owed", "debts", "debt_amount", "bands", "current"),
        *reader.all("mean") * is_mean,
    )
    reader.take_all("unit", "grain") if is_mean else None
    top, lowest = take_rank(reader)
    party = named_by(view.meaning, "customer", "supplier", "company")
    is_listing = reader.has("which", "who", "list") and not reader.has("each", "by")
    asks_who = bool(party and reader.take("who"))
    is_counting = _counts_labels(reader)
    by = take_labels(reader) or ((party,) if party and asks_who else ())
    by = tuple(name for name in by if (name,) != view.meaning.grain.key)
    give: Give = "amount"
    if is_banded:
        give = "bands"
        reader.take_all("count", "by", "split", "each")
    elif is_mean:
        give = "days"
    elif reader.take_all("share", "rate", "among"):
        give = "share"
        reader.doubt += 0.5 * (is_of_rows or over is None)
    elif is_counting and by:
        give = "how_many"
    elif reader.has("count") or (is_of_rows and reader.is_chinese and reader.has("howmuch")):
        give = "both" if is_money or len(reader.all("count", "howmuch")) > 1 else "count"
    elif by and is_listing and not (top or is_money or reader.has("howmuch")):
        give = "names"
    elif (
        not by
        and (top or is_listing or reader.has("export"))
        and not (is_money and not top)
        and not reader.has("howmuch", "sum")
    ):
        give = "list"
    reader.take_all("count")
    reader.take_all("by") if top else None
    asked = asked.but(as_of=day, over=over, up_to=up_to, by=by, give=give, top=top, lowest=lowest)
    return AGEING.plan(asked.but(edges=edges or asked.edges, where=take_where(reader)))


def _counts_labels(reader: Reader) -> bool:
    """ "How many customers", 多少个客户."""
    return any(
        reader.is_beside(each, 1, "label")
        for each in reader.all("count", *["howmuch"] * reader.is_chinese)
    )


def _take_edges(reader: Reader) -> tuple[int, ...]:
    """Ranges, or a bare "30/60/90"."""
    if ranges := take_ranges(reader, 2):
        size = next(
            (
                days
                for words, days in ((("year", "年"), 365), (("month", "个月"), 30))
                if any(w in ranges.unit for w in words)
            ),
            1,
        )
        reader.doubt += 0.5 * (size > 1 and any(word in ranges.unit for word in ("day", "天")))
        return tuple(
            int(edge * size) - (ranges.upper_included is False and edge % 10 == 1)
            for edge in ranges.edges
        )
    numbers = reader.all("number")
    if len(numbers) < 3:
        return ()
    reader.drop(*numbers, *reader.all("over", "plus", "unit", "grain"))
    return tuple(int(each.number.value) for each in numbers if each.number)


def _take_limits(reader: Reader) -> tuple[int | None, int | None]:
    """More days overdue than the first, and no more than the second."""
    if (
        (ranges := take_ranges(reader, 1, units=("day", "天")))
        and ranges.ends[0] is not None
        and ranges.ends[1] is not None
    ):
        return max(int(ranges.ends[0]) - 1, 0), int(ranges.ends[1])
    if ranges:
        low, high = ranges.ends
        return (
            (int(low) - ranges.has_its_end, None)
            if low is not None
            else (0, int(high or 0) - (not ranges.has_its_end))
        )
    for number in reader.all("number"):
        unit: Mention | None = reader.beside(number, 1)
        if number.number and unit and unit.kind in ("unit", "grain") and unit.name in DAYS_IN:
            days = int(number.number.value * DAYS_IN[unit.name])
            if reader.has("falls_due"):
                reader.drop(number, unit)
                return -days - 1, 0
            if reader.take("more", "ormore", "atleast", "plus"):
                reader.drop(number, unit)
                return days, None
    return None, None
