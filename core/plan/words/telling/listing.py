"""Lists: of the groups that pass a test, of rows, of a cell that was looked up. Any result fits."""

from core.plan.outcome import Part
from core.plan.words.nouns import in_plural
from core.plan.words.phrases import Phrase, clauses, listed
from core.plan.words.restating import plan_words
from core.plan.words.telling.main_figure import main_figure
from core.plan.words.telling.story import MOST_NAMED, Story, Told
from schemas.expression import Column, Expression
from schemas.message import counted, msg
from schemas.plan import Aggregate, Derive, Filter, Match, Sort, Take
from schemas.trees import conjuncts

MOST_LISTED = 10
MOST_QUOTED = 4  # columns of one row


def overview(story: Story) -> Told | None:
    """Of a table about the data: its profile, its findings, the files."""
    subject, shown, outcome = story.outcome.asked.subject, story.shown, story.outcome
    if subject == "data":
        return None
    count, n = shown.total_rows, outcome.cite_count(shown)
    if subject == "findings":
        some = counted(
            "the review has {n} open finding", "the review has {n} open findings", count, n=n
        )
        return Told([some if count else msg("the review has no open findings")])
    names = _first_few([str(row[0]) for row in shown.rows], 2 * MOST_LISTED)
    if subject == "files":
        return Told(
            [
                counted(
                    "there is {n} file: {names}",
                    "there are {n} files: {names}",
                    count,
                    n=n,
                    names=names,
                )
            ]
        )
    rows = shown.column(Column("rows"))
    if rows is None or not count:
        return None
    size = outcome.cite(shown, 0, rows)
    return Told(
        [msg("this table has {size} rows and {n} columns: {names}", size=size, n=n, names=names)]
    )


def groups(story: Story) -> Told | None:
    part, keys = story.result, story.keys(story.result)
    if not keys or any(isinstance(step, Take | Aggregate) for step in story.after):
        return None
    tests = [t for step in story.after if isinstance(step, Filter) for t in conjuncts(step.test)]
    noun = story.naming.thing(part.fields[keys[0]].expression) if not keys[1:] else msg("group")
    column, rows = main_figure(story, part), list(range(len(part.rows)))
    cells = [] if column is None else [part.value(row, column) for row in rows]
    is_filled = None not in cells and any(cells)
    has_empty = any(part.value(row, keys[0]) is None for row in rows)
    if story.units(part) or (has_empty and not keys[1:]):  # the rows are not so many customers
        named = _first_few([story.label(part, row) for row in rows], MOST_LISTED)
        what = story.scoped(story.naming.things(part.fields[keys[0]].expression), *tests)
        return Told([msg("the {ranked}: {names}", ranked=what, names=named)])
    there = story.there_are(part.total_rows, story.outcome.cite_count(part), noun, *tests)
    title = story.scoped(in_plural(noun, story.language), *tests, is_things=True) if tests else None
    if not rows:
        return Told([there])
    if len(rows) == 1 and column is None and not keys[1:] and not tests:
        what = story.scoped(story.naming.name(part.fields[keys[0]].expression))
        return Told(
            [msg("the {figure} is {value}", figure=what, value=story.cite(part, 0, keys[0]))]
        )
    if len(rows) <= (MOST_LISTED if column is None else MOST_NAMED):
        if column is not None and is_filled and not any(isinstance(s, Sort) for s in story.after):
            rows = (
                story.ranked(part, column)
                if part.fields[keys[0]].is_text and not has_empty
                else rows
            )
        names = story.named(part, rows, column if is_filled else None)
        return Told([msg("{verdict}: {found}", verdict=there, found=names)], title)
    if column is None or not (ranked := story.ranked(part, column)):
        return Told(
            [msg("{said}, including {names}", said=there, names=story.named(part, rows[:3], None))]
        )
    x = story.measure(part.fields[column].expression)
    names = story.named(part, ranked[:3], column)
    return Told([there, msg("by {x}, the first are {names}", x=x, names=names)], title)


def rows(story: Story) -> Told | None:
    part = story.result
    if story.grouping or any(isinstance(step, Match) for step in story.before):
        return None
    is_taken = any(isinstance(step, Take) for step in story.before)
    if part.total_rows == 1 and len(part.fields) <= MOST_QUOTED and not is_taken:
        return Told([_looked_up(story, part)])
    if is_taken:
        return None
    noun = story.row
    if (
        len(part.fields) == 1
        and part.fields[0].is_text
        and len({*map(tuple, part.rows)} - {(None,)}) == part.total_rows
    ):
        noun = story.naming.row or story.naming.thing(part.fields[0].expression)
    there = story.there_are(part.total_rows, story.outcome.cite_count(part), noun)
    if len(part.fields) == 1 and 0 < part.total_rows <= MOST_LISTED:
        cells = listed(story.cite(part, row, 0, exact=True) for row in range(part.total_rows))
        return Told([msg("{verdict}: {found}", verdict=there, found=cells)])
    added: list[Expression] = [c for s in story.before if isinstance(s, Derive) for c in s.columns]
    names = story.naming.names(tuple(each for each in added if part.column(each) is not None))
    return Told(
        [there, msg("the table gives the {columns} for each", columns=names) if names else None]
    )


def anything(story: Story) -> Told:
    """What was worked out, in full, and its cells if they are few."""
    part, plan = story.result, story.outcome.checked.plan
    what, count = plan_words(plan, story.naming), part.total_rows
    if not count:
        return Told([msg("no row matched for {side}", side=what)])
    if count * len(part.fields) > MOST_LISTED:
        n = story.outcome.cite_count(part)
        found: Phrase = counted("{n} row, in the table", "{n} rows, in the table", count, n=n)
    else:
        columns = range(len(part.fields))
        cells = ([story.cite(part, row, n, exact=True) for n in columns] for row in range(count))
        found = listed(" / ".join(row) for row in cells)
    return Told([msg("{verdict}: {found}", verdict=what, found=found)])


def _looked_up(story: Story, part: Part) -> Phrase:
    names = [story.naming.name(field.expression) for field in part.fields]
    values = [story.cite(part, 0, n, exact=True) for n in range(len(names))]
    if len(names) == 1:
        return msg("the {figure} is {value}", figure=story.scoped(names[0]), value=values[0])
    pairs = zip(names, values, strict=True)
    *most, final = (
        msg("the {figure} is {value}", figure=name, value=value) for name, value in pairs
    )
    found = msg("{most} and {final}", most=clauses(most), final=final)
    return msg("for the {row}, {found}", row=story.scoped(story.row), found=found)


def _first_few(names: list[str], most: int) -> Phrase:
    names = list(dict.fromkeys(names))
    return listed([*names[:most], msg("others")] if names[most:] else names)
