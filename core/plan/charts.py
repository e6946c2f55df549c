"""The chart that a Plan's shape calls for, with its finding as the title."""

from itertools import takewhile

from core.plan.chart_forms import of_a_window, of_pair, of_two_sides, one_way, two_way
from core.plan.outcome import Outcome
from core.plan.words.sentence import chart_titles
from core.plan.words.telling.caveats import part_periods
from core.plan.words.telling.figures import adds_up
from core.plan.words.telling.main_figure import main_figure
from core.plan.words.telling.pairs import direction, less_is_better, pair_in
from core.plan.words.telling.places import naming_columns
from core.plan.words.telling.standing import rank_asked
from core.plan.words.telling.story import Story
from core.present.charts import choose_chart
from schemas.answer import ResultTable
from schemas.plan import Filter, Show, Sort, Take
from schemas.program import ChartSpec


def plan_chart(outcome: Outcome, table: ResultTable) -> ChartSpec | None:
    """`table` is the one that is shown."""
    story, asked = Story(outcome), outcome.asked.chart
    if outcome.asked.subject != "data" or (
        not asked and (_has_several_units(story) or rank_asked(story))
    ):
        return None
    spec = _of_groups(story, table) if story.grouping else _of_rows(story)
    if asked and (not spec or asked in ("scatter", "histogram")):
        return choose_chart(table, ChartSpec(kind=asked))
    if spec is None or not (asked or _differs(story, spec)):
        return None
    if asked and asked != spec.kind:
        spec.kind, spec.y = asked, spec.y if asked in ("bar", "line", "pie", "pareto") else []
    if spec.kind == "pareto" and not spec.adds_up:  # its line would reach 100% over a part
        spec.kind = "bar"
    if not outcome.asked.job:
        spec.title, spec.subtitle = chart_titles(outcome)
    return choose_chart(table, spec)


def _differs(story: Story, spec: ChartSpec) -> bool:
    """Bars that are all the same show nothing."""
    shown = story.shown
    drawn = [n for n in story.figures(shown) if not spec.y or shown.headings[n] in spec.y]
    return len({row[n] for row in shown.rows for n in drawn} - {None}) > 1


def _has_several_units(story: Story) -> bool:
    """A bar of yen beside a bar of euros would mislead."""
    shown = story.shown
    return any(len({row[n] for row in shown.rows}) > 1 for n in story.units(shown))


def _of_rows(story: Story) -> ChartSpec | None:
    """A list of records is no chart, but the largest few are."""
    shown = story.shown
    steps = takewhile(lambda step: not isinstance(step, Show), story.before)
    scores = [step.by for step in steps if isinstance(step, Take | Sort) and step.by]
    column = shown.column(scores[-1]) if scores else None
    if column is None or not shown.fields[column].is_number:
        return None
    named = (story.result.fields[n].expression for n in naming_columns(story, scores[-1]))
    names = [n for each in named if (n := shown.column(each)) is not None]
    names = [n for n in names if shown.fields[n].kind != "id"]
    return (
        ChartSpec(kind="bar", x=shown.headings[names[0]], y=[shown.headings[column]])
        if names
        else None
    )


def _of_groups(story: Story, table: ResultTable) -> ChartSpec | None:
    shown, keys, pair = story.shown, story.keys(story.shown), pair_in(story)
    if not keys:
        return of_two_sides(story, pair) if pair else None
    if (column := main_figure(story, shown)) is None:
        return None
    if keys[1:]:
        if (spec := two_way(story, table, column)) is None:
            return None
    else:
        paired = of_pair(story, pair) if pair else None
        spec = paired or of_a_window(story) or one_way(story, column)
        spec.x = shown.headings[keys[0]]
    drawn = [shown.headings.index(name) for name in spec.y if name in shown.headings] or [column]
    is_narrowed = any(isinstance(step, Filter | Take) for step in story.shown_steps)
    spec.adds_up = not is_narrowed and all(adds_up(shown.fields[n].expression) for n in drawn)
    is_ordered = any(isinstance(step, Sort | Take) for step in story.shown_steps)
    has_order = any(shown.fields[n].kind in ("ordered", "integer", "number") for n in keys)
    spec.by_size = not (is_ordered or has_order or (story.grouping and story.grouping.as_listed))
    spec.less_is_better = less_is_better(story, pair.a if pair else column)
    if pair and spec.kind == "variance" and direction(story, pair, shown, drawn[0]) < 0:
        spec.less_is_better = not spec.less_is_better
    spec.incomplete = [*part_periods(story, shown)]
    return spec
