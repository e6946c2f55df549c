"""The chart that a Plan's shape calls for, with its finding as the title."""

from itertools import takewhile

from core.plan.outcome import Outcome
from core.plan.words.calculations import against_earlier, share_of_whole
from core.plan.words.sentence import chart_titles
from core.plan.words.sides import Sides
from core.plan.words.telling.breakdown import main_figure
from core.plan.words.telling.caveats import part_periods
from core.plan.words.telling.pairs import Pair, derived, direction, less_is_better, pair_in
from core.plan.words.telling.ranking import naming_columns
from core.plan.words.telling.story import Story, adds_up
from core.present.charts import MOST_SLICES, choose_chart
from core.present.order import in_order
from schemas.answer import ResultTable
from schemas.expression import Call, Window
from schemas.plan import Filter, Show, Sort, Take
from schemas.program import ChartSpec
from schemas.trees import identity, parts


def plan_chart(outcome: Outcome, table: ResultTable) -> ChartSpec | None:
    """`table` is the one that is shown."""
    story, asked = Story(outcome), outcome.asked.chart
    if outcome.asked.subject != "data" or (not asked and _has_several_units(story)):
        return None
    spec = _of_groups(story, table) if story.grouping else _of_rows(story)
    if asked and (not spec or asked in ("scatter", "histogram")):
        return choose_chart(table, ChartSpec(kind=asked))
    if spec is None or not (asked or _differs(story, spec)):
        return None
    if asked and asked != spec.kind:
        spec.kind, spec.y = asked, spec.y if asked in ("bar", "line", "pie", "pareto") else []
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
    return (
        ChartSpec(kind="bar", x=shown.headings[names[0]], y=[shown.headings[column]])
        if names
        else None
    )


def _of_groups(story: Story, table: ResultTable) -> ChartSpec | None:
    shown, keys, pair = story.shown, story.keys(story.shown), pair_in(story)
    if not keys:
        return _of_two_sides(story, pair) if pair else None
    if (column := main_figure(story, shown)) is None:
        return None
    if keys[1:]:
        spec = _two_way(story, table, column)
    else:
        spec = _of_pair(story, pair) if pair else None
        spec = spec or _of_a_window(story) or _one_way(story, column)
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


def _of_two_sides(story: Story, pair: Pair) -> ChartSpec | None:
    sides = [story.shown.fields[n].expression for n in (pair.a, pair.b)]
    if Sides(sides).is_part_of(*sides):
        return None
    first, second = (story.shown.headings[n] for n in (pair.a, pair.b))
    is_behind = pair.is_change or pair.is_target
    y = [second, first] if is_behind else [first, second]
    return ChartSpec(kind="bar", y=y, behind=second if is_behind else None)


def _of_pair(story: Story, pair: Pair) -> ChartSpec | None:
    """A difference is drawn alone or not at all, never as a third bar."""
    shown = story.shown
    first, second = (shown.headings[n] for n in (pair.a, pair.b))
    gaps = [derived(story, pair, shown, function) for function in ("minus", "growth")]
    scores = [shown.column(s.by) for s in story.after if isinstance(s, Sort | Take) and s.by]
    ranked_by = next((n for n in scores if n is not None and n in gaps), None)
    gap = next((n for n in (ranked_by, *gaps) if n is not None), None)
    if pair.is_target and ranked_by is None:
        return ChartSpec(kind="target", y=[first, second])
    if _is_in_time(story) and ranked_by is None:
        return ChartSpec(kind="line", y=[first, second], behind=second if pair.is_change else None)
    if gap is not None:
        return ChartSpec(kind="variance", y=[shown.headings[gap]])
    if any(derived(story, pair, shown, function) is not None for function in ("share", "over")):
        return None
    return ChartSpec(
        kind="grouped_bar", y=[first, second], behind=second if pair.is_change else None
    )


def _of_a_window(story: Story) -> ChartSpec | None:
    shown = story.shown
    columns = {
        shown.headings[n]: identity(shown.fields[n].expression) for n in story.figures(shown)
    }
    for name, expression in reversed(columns.items()):
        window = next(parts(expression, Window), None)
        of = shown.column(window.of) if window and window.of else None
        if against_earlier(expression):
            return ChartSpec(kind="variance", y=[name])
        if window is None or of is None:
            continue
        figure = shown.headings[of]
        if window.function == "running" and isinstance(expression, Call) and not _is_in_time(story):
            return ChartSpec(kind="pareto", y=[figure])
        if window == expression and window.function == "running":
            return ChartSpec(kind="line", y=[name])
        if window == expression and window.function in ("previous", "moving"):
            behind = name if window.function == "previous" else figure
            return ChartSpec(kind="line", y=[figure, name], behind=behind)
    return None


def _one_way(story: Story, column: int) -> ChartSpec:
    shown, main = story.shown, story.shown.fields[column]
    has_share = any(share_of_whole(field.expression) for field in shown.fields)
    alike = [
        shown.headings[n]
        for n in story.figures(shown)
        if n == column
        or (
            main.unit
            and main.unit == shown.fields[n].unit
            and adds_up(main.expression)
            and adds_up(shown.fields[n].expression)
        )
    ]
    if _is_in_time(story):
        return ChartSpec(kind="line", y=alike)
    if alike[1:]:
        return ChartSpec(kind="grouped_bar", y=alike)
    is_whole = has_share and shown.total_rows <= MOST_SLICES and adds_up(main.expression)
    is_whole &= not any(isinstance(step, Filter | Take) for step in story.shown_steps)
    return ChartSpec(kind="pie" if is_whole else "bar", y=alike)


def _two_way(story: Story, table: ResultTable, column: int) -> ChartSpec:
    shown = story.shown
    y = [shown.headings[column]] if shown.headings[column] in table.columns else []
    sizes = [len({row[n] for row in shown.rows}) for n in story.keys(shown)]
    if y and _is_in_time(story) and min(sizes) <= 5:
        return ChartSpec(kind="line", y=y)
    return ChartSpec(kind="heatmap" if min(sizes) > 2 else "grouped_bar", y=y)


def _is_in_time(story: Story) -> bool:
    """The best three months are no trend, so no line joins them."""
    shown = story.shown
    for key in story.keys(shown):
        labels = list(dict.fromkeys(row[key] for row in shown.rows))
        is_ranked = any(
            isinstance(step, Take | Sort)
            and step.by
            and shown.column(step.by) not in story.keys(shown)
            for step in story.shown_steps
        )
        is_counted = (
            getattr(identity(shown.fields[key].expression), "function", "") == "month_number"
        )
        if (
            len(labels) > 2
            and not is_ranked
            and (is_counted or in_order(shown.headings[key], labels))
        ):
            return True
    return False
