import json
from typing import get_args

import pytest
from plotly.offline import get_plotlyjs

from core.present.chart_data import described
from core.present.charts import choose_chart
from core.present.figures import draw
from schemas.kinds import ChartKind
from schemas.program import ChartSpec
from tests.core.present.results import result

NAMES = [
    "上海浦东新区张江高科技园区研发中心",
    "深圳南山智能硬件制造有限公司第二分公司华南大区售后服务与客户成功中心",
    "International Key Accounts & Partnerships",
    "市场部",
]
AMOUNTS = [82_557_557.84, 31_489_656.31, 839_700.17, 400_000.5]
ONE_WAY = result({"部门": NAMES, "金额": AMOUNTS}, units={"金额": "元"})
TWO_WAY = result({"季度": ["Q1", "Q2", "Q3", "Q4"]} | dict.fromkeys(NAMES, AMOUNTS))
ROWS = result({"单价": AMOUNTS, "数量": [3, 10, 40, 90]}, labels=0)
TABLES = {"bar": ONE_WAY, "pie": ONE_WAY, "scatter": ROWS, "histogram": ROWS}
TABLES |= dict.fromkeys(["variance", "pareto"], ONE_WAY)
TABLES |= dict.fromkeys(
    ["target", "waterfall"], result({"部门": NAMES, "实际": AMOUNTS, "预算": [9e7, 1e7, 2e6, 1e5]})
)
ABOUT = "2024年第一季度至第四季度，审批状态为已通过的各项实际支出合计，不含已冲销的单据"
CUT_OFF = """async figure => {
    const chart = document.querySelector("div");
    await Plotly.newPlot(chart, figure);
    const frame = chart.querySelector("svg").getBoundingClientRect();
    const texts = [...chart.querySelectorAll("text")].filter(text => text.textContent);
    const outside = texts.filter(text => {
        const box = text.getBoundingClientRect();
        return box.width > 0 && (box.left < frame.left - 1 || box.right > frame.right + 1
            || box.top < frame.top - 1 || box.bottom > frame.bottom + 1);
    });
    return [texts.length, outside.map(text => text.textContent)];
}"""


@pytest.fixture(scope="module")
def canvas(browser):
    page = browser.new_page()
    page.set_content("<body style='margin: 0'><div></div>")
    page.add_script_tag(content=get_plotlyjs())
    return page


@pytest.mark.parametrize("width", [350, 700])
@pytest.mark.parametrize("kind", get_args(ChartKind))
def test_no_word_or_figure_is_cut_off_on_a_phone_or_a_laptop(canvas, kind, width):
    table = TABLES.get(kind, TWO_WAY)
    spec = choose_chart(table, ChartSpec(kind=kind))
    figure = draw(described(spec, table, "zh", ABOUT)).update_layout(width=width)
    drawn, cut_off = canvas.evaluate(CUT_OFF, json.loads(figure.to_json()))
    assert (spec.kind, cut_off) == (kind, [])
    assert drawn > 4
