import pytest

from core.present.chart_data import described
from core.present.charts import choose_chart
from core.present.clipboard import table_formats
from core.present.titles import keep_edited_title
from schemas.answer import Answer
from schemas.program import ChartSpec
from tests.core.present.results import result


def test_a_copied_table_keeps_text_as_text():
    table = result({"Team": ["=1+1", "<b>A\tB", "007"], "Cost": [1200.5, -2, None]})
    formats = table_formats(table, "en")
    assert formats["text/plain"] == "Team\tCost\n'=1+1\t1,200.50\n<b>A B\t-2.00\n007\t"
    assert "<b>" not in formats["text/html"]
    assert ">=1" not in formats["text/html"]


def test_part_of_a_table_is_never_copied_as_the_whole():
    assert not table_formats(result({"Cost": [1, 2]}).model_copy(update={"total_rows": 3}), "en")


@pytest.mark.parametrize(
    ("title", "survives"),
    [
        ("Where it went", True),
        ("Up 12%", False),
        ("增长三成", False),
        ("Costs doubled", False),
        ("north leads", False),
    ],
)
def test_an_edited_title_that_may_have_become_false_goes(title, survives):
    def answer(costs, **chart):
        said = {
            "question": "",
            "language": "en",
            "status": "answered",
            "engine": "builtin",
            "text": "",
        }
        table = result({"Team": ["North", "South"], "Cost": costs})
        return Answer(**said, table=table, chart=ChartSpec(kind="bar", **chart))

    old, same, changed = answer([2, 1], edited_title=title), answer([2, 1]), answer([1, 2])
    keep_edited_title(old, same)
    keep_edited_title(old, changed)
    assert (same.chart.edited_title, changed.chart.edited_title) == (
        title,
        title if survives else None,
    )


def test_a_waterfalls_bars_join_up_even_across_zero():
    table = result(
        {"Step": ["May", "North", "South", "West", "Total"], "Profit": [10, -15, -2, 10, 3]}
    )
    spec = choose_chart(table, ChartSpec(kind="waterfall", x="Step", y=["Profit"]))
    base, bars, below = described(spec, table, "en").series
    assert (base.values, bars.values) == ([0, 0, -5, 0, 0], [10, 10, -2, 3, 3])
    assert below.values == [None, -5, None, -7, None]
    assert bars.texts == ["10", "-15", "-2", "+10", "3"]


def test_a_paretos_line_counts_the_tail_that_is_not_drawn():
    table = result({"Team": [f"Team {n}" for n in range(60)], "Cost": [5] * 60})
    chart = described(choose_chart(table, ChartSpec(kind="pareto")), table, "en")
    assert chart.series[1].values[-1] == 15 / 60
    assert chart.notes == ["The largest 15 of 60", "The others come to 225"]
