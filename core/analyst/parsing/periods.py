"""Where a table keeps its time: which date, label or heading a period goes by."""

from functools import lru_cache
from typing import cast

import pyarrow.compute as pc

from core.analyst.mentions.mention import UnreadableError
from core.analyst.parsing.reader import Reader
from core.analyst.tables.fields import Field
from core.meaning.vocabulary import senses_of
from schemas.expression import Expression, Function, Value
from schemas.kinds import Cell
from schemas.meaning import Calendar
from schemas.message import msg
from schemas.trees import call, parts

ENDED = {
    "won",
    "lost",
    "closed",
    "resolved",
    "completed",
    "delivered",
    "settled",
    "returned",
    "resigned",
}


def time_field(reader: Reader, grain: str = "") -> Field | None:
    """What a period goes by where no date is named. A guessed default has its rivals."""
    view = reader.view
    figures = [each.of for each in reader.all("figure")]
    series = [s for s in view.series if s.cell.expression in figures] or view.series * (
        not figures or not view.having("date")
    )
    if series or any(
        view.series_of(each.field.expression) for each in reader.all("test") if each.field
    ):
        return (series or view.series)[0].heading
    timelines = sorted(view.timelines, key=lambda f: (grain_of(f) != grain, grain_of(f) == "year"))
    default = view.field(view.meaning.calendar.default)
    is_aside = default and (
        default.holds("hired") or _role(reader, default) in ("paid", "other", "end", "due")
    )
    if timelines and (not default or (is_aside and grain_of(timelines[0]) != "year")):
        return timelines[0]
    if default is None:
        theirs = [
            f
            for f in view.looked_up
            if f.role == "date"
            and f.name == reader.setting.catalog.meaning(f.table.name).calendar.default
        ]
        dates = [*(f for f in theirs if not f.holds("hired")), *view.having("date")]
        return reader.choose(dates, sure=len(dates) - len(view.having("date"))) if dates else None
    reader.doubt += 0.5 * bool(default.holds("hired") and figures)  # no salary is "in March"
    others = [
        field for field in view.having("date") if field is not default and not field.holds("birth")
    ]
    if view.meaning.calendar.basis != "guessed" or not others:
        return default
    rivals = [field for field in others if _is_rival(reader, field, default)]
    reader.assumed += 1
    chosen = reader.choose(
        [default, *rivals, *(f for f in others if f not in rivals)], 1 + len(rivals)
    )
    if not _has_ended(reader):
        reader.corrections.append(Calendar(default=chosen.name, basis="confirmed"))
    return chosen


def _role(reader: Reader, field: Field) -> str:
    return next(
        (each.role for each in reader.view.meaning.dates if each.column == field.name), "other"
    )


def _is_rival(reader: Reader, field: Field, default: Field) -> bool:
    role, usual = _role(reader, field), _role(reader, default)
    if (role == "end" and _has_ended(reader)) or _is_named_for(reader, field, default):
        return True
    if _is_named_for(reader, default, field):
        return False
    if usual == "start" and role == "end" and not field.has_gaps and reader.has("verb"):
        return True  # permits "ran out"
    return (
        role in ("booked", "paid")
        or (role in ("start", "other") and not field.has_gaps and usual == "booked")
        or usual in ("other", "end", "due", "paid")
    )


def _is_named_for(reader: Reader, field: Field, other: Field) -> bool:
    """ "Invoices in March" go by the Invoice date."""
    said = (each.text.lower()[:4] for each in reader.all("rows", "figure"))
    return any(word in field.name.lower() and word not in other.name.lower() for word in said)


def _has_ended(reader: Reader) -> bool:
    cells = (cell.value for test in reader.all("test") for cell in parts(test.of, Value))
    return any(
        ENDED & senses_of(word) for cell in cells for word in (str(cell), *str(cell).split())
    )


def grain_of(timeline: Field) -> str:
    return next((period.grain for period in timeline.periods.values()), "")


def time_key(reader: Reader, grain: str, field: Field | None = None) -> Expression:
    """A grain of "" is the one that suits the dates."""
    named = [
        f for f in reader.view.having("label") if f.holds(grain) and (f.periods or f.distinct < 60)
    ]
    if (
        not field
        and named
        and not (grain == "year" and reader.view.having("date") and len(named[0].header.words) > 2)
    ):
        return named[0].expression
    field = field or time_field(reader, grain)
    if field is None:
        reader.lacking = msg("This table has no dates to go by.")
        raise UnreadableError
    if field.role == "date":
        months = len(months_in(field))
        natural = "day" if months < 3 else "month" if months <= 60 else "year"
        return call(cast("Function", grain or natural), field.expression)
    if grain in ("", grain_of(field)) or field.holds(grain):
        return field.expression
    size = {"quarter": 3, "year": 12}.get(grain)
    if size is None or grain_of(field) not in ("month", "quarter"):
        raise UnreadableError
    cells: dict[str, list[Cell]] = {}
    for cell, period in field.periods.items():
        quarter = f"Q{(period.first.month + 2) // 3}" * (size == 3)
        cells.setdefault(f"{period.year or ''} {quarter}".strip(), []).append(cell)
    branches: list[Expression | str] = []
    for name, held in cells.items():
        branches += [call("in", field.expression, *held), name]
    return call("if", *branches, None)


@lru_cache(maxsize=256)
def months_in(field: Field) -> list[tuple[int, int]]:
    """Each year and month that a date column has rows in, in order."""
    days = pc.unique(field.cells).drop_null()
    codes = pc.unique(pc.add(pc.multiply(pc.year(days), 100), pc.month(days)))
    return [divmod(code, 100) for code in sorted(codes.to_pylist())]
