from typing import get_args

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.present.chart_data import CHARTED_ROWS, described
from core.present.charts import choose_chart
from core.present.figures import answer_figure, draw
from core.present.results import as_result
from core.store.artifacts import Artifacts
from schemas.answer import Answer
from schemas.kinds import ChartKind
from schemas.program import ChartSpec
from tests.core.present.results import result


def drawn(table, kind=None, language="en", **how):
    spec = choose_chart(table, kind and ChartSpec(kind=kind))
    return draw(described(spec, table, language, **how))


def test_a_line_has_its_title_unit_and_months_in_order():
    table = result({"月份": ["10月", "1月", "2月"], "金额": [30, 10, 40]}, units={"金额": "万元"})
    figure = drawn(table, language="zh", about="研发部各月份的金额")
    assert figure.layout.title.text == "<b>研发部各月份的金额</b>"
    assert figure.layout.yaxis.title.text == "金额 (万元)"
    assert figure.layout.xaxis.ticktext == ("1月", "2月", "10月")
    assert figure.data[0].y == (10, 40, 30)


def test_a_long_account_of_what_was_computed_goes_under_a_short_title():
    about = "Total cost by team, where the status is approved and the city is not Oslo"
    title = drawn(result({"Team": ["A", "B"], "Cost": [1, 2]}), about=about).layout.title
    assert (title.text, title.subtitle.text.replace("<br>", " ")) == ("<b>Cost by Team</b>", about)


def test_the_subtitle_does_not_repeat_the_title():
    filters = "Status is approved; City is not Oslo; Year is 2025"
    table = result({"Team": ["A", "B"], "Cost": [1, 2]})
    title = drawn(table, about=f"Cost by Team; {filters}").layout.title
    assert (title.text, title.subtitle.text) == ("<b>Cost by Team</b>", filters)


@pytest.mark.parametrize(("language", "top"), [("en", "3M"), ("zh", "300万")])
def test_axes_count_as_the_language_does(language, top):
    table = result({"Year": [2021, 2022, 2023], "Cost": [1e6, 2e6, 3e6]})
    assert drawn(table, language=language).layout.yaxis.ticktext[-1] == top


def test_a_total_is_no_bar():
    figure = drawn(result({"Team": ["A", "B", "合计"], "Cost": [1, 2, 3]}))
    assert figure.data[0].y == (1, 2)


def test_a_gap_is_not_a_zero_and_a_missing_year_keeps_its_place():
    [line] = drawn(result({"Year": [2019, 2020, 2022], "Cost": [1, None, 3]})).data
    assert (line.x, line.y) == ((2019, 2020, 2021, 2022), (1, None, None, 3))


def test_of_many_bars_the_largest_are_drawn_and_the_chart_says_so():
    costs = [n * 7 % 50 for n in range(50)]
    figure = drawn(result({"Shop": [f"Shop {n}" for n in range(50)], "Cost": costs}))
    assert list(figure.data[0].x) == list(range(49, 29, -1))
    assert "The largest 20 of 50" in figure.layout.title.subtitle.text


def test_long_names_lie_level_and_keep_the_end_that_tells_them_apart():
    names = [f"深圳南山智能硬件制造有限公司华南大区售后服务与客户成功中心{n}部" for n in "一二"]
    figure = drawn(result({"部门": names, "金额": [1, 2]}))
    assert figure.data[0].orientation == "h"
    assert [label[-2:] for label in figure.layout.yaxis.ticktext] == ["一部", "二部"]


def test_slices_carry_the_figures_of_the_table_not_shares_of_those_shown():
    table = result({"Team": ["A", "B"], "Cost": [30, 10], "Share": [0.3, 0.1]}, percents=["Share"])
    assert drawn(table, "pie").data[0].text == ("30", "10")


def test_labels_are_never_markup():
    figure = drawn(result({"<i>Team": ["<a href='x'>A</a>", "B"], "Cost": [1, 2]}))
    shown = [figure.layout.title.text, *figure.layout.yaxis.ticktext, *figure.data[0].hovertext]
    assert not [text for text in shown if "<a" in text or "<i" in text]


def large_answer(folder, data, labels=0, kind=None):
    artifacts, whole = Artifacts(folder), pa.table(data)
    stored = {"total_rows": len(whole), "labels": labels, "file": artifacts.keep_table(whole)}
    table = as_result(whole.slice(0, 1000)).model_copy(update=stored)
    said = {"question": "", "language": "en", "status": "answered", "engine": "builtin", "text": ""}
    chart = choose_chart(table, kind and ChartSpec(kind=kind))
    return answer_figure(Answer(**said, table=table, chart=chart), artifacts)


def test_a_histogram_counts_every_row_of_a_large_result(tmp_path):
    figure = large_answer(tmp_path, {"Price": np.arange(3 * CHARTED_ROWS)})
    assert sum(figure.data[0].y) == 3 * CHARTED_ROWS
    assert not figure.layout.title.subtitle.text


def test_a_scatter_of_part_of_a_result_says_so(tmp_path):
    figure = large_answer(tmp_path, {"Price": np.arange(10_001), "Sold": np.arange(10_001)})
    assert "first 10,000 of 10,001 rows" in figure.layout.title.subtitle.text


def test_groups_beyond_the_stored_rows_are_not_dropped(tmp_path):
    days = np.arange("2024-01-01", "2024-07-19", dtype="datetime64[D]")
    data = {"Shop": np.repeat(list("abcdefghij"), 200), "Day": np.tile(days, 10)}
    figure = large_answer(tmp_path, data | {"Cost": np.arange(2000)}, labels=2)
    assert figure.layout.yaxis.ticktext == tuple("abcdefghij")


LABELS = [["Jan", "Feb", "Mar", "Total"], ["a", "", None, "b" * 90], [2020, 2021, 2024, None]]
LABELS += [[True, False], ["2024-01-31", "2024-02-30", "2024-03-01T08:00:00+08:00"], [0.5, 1, -2]]
FIGURES = [[0], [None, 0, 5], [-3, 0.001, 1e18, None], [0.25, 0.5, 1], [7, "n/a", None], [None]]


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.data(), st.sampled_from([None, *get_args(ChartKind)]), st.integers(1, 12))
def test_whatever_chart_is_chosen_can_be_drawn(data, kind, rows):
    labels = data.draw(st.lists(st.sampled_from(LABELS), max_size=2))
    figures = data.draw(st.lists(st.sampled_from(FIGURES), min_size=1, max_size=3))
    cells = {
        f"c{n}": data.draw(st.lists(st.sampled_from(pool), min_size=rows, max_size=rows))
        for n, pool in enumerate(labels + figures)
    }
    table = result(cells, len(labels), percents=data.draw(st.sampled_from([[], list(cells)])))
    if spec := choose_chart(table, kind and ChartSpec(kind=kind)):
        assert draw(described(spec, table, "zh")).data
