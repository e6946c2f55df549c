import pytest

LEDGER = [
    ("一共花了多少钱", [26000]),
    ("市场部有几笔", [2]),
    ("有几个部门", [2]),
    ("出差平均一笔花多少", [1500]),
    ("除了设备费以外，5月花了多少", [11500]),
    ("超过1万的有几笔", [1]),
    ("支出在1000到3000之间的有几笔", [3]),
    ("不低于9000的有多少", [2]),
    ("有几笔超预算", [2]),
    ("研发部预算还剩多少", [2200]),
    ("摘要里带“展会”的支出合计", [11500]),
    ("摘要没填的有几条", [1]),
    ("一共花了多少万", [2.6]),
    ("设备费占总支出的比例", [12500 / 26000]),
    ("5月比4月多花了多少", [23200]),
    ("6月支出环比下降了百分之几", [0.95]),
    ("设备费是广告费的几倍", [12500 / 9000]),
    ("各部门支出", ["研发部", 15800, "市场部", 10200]),
    ("设备费和广告费分别是多少", ["设备费", 12500, "广告费", 9000]),
    ("谁经手的笔数最多", ["王芳", 3]),
    ("哪些部门超预算了", ["市场部", 700]),
    ("最大的一笔是谁经手的", ["李强", 11000]),
    ("有没有超过2万的支出", [False]),
    ("广告费的实际之出", [9000]),
    ("how much did marketing spend", [10200]),
]
BRANCHES = [
    ("3月营业额一共多少", [60]),
    ("华东一季度营业额", [90]),
    ("每月营业额", ["1月", 23, "2月", 37, "3月", 60, "4月", 80]),
    ("哪个月最好", ["4月", 80]),
    ("4月营业额最高的门店", ["湖滨店", 40]),
    ("湖滨店月均营业额", [25]),
    ("4月比3月增长了百分之几", [1 / 3]),
    ("哪些门店4月比3月少", ["山前店", 10]),
    ("有几家店没完成目标", [1]),
]


@pytest.mark.parametrize(("question", "values"), LEDGER)
def test_a_question_about_a_ledger(ledger, question, values):
    answer = ledger(question)
    assert (answer.status, answer.values) == ("answered", pytest.approx(values)), answer.text


@pytest.mark.parametrize(("question", "values"), BRANCHES)
def test_a_question_about_a_column_for_each_month(branches, question, values):
    answer = branches(question)
    assert (answer.status, answer.values) == ("answered", pytest.approx(values)), answer.text


def test_a_breakdown_and_its_total_in_one_question(ledger):
    answer = ledger("研发部5月的经费主要用在哪些方面？总花费是多少？")
    assert answer.values == ["设备费", 12500, "差旅费", 2500]
    assert "15,000元" in answer.text
    assert answer.sources[0].used_rows == 3
