"""What changes the reading of an answer: void rows in it, and periods covered only in part."""

from collections.abc import Iterator

from core.plan.cells import StoredColumn
from core.plan.checks.extras import TOTAL, VOID
from core.plan.coverage import Cut, cut_short
from core.plan.outcome import Part
from core.plan.words.citing import cell_words
from core.plan.words.nouns import in_plural
from core.plan.words.periods import MONTHS, period_name, period_of
from core.plan.words.phrases import Phrase, clauses, either, listed
from core.plan.words.telling.figures import adds_up
from core.plan.words.telling.story import Story
from schemas.expression import Call, Column, Corrected, During, Expression
from schemas.kinds import Cell
from schemas.meaning import Status
from schemas.message import msg
from schemas.trees import conjuncts, figures_in, unnamed


def caveats(story: Story, has_total: bool) -> Iterator[Phrase | None]:
    yield clauses(_in_part(story)) or None
    yield _void(story, has_total)
    for status in story.outcome.checked.left_out:
        if status.void:
            yield msg("{rows} are left out", rows=_marked(story, status))


def part_periods(story: Story, part: Part) -> dict[Cell, Cut]:
    """By their label. An average or a closing balance is no lower for having fewer days."""
    found: dict[Cell, Cut] = {}
    for key in story.keys(part) if _grows_with_time(story) else ():
        field = part.fields[key]
        call = unnamed(field.expression)
        is_calendar = isinstance(call, Call) and field.grain and not call.arguments[1:]
        if not (
            isinstance(call, Call) and is_calendar and (column := _dates(story, call.arguments[0]))
        ):
            continue
        kept = (t for t in map(unnamed, story.tests) if isinstance(t, During))
        within = next((t.period for t in kept if t.of == call.arguments[0]), None)
        cells = sorted({str(row[key]) for row in part.rows if row[key] is not None})
        for cell in dict.fromkeys([*cells[:1], *cells[-1:]]):
            period = period_of(cell, field.grain)
            if period and (cut := cut_short(period, column, within)):
                found[cell] = cut
    return found


def _in_part(story: Story) -> Iterator[Phrase]:
    shown = story.shown
    cuts: dict[str, Cut] = {}
    for cell, cut in part_periods(story, shown).items():
        key = next(n for n in story.keys(shown) if shown.fields[n].grain)
        cuts[cell_words(cell, shown.fields[key], story.language)] = cut
    said = [_covered(period, cut) for period, cut in cuts.items()]
    own = [
        t for figure in _figures(story) for t in conjuncts(getattr(unnamed(figure), "where", None))
    ]
    tests = [] if cuts else [*story.tests, *own]
    for test in dict.fromkeys(map(unnamed, tests)) if _grows_with_time(story) else ():
        column = _dates(story, test.of) if isinstance(test, During) else None
        if isinstance(test, During) and column and (found := cut_short(test.period, column)):
            said.append(_covered(period_name(test.period), found))
    yield from said


def _covered(period: Phrase, cut: Cut) -> Phrase:
    day = msg("{day} {month}", day=cut.day.day, month=MONTHS[cut.day.month - 1])
    ends = msg("{period} is incomplete: it runs only to {day}", period=period, day=day)
    return (
        ends
        if cut.is_end
        else msg("{period} is incomplete: it starts only on {day}", period=period, day=day)
    )


def _figures(story: Story) -> list[Expression]:
    figures = story.grouping.figures if story.grouping else ()
    return [figure for each in figures for figure in figures_in(each)]


def _grows_with_time(story: Story) -> bool:
    is_ratio = (
        getattr(unnamed(f.expression), "function", "") in ("over", "share")
        for f in story.result.fields[story.result.cells.labels :]
    )
    totals = (adds_up(f) or getattr(f, "how", "") == "once" for f in _figures(story))
    return any(totals) and not all(is_ratio)


def _dates(story: Story, expression: Expression) -> StoredColumn | None:
    """Rows arrive as time passes by a date of booking, and not by a due date or a birthday."""
    column, naming = unnamed(expression), story.naming
    if not isinstance(column, Column) or not naming.is_date(column):
        return None
    role = next((each.role for each in naming.meaning.dates if each.column == column.name), "other")
    table = story.outcome.catalog.tables[naming.table]
    return StoredColumn(table, column.name) if role in ("booked", "paid", "other") else None


def _void(story: Story, has_total: bool) -> Phrase | None:
    status, void = story.outcome.checked.void, story.outcome.parts.get(VOID)
    if not (status and void):
        return None
    column = len(void.fields) - 2
    figure = void.fields[column].expression
    rows = [n for n, row in enumerate(void.rows) if row[column]]
    if not rows or (isinstance(figure, Corrected) and figure.how in ("latest", "ratio")):
        return None
    value = listed(story.cite(void, row, column) for row in rows)
    marked, result = _marked(story, status), story.result
    is_alone = not story.keys(result) and len(result.fields) == result.cells.labels + 1
    if is_alone and adds_up(result.fields[-1].expression) and not story.after:
        return msg("that includes {value} from {rows}", value=value, rows=marked)
    whole = story.outcome.parts.get(TOTAL)
    if has_total and whole and whole.column(figure) is not None:
        return msg("the total includes {value} from {rows}", value=value, rows=marked)
    return msg("{rows} are included", rows=marked)


def _marked(story: Story, status: Status) -> Phrase:
    rows = in_plural(story.row, story.language)
    return msg("{rows} marked {values}", rows=rows, values=either(map(str, status.void)))
