"""When a table's rows are: by a date, by a label such as "March", or by a column for each month."""

from dataclasses import replace

from core.jobs.findings.subject import Subject, is_one_of
from core.jobs.timeline import Stretch, labelled, stretch_in, stretch_of, timeline
from core.language.periods import find_periods
from core.plan.code.script import unused
from core.plan.words import say
from core.plan.words.nouns import common_noun
from schemas.expression import Column, Named
from schemas.message import msg
from schemas.plan import Derive, Unpivot
from schemas.trees import call

NO_YEAR = 1904  # months with no year are not put in order: the year may not start in January
FEWEST_COLUMNS = 4


def dated(rows: Subject, date: str | None = None) -> Subject:
    table, meaning = rows.catalog.tables[rows.table], rows.meaning
    if date := date or meaning.calendar.default:
        return replace(rows, day=Column(date))
    titled = stretch_of(table)
    year = (titled and titled.year) or NO_YEAR
    found = timeline(table, meaning, year, None)
    if found and found.days[0].year > NO_YEAR:
        day = Named(msg("Period"), found.day)
        return replace(rows, day=day, start=(Derive((day,)),))
    return rows


def unpivoted(rows: Subject) -> Subject | None:
    """The figure that has a column for each period, if it is one that adds up."""
    table, meaning = rows.catalog.tables[rows.table], rows.meaning
    titled = stretch_of(table)
    alike: dict[tuple[str, int], dict[str, Stretch]] = {}
    for measure in meaning.measures:
        name, stretch = measure.column, stretch_in(measure.column)
        year = stretch and (stretch.year or (titled and titled.year))
        if stretch and year and measure.adds == "freely" and not measure.unit_column:
            key = _without_period(name, rows), stretch.months
            alike.setdefault(key, {})[name] = stretch._replace(year=year)
    (name, _), columns = max(alike.items(), key=lambda each: len(each[1]), default=(("", 0), {}))
    firsts = [stretch[:2] for stretch in columns.values()]
    if len(columns) < FEWEST_COLUMNS or firsts not in (sorted(firsts), sorted(firsts)[::-1]):
        return None
    taken = [column.name for column in table.info.columns]
    heading, cell = (
        unused(say(e, rows.language), taken) for e in (msg("Period"), name or msg("Value"))
    )
    days = {is_one_of(heading, label): stretch.days(0) for label, stretch in columns.items()}
    return replace(
        rows,
        name=common_noun(name) if name else msg("the total"),
        amount=Column(cell),
        day=labelled(days).day,
        start=(Unpivot(tuple(columns), heading, cell),),
        side=call("not", call("empty", Column(cell))),  # the months to come are no fall
    )


def _without_period(heading: str, rows: Subject) -> str:
    spans = [period.span for period in find_periods(heading, rows.runner.today)]
    start, end = spans[0] if spans else (0, len(heading))
    return (heading[:start] + heading[end:]).strip(" /_-·:：")
