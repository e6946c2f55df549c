"""Counts in bands: "staff by age: under 30, 30-39, 40 and over"."""

from core.analyst.jobs.ranges import take_ranges
from core.analyst.jobs.taking import GROUPING, stored, take_day, take_labels, take_where
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader, UnreadableError
from core.jobs.bands import BANDS, Bands
from core.jobs.people.roll import Roll
from schemas.plan import Plan


def recognise(reader: Reader) -> Plan | None:
    if not reader.has("bands", "edge", "minus", "to", "less", "orless"):
        return None
    words = [
        each
        for each in reader.all("bands")
        if (
            reader.is_beside(each, -1, "figure", "number", "all", past=("unit",))
            and not reader.is_beside(each, -1, "all")
        )
        or (len(each.text) > 1 and reader.is_beside(each, 1, "figure", "number"))
    ]
    named = reader.all("figure")
    ranges = take_ranges(reader, 2 if words else 3)
    reader.line += named[:1] * (not reader.has("figure"))  # only the 岁 of 35岁以下 names it
    if not (ranges or words) or not reader.has("figure"):
        return None
    reader.take_all("bands")
    figures = reader.all("figure")
    banded = [each for each in figures if not reader.is_beside(each, -1, "mean", "sum")] or figures
    figure = next((each for each in banded if reader.is_beside(each, -1, "by")), banded[0])
    of = _column(reader, figure)
    reader.drop(
        *(
            each
            for each in figures
            if each.field is figure.field and (each is figure or each in banded)
        )
    )
    is_years = reader.view.table.info.column(of).is_date
    if ranges and is_years and any(unit in ranges.unit for unit in ("month", "个月", "day", "天")):
        return None
    width = None if ranges else reader.take("number")
    staff = Roll.of(reader.setting.catalog, reader.view.name)
    is_current = bool(staff and reader.take_all("current"))
    day = take_day(reader) if is_years or staff else None
    if staff and staff.left and not is_current and not reader.has("test"):
        is_current = reader.either()
    more = _more_figures(reader)
    reader.drop(
        *(
            m
            for m in reader.all("label")
            if m.name in ("person", "employee") and not reader.is_beside(m, -1, "by", "each")
        )
    )
    labels = [each for each in reader.all("label") if each.field and each.field.is_a("entities")]
    counted = next((each for each in labels if not reader.is_beside(each, -1, *GROUPING)), None)
    is_totalled = (
        counted
        and counted.field
        and not reader.view.names_rows(counted.field)
        and not is_years
        and not staff
    )
    reader.drop(
        counted, *reader.all("count", "share", "staff", "unit", "grain", "counter", *GROUPING)
    )
    asked = Bands(
        table=reader.view.name,
        of=of,
        edges=ranges.edges if ranges else (),
        width=width.number.value if width and width.number else None,
        upper_included=reader.choose((False, True), sure=1)
        if ranges and ranges.upper_included is None
        else bool(ranges and ranges.upper_included),
        as_of=day,
        employed=is_current,
        per=stored(counted) if is_totalled else None,
        by=take_labels(reader),
        where=take_where(reader, is_timed=False),
        **more,
    )
    return BANDS.plan(asked)


def _column(reader: Reader, figure: Mention) -> str:
    """Age and tenure come from a date."""
    meaning, field = reader.view.meaning, figure.field
    staff = Roll.of(reader.setting.catalog, reader.view.name)
    if name := stored(figure):
        return name
    if field and field.holds("age") and (born := meaning.date("birth")):
        return born
    if field and field.holds("tenure") and staff:
        return staff.hired
    raise UnreadableError


def _more_figures(reader: Reader) -> dict[str, str]:
    found = {}
    for figure in (
        each
        for each in reader.all("figure")
        if not reader.is_beside(each, 1, "more", "less", "number")
    ):
        kind = "averaged" if reader.is_beside(figure, -1, "mean") else "summed"
        if kind not in found and (name := stored(figure)):
            found[kind] = name
            reader.drop(figure, reader.first("mean") if kind == "averaged" else None)
    return found
