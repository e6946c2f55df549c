""" "Current", "closing" and "as of": how things stand on one day."""

from dataclasses import replace
from datetime import date

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.periods import months_in
from core.analyst.parsing.reader import Reader
from core.analyst.tables.derived import TODAY
from core.language.periods import PeriodMention
from core.meaning.vocabulary import senses_of
from schemas.expression import Call, Column, Expression
from schemas.message import msg
from schemas.trees import all_of, call, parts


def read_as_of(reader: Reader) -> None:
    """A day on which ages, staff and balances are taken. For anything else it is the last day."""
    for period in reader.all("period"):
        said, word = period.period, reader.beside(period, -1)
        is_led = word is not None and word.kind == "as_of"
        is_held = any(
            f.field and f.field.measure and f.field.measure.adds == "latest"
            for f in reader.all("figure")
        )
        is_a_day = (
            said is not None
            and said.grain == "day"
            and reader.has("current")
            and not reader.has("date")
        )
        if said and (is_led or said.grain == "day") and (test := _in_force(reader, said, is_led)):
            reader.put(period, period.but(kind="test", of=test, name="current"))
            reader.drop(word if is_led else None, *reader.all("current"))
            continue
        if said is None or not (is_led or is_a_day or said.side == "until"):
            continue
        reader.drop(word if is_led else None)
        counts_from_today = reader.has("current") or any(
            TODAY in parts(each.of, Call) for each in reader.all("figure")
        )
        if (
            counts_from_today
            and said.end
            and (reader.view.meaning.about("hired") or not reader.has("current"))
        ):
            reader.as_of = said.end
            reader.drop(period)
        elif is_led:
            is_running = any(
                f.field and f.field.measure and f.field.measure.running
                for f in reader.all("figure")
            )
            reader.doubt += 0.5 * (not is_held)
            reader.is_settled = True
            reader.put(
                period,
                period.but(
                    period=replace(said, side="until") if is_running or not is_held else said
                ),
            )


def _in_force(reader: Reader, said: PeriodMention, is_sure: bool) -> Expression | None:
    """ "How many on 15 June" may ask what had begun and not ended, and not what began that day."""
    view = reader.view
    start = view.field(view.meaning.date("start"))
    end = view.field(view.meaning.date("end"))
    dates = reader.all("date")
    is_of_rows = all(each.field is start for each in dates) and not reader.has("figure")
    is_of_staff = reader.has("current") and view.meaning.about("hired")
    if (
        not (start and start.filled and end and is_of_rows)
        or is_of_staff
        or said.side not in ("in", "until")
    ):
        return None
    ways = (
        (False, True) if dates else (True,) if is_sure or reader.has("current") else (True, False)
    )
    if not reader.choose(ways, sure=1 if dates else None):
        return None
    reader.drop(*dates)
    day = said.dates(months_in(start)[-1][0])[1]
    return all_of(call("<=", start.expression, day), call("not", call("<", end.expression, day)))


def read_current(reader: Reader) -> None:
    """ "Current staff" leaves out those who have left, and a "current balance" is the last one."""
    view = reader.view
    held = [
        f
        for f in reader.all("figure")
        if f.field and f.field.measure and f.field.measure.adds == "latest"
    ]
    held += [
        f
        for f in reader.all("figure")
        if f.field
        and (
            f.field.holds("stock", "balance")
            or (f.name == "amount" and not f.field.stored and view.holding("stock"))
        )
    ]
    words = reader.all("current", "closing", "as_of", "latest", "last")
    if held and (
        closing := [w for w in words if w.kind != "latest" or reader.is_beside(w, 1, "figure")]
    ):
        reader.is_settled = True
        reader.drop(*closing)
    for word in reader.all("current"):
        test = _staying(reader)
        says_a_status = any(
            each.field and each.field.holds("status") for each in reader.all("test")
        )
        if test and not says_a_status:
            reader.put(word, word.but(kind="test", of=test, name="current"))
        elif (
            word.text not in ("now", "right now", "现在", "目前", "currently")
            and not says_a_status
            and _may_have_ended(reader, word)
        ):
            reader.lacking = msg("This table has nothing for “{period}”.", period=word.text)
            reader.ignore(word)
        elif word.text != "today" and word.text != "active":
            reader.drop(word)


def _may_have_ended(reader: Reader, word: Mention) -> bool:
    """Whether some rows may not be current, though which is not plain."""
    view = reader.view
    has_flags = any(field.yes for field in view.having("label")) and word.text in (
        "active",
        "在职",
        "在岗",
        "在册",
    )
    return not reader.is_beside(word, 1, "figure") and (
        has_flags or bool(view.meaning.statuses) or any(f.has_gaps for f in view.having("date"))
    )


def _staying(reader: Reader) -> Expression | None:
    view, day = reader.view, reader.as_of
    hired = next((f for f in view.having("date") if f.holds("hired")), None)
    left = next((f for f in view.having("date") if f.holds("departed")), None)
    left = left or (view.field(view.meaning.date("end")) if hired else None)
    if hired and left:
        if day is None and (
            not left.ends or str(left.ends[1])[:10] <= reader.setting.today.isoformat()
        ):
            return call("empty", left.expression)
        when: date | Call = day or TODAY
        return all_of(
            call("<=", hired.expression, when), call("not", call("<=", left.expression, when))
        )
    for field in view.having("label") if day is None else ():
        if field.distinct < 12 and (
            gone := [v for v in field.values if "resigned" in senses_of(str(v))]
        ):
            return call("not", call("in", Column(field.name), *gone))
    return (
        call("<=", hired.expression, day)
        if hired and day and not view.meaning.statuses and not view.having("date")[2:]
        else None
    )
