"""One row of figures: a total, an average, a count, a yes or no."""

from core.plan.outcome import Part
from core.plan.shape import Field
from core.plan.words.calculations import range_of, share_of_whole
from core.plan.words.nouns import in_plural
from core.plan.words.phrases import Phrase, clauses, listed
from core.plan.words.sides import Sides
from core.plan.words.telling.figures import number
from core.plan.words.telling.regrouped import (
    figure_name,
    kept_groups,
    narrowed_groups,
    what_is_counted,
)
from core.plan.words.telling.scope import is_named, scoped
from core.plan.words.telling.story import MOST_NAMED, Story, Told
from schemas.expression import Call, Expression, Figure, Value
from schemas.message import msg
from schemas.trees import conjuncts, identity, unnamed


def single(story: Story) -> Told | None:
    result = story.result
    if not story.grouping or story.keys(result) or not 0 < result.total_rows <= 2 * MOST_NAMED:
        return None
    if result.total_rows > 1 and not story.units(result):
        return None
    columns = range(result.cells.labels, len(result.fields))
    if not columns:
        return None
    if len(columns) == 1:
        return Told(
            [_one(story, columns[0]), _among(story) if result.fields[-1].is_number else None],
            narrowed_groups(story),
        )
    said = [
        _statement(
            figure_name(story, result.fields[n].expression),
            result.fields[n],
            _value(story, result, n),
        )
        for n in columns
    ]
    found = msg("{most} and {final}", most=clauses(said[:-1]), final=said[-1])
    rows = story.scoped(in_plural(story.row, story.language), is_things=True)
    return Told([msg("for {rows}, {found}", rows=rows, found=found) if story.tests else found])


def _one(story: Story, column: int) -> Phrase:
    result, field = story.result, story.result.fields[column]
    if field.kind == "boolean":
        return _yes_or_no(story, field.expression, bool(result.value(0, column)))
    return _share(story, field.expression, _value(story, result, column)) or _said(
        story, result, column
    )


def _said(story: Story, part: Part, column: int) -> Phrase:
    figure = part.fields[column].expression
    if (
        isinstance(figure, Figure)
        and part.total_rows == 1
        and (noun := what_is_counted(story, figure))
    ):
        count, tests = int(number(part, 0, column)), conjuncts(figure.where)
        cited = story.outcome.cite(part, 0, column, f"{count:,}")
        return story.there_are(count, cited, noun, *tests, *kept_groups(story))
    return _statement(
        story.scoped(figure_name(story, figure)), part.fields[column], _value(story, part, column)
    )


def _statement(what: Phrase, field: Field, value: Phrase) -> Phrase:
    if not value:
        return msg("no row matched for {side}", side=what)
    figure = unnamed(field.expression)
    if (
        field.percent
        or getattr(figure, "statistic", "sum") != "sum"
        or getattr(figure, "function", "") == "over"
        or range_of(figure)
        or not field.is_number
    ):
        return msg("the {figure} is {value}", figure=what, value=value)
    return msg("{figure} came to {value}", figure=what, value=value)


def _value(story: Story, result: Part, column: int) -> Phrase:
    """A figure that was asked for keeps its digits. There is one for each currency."""
    rows = [n for n in range(result.total_rows) if result.value(n, column) is not None]
    return listed(story.cite(result, row, column, exact=True) for row in rows)


def _share(story: Story, expression: Expression, value: Phrase) -> Phrase | None:
    call = unnamed(expression)
    if isinstance(call, Figure) and call.statistic == "sum" and call.of:
        call = unnamed(call.of)  # the shares of some groups, added up
    if not (isinstance(call, Call) and call.function == "share"):
        return None
    part, whole = call.arguments
    if (overall := share_of_whole(call)) and not overall.by and (groups := narrowed_groups(story)):
        of = story.scoped(story.measure(part))
        return msg("{value} of {whole} comes from {part}", value=value, whole=of, part=groups)
    return None if narrowed_groups(story) else part_of(story, part, whole, value)


def part_of(story: Story, part: Expression, whole: Expression, value: Phrase) -> Phrase | None:
    sides, some = Sides([part, whole], story.naming), identity(part)
    if not (sides.is_part_of(part, whole) and isinstance(some, Figure)):
        return None
    tests, noun = conjuncts(sides.own_test(some)), story.counted(identity(whole))
    things = in_plural(noun or story.row, story.language)
    of = (
        story.scoped(things, *sides.shared, is_things=True)
        if noun
        else story.scoped(story.measure(whole))
    )
    if not noun and all(is_named(story.naming, t) for t in tests):
        return msg(
            "{part} accounts for {value} of {whole}",
            part=sides.heading(part),
            value=value,
            whole=of,
        )
    those = scoped(story.naming, things, tests, is_things=True)
    return msg("{part} make up {value} of all {whole}", part=those, value=value, whole=of)


def _yes_or_no(story: Story, test: Expression, holds: bool) -> Phrase:
    verdict, shown = msg("Yes") if holds else msg("No"), story.shown
    is_shown = shown is not story.result and shown.total_rows == 1 and not story.keys(shown)
    match identity(test):
        case Call(">", (Figure() as count, Value(0))) if not is_shown and (
            noun := what_is_counted(story, count)
        ):
            things = in_plural(noun, story.language)
            what = story.scoped(
                things, *conjuncts(count.where), *kept_groups(story), is_things=True
            )
            some = (
                msg("there are some {what}", what=what)
                if holds
                else msg("there are no {what}", what=what)
            )
            return msg("{verdict}: {found}", verdict=verdict, found=some)
    figures = story.figures(shown) if shown.total_rows == 1 and not story.keys(shown) else []
    found = clauses(_said(story, shown, n) for n in figures)
    said = story.naming.condition(test if holds else Call("not", (unnamed(test),)))
    return msg("{verdict}: {found}", verdict=verdict, found=found or said)


def _among(story: Story) -> Phrase | None:
    """The few groups behind a count or a combined figure."""
    shown, narrowed = story.shown, narrowed_groups(story)
    if not (narrowed and story.keys(shown) and 0 < shown.total_rows <= MOST_NAMED):
        return None
    column = next(iter(story.figures(shown)), None)
    names = story.named(shown, range(shown.total_rows), column)
    one = msg("that is {names}", names=names)
    return one if shown.total_rows == 1 else msg("they are {names}", names=names)
