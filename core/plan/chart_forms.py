"""The form of a chart of groups: of two sides, of a window, of one key or two."""

from core.plan.words.calculations import against_earlier, share_of_whole
from core.plan.words.sides import Sides
from core.plan.words.telling.figures import adds_up
from core.plan.words.telling.pairs import Pair, derived
from core.plan.words.telling.story import Story
from core.present.arranging import MOST_HEAT_CELLS
from core.present.charts import MOST_SLICES
from core.present.order import in_order
from schemas.answer import ResultTable
from schemas.expression import Call, Window
from schemas.plan import Filter, Sort, Take
from schemas.program import ChartSpec
from schemas.trees import identity, parts


def of_two_sides(story: Story, pair: Pair) -> ChartSpec | None:
    sides = [story.shown.fields[n].expression for n in (pair.a, pair.b)]
    if Sides(sides).is_part_of(*sides):
        return None
    first, second = (story.shown.headings[n] for n in (pair.a, pair.b))
    is_behind = pair.is_change or pair.is_target
    y = [second, first] if is_behind else [first, second]
    return ChartSpec(kind="bar", y=y, behind=second if is_behind else None)


def of_pair(story: Story, pair: Pair) -> ChartSpec | None:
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


def of_a_window(story: Story) -> ChartSpec | None:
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


def one_way(story: Story, column: int) -> ChartSpec:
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


def two_way(story: Story, table: ResultTable, column: int) -> ChartSpec | None:
    shown = story.shown
    y = [shown.headings[column]] if shown.headings[column] in table.columns else []
    sizes = [len({row[n] for row in shown.rows}) for n in story.keys(shown)]
    if len(shown.rows) == max(sizes):  # one key names the rows, as an id beside a name does
        return ChartSpec(kind="bar", y=y)
    if min(sizes) > MOST_HEAT_CELLS or (max(sizes) > MOST_HEAT_CELLS and not _is_in_time(story)):
        return None
    if _is_in_time(story) and min(sizes) <= 5:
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
