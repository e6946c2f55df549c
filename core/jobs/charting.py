"""The chart of a job's table."""

from collections.abc import Callable

from core.jobs.telling import Figures
from core.plan.outcome import Outcome
from core.plan.words.phrases import Phrase, title
from core.plan.words.steps import extreme
from core.present.charts import choose_chart
from schemas.answer import Answer
from schemas.expression import Expression
from schemas.kinds import ChartKind
from schemas.message import msg
from schemas.program import ChartSpec

Finding = Callable[[Outcome], Phrase | None]  # a chart's title, which holds no figure


def charted(
    kind: ChartKind | None,
    *figures: Expression,
    finding: Finding | None = None,
    subtitle: Phrase | None = None,
) -> Callable[[Answer, Outcome], None]:
    """Draws only these figures of the table, or nothing, unless a chart was asked for."""

    def finish(answer: Answer, outcome: Outcome) -> None:
        shown = outcome.shown
        if outcome.asked.chart:
            return
        answer.chart = None
        held = {n: each for each in figures if (n := shown.column(each)) is not None}
        if kind and held and answer.table and shown.total_rows > 1 and shown.cells.labels:
            found = (
                finding(outcome) if finding else _highest(outcome, next(iter(held.values())), kind)
            )
            wanted = ChartSpec(kind=kind, y=[shown.headings[n] for n in held])
            if chart := choose_chart(answer.table, wanted):
                chart.title = title(found, outcome.language) if found else None
                chart.subtitle = title(subtitle, outcome.language) if subtitle else None
                chart.by_size = kind == "bar" and shown.fields[0].is_text
                answer.chart = chart

    return finish


def _highest(outcome: Outcome, figure: Expression, kind: ChartKind) -> Phrase | None:
    shown = Figures.of(outcome)
    rows, x = shown.in_order(figure), shown.noun(figure)
    if len(rows) < 2 or shown.number(figure, rows[0]) == shown.number(figure, rows[1]):
        return None
    if kind == "line":
        return msg("{x} peaked in {period}", x=x, period=shown.label(rows[0]))
    return msg("{name} has the {extreme}", name=shown.label(rows[0]), extreme=extreme(x, True))
