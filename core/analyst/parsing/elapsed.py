"""Lengths of time that no column holds: between two dates, or since someone joined."""

from core.analyst.mentions.mention import Mention, column
from core.analyst.parsing.reader import Reader
from core.analyst.tables.derived import worked_out
from schemas.expression import Named
from schemas.message import msg
from schemas.trees import call

TIMES = ("day", "hour", "minute", "week")


def read_elapsed(reader: Reader) -> None:
    """ "Days from order to delivery", "how long to close"."""
    view, dates = reader.view, list({each.field: each for each in reader.all("date")}.values())
    if same := reader.first("same_day"):
        _read_same_day(reader, same)
        return
    unit = next((each for each in reader.all("unit") if each.name in TIMES), None)
    word = reader.first("elapsed") or unit
    if any(each.field and each.field.unit in TIMES for each in reader.all("figure")):
        reader.take_all("elapsed")  # "how long, in minutes"
        return
    if word is None or (reader.is_beside(word, -1, "which") and word is unit):
        return
    ends = [each.field for each in dates if each.field][:2]
    start = view.field(view.meaning.date("start")) or view.field(view.meaning.calendar.default)
    if len(ends) < 2 and start:
        others = [
            f for f in view.having("date") if f is not start and not f.holds("birth", "deadline")
        ]
        later = [field for field in ends if field is not start]
        if not later and (word is unit or not others):
            return
        reader.assumed += not later
        ends = [start, later[0] if later else reader.choose(others)]
    if len(ends) < 2:
        return
    if ends[0].ends and ends[1].ends and str(ends[0].ends[0]) > str(ends[1].ends[0]):
        ends.reverse()
    label = msg("Time from {first} to {last}", first=ends[0].name, last=ends[1].name)
    days = Named(label, call("days", ends[0].expression, ends[1].expression))
    figure = column(worked_out(view.table, days, "elapsed", "never", unit="day")).but(
        text=word.text, span=word.span
    )
    if word is unit:
        reader.put(
            word, *([word, figure] if reader.is_beside(word, -1, "number") else [figure, word])
        )
    else:
        reader.put(word, figure)
    reader.drop(
        *dates,
        *reader.all("elapsed"),
        *[
            b
            for b in reader.all("between", "after", "before")
            if reader.is_beside(b, 1, "date") or reader.is_beside(b, -1, "date")
        ],
    )


def _read_same_day(reader: Reader, word: Mention) -> None:
    named = list(dict.fromkeys(each.field for each in reader.all("date") if each.field))
    usual = reader.view.field(reader.view.meaning.calendar.default)
    ends = list(dict.fromkeys(filter(None, [*named, usual])))
    if named and len(ends) == 2:
        test = call("=", *(call("day", field.expression) for field in ends))
        reader.put(word, word.but(kind="test", of=test))
        reader.drop(*reader.all("date", "refer"))


def read_service(reader: Reader) -> None:
    """入职满10年 is a length of service."""
    hired = next(
        (each for each in reader.all("date") if each.field and each.field.holds("hired")), None
    )
    tenure = next((field for field in reader.view.derived if field.holds("tenure")), None)
    years = [each for each in reader.all("unit") if each.name == "year"]
    if hired and tenure and years:
        reader.put(hired, column(tenure).but(text=hired.text, span=hired.span))
