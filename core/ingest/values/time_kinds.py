"""Whether a column holds dates, lengths of time, or codes that look like them."""

import numpy as np
import pyarrow.compute as pc

from core.ingest.sheet import Look
from core.ingest.values import dates, durations
from core.ingest.values.arrays import Mask, as_floats
from core.ingest.values.column import RawColumn
from core.ingest.values.days import ORDERS
from core.ingest.vocabulary import name_suggests

MOSTLY = 0.66  # the rest become misfits, which are kept and counted
NEARLY_ALL = 0.9
SERIAL = r"\d{4,5}(?:\.\d+)?"
SHORT_TRIPLE = r"\d\d?[-./]\d\d?[-./]\d\d?"
USUAL_SERIALS = (10_000, 60_000)  # 1927 to 2064


def holds_durations(column: RawColumn) -> bool:
    numeric, named = column.looks == Look.NUMBER, _is_named_as_length(column.name)
    if not column.shaped_as(r"[-+−–(]? ?p?t?\d.*(?::|[hdm时時分天]).*").any():
        return False
    clock, spelled = column.matching(durations.CLOCK), column.matching(durations.SURELY_SPELLED)
    both_units = column.matching(r".*\d ?(?:h|hrs?|hours?|小时)").any() and (
        column.matching(r".*\d ?(?:mins?|minutes?|分钟)").any()
    )
    if spelled.any() or both_units or (named and column.matching(r"\d+h\d\d").any()):
        return column.share(~np.isnan(durations.parse_durations(column.texts))) >= NEARLY_ALL
    if clock.any() and name_suggests(column.name, "hours"):  # 7:30 beside a plain 8
        return column.share(clock | numeric) >= MOSTLY
    if column.share(clock) < MOSTLY:
        return False
    unclear = column.matching(durations.TWO_PARTS)
    if not unclear.any() or named or column.matching(r"[-−–(].*|.*-").any():
        return True
    times_of_day = column.matching(r"(?:[01]?\d|2[0-4]):\d\d")
    says_so = column.matching(r"0\d:\d\d").any() or column.name.endswith(("时间", "打卡"))
    return bool(says_so and (times_of_day | ~unclear).all())


def _is_named_as_length(name: str) -> bool:
    return any(name_suggests(name, key) for key in ("hours", "minutes", "length"))


def holds_dates(column: RawColumn) -> bool:
    if (column.looks < Look.NUMBER).all():
        return False
    spelled, named = column.looks == Look.DATE, name_suggests(column.name, "date")
    if spelled.any() or (named and column.matching(r"\d{6}|\d{8}").any()):
        fits = np.any([column.as_dates.fit(order) for order in ORDERS], axis=0)
        spelled = fits & (spelled | named)
    if column.share(spelled) >= NEARLY_ALL:
        return True
    compact = column.matching(rf"{dates.COMPACT}(?: ?[012]\d[0-5]\d[0-5]\d)?")
    if not named and (name_suggests(column.name, "id") or name_suggests(column.name, "maybe_id")):
        return False
    if not named and not spelled.any():
        plausible = compact.sum() >= 3 and not name_suggests(column.name, "amount")
        return bool(plausible and column.share(compact) == 1)
    if not named and column.share(spelled) < 0.3:
        return False
    share = column.share(spelled | compact | serials(column, strict=not spelled.any()))
    return share >= (0.5 if named and spelled.any() else MOSTLY)


def serials(column: RawColumn, strict: bool) -> Mask:
    """Excel's day counts. A number below 10,000 is more likely a year."""
    values = as_floats(pc.if_else(column.matching(SERIAL), column.texts, None))
    low, high = USUAL_SERIALS
    if strict and (column.name.endswith(("时间", "時間")) or name_suggests(column.name, "amount")):
        low = 30_000  # the name may mean a length of time, or "sales to date"
        high = 0 if name_suggests(column.name, "amount") else 50_000
    has_pence = column.matching(r"\d+\.\d\d").any() and not column.matching(r".*\.\d{3,}").any()
    if strict and has_pence and (values * 4 % 1 > 0).any():  # a time of day has more decimals
        high = 0
    return (values >= low) & (values <= high)


def may_be_codes(column: RawColumn, unsure_of_order: bool) -> bool:
    """3-11-18 under a name that says nothing: few programs write a date so."""
    settled = column.wishes.kind or column.wishes.day_first is not None
    if settled or _is_named_as_dates(column.name):
        return False
    if column.share(column.matching(SHORT_TRIPLE) & ~column.matching(".*/.*")) < NEARLY_ALL:
        return False
    years = np.unique(column.as_dates.fields("day")[:, 0])
    scattered = len(years) > min(5, len(column.used) / 2)
    unpadded = column.matching(r"(?:.*\D)?\d\D.*").any()
    return bool((unpadded and scattered) or (unsure_of_order and (unpadded or scattered)))


def _is_named_as_dates(name: str) -> bool:
    return any(name_suggests(name, key) for key in ("date", "birth", "past", "future", "moment"))


def holds_codes_like_dates(column: RawColumn) -> bool:
    if column.share(column.looks == Look.DATE) < 0.5 or name_suggests(column.name, "date"):
        return False
    if column.share(column.matching(SHORT_TRIPLE)) < 0.5:
        return False
    if any(name_suggests(column.name, key) for key in ("label", "id", "maybe_id")):
        return True
    fitting = max(column.share(column.as_dates.fit(order)) for order in ORDERS)
    return fitting < NEARLY_ALL and not _is_named_as_dates(column.name)
