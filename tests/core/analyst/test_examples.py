"""The questions that people are shown, and a sample of the corpus."""

import re
from pathlib import Path

import pytest

from benchmarks.questions import score
from core.analyst import suggest_questions
from core.samples import SAMPLES

MANUAL = Path(__file__).parents[3] / "docs" / "analyst.md"
# The manual's examples, on the tables of `shop`, with what each must give.
ENGLISH = {
    "how many customers do we have": [3],
    "revenue except north and east": [750],
    "how many orders over 150": [3],
    "revenue in Q2 2024": [1000],
    "second best region by revenue": ["North", 600],
    "top product in each region by revenue": [
        "East",
        "Pine Stool",
        150,
        "North",
        "Oak Table",
        400,
        "South",
        "Oak Table",
        600,
    ],
    "monthly revenue in 2024": ["2024-05", 800, "2024-06", 200],
    "what percentage of orders are paid": [4 / 6],
    "north vs east revenue": ["North", 600, "East", 150],
    "running total of revenue by month in 2024": ["2024-05", 800, "2024-06", 1000],
    "when was A-5 delivered": ["2024-06-05"],
    "regions with more than 2 orders": ["South", 3],
    "which customers never bought a lamp": ["Bo Chen", "Cy Diaz"],
    "are all orders paid?": [False],
    "profit on tables": [250],
    "how many orders have no delivery date": [2],
}
CHINESE = {
    "研发部花了多少": [15800],
    "除了市场部，差旅费是多少": [3300],
    "实际支出超过5000的有几笔": [2],
    "5月花了多少": [24000],
    "哪个费用类别花得最多": ["设备费", 12500],
    "每个部门实际支出最高的经办人": ["市场部", "赵敏", 9000, "研发部", "李强", 12500],
    "各部门的实际支出": ["研发部", 15800, "市场部", 10200],
    "实际支出前两名的经办人占多少": [21500 / 26000],
    "研发部比市场部多花多少": [5600],
    "每月累计实际支出": ["2025-04", 800, "2025-05", 24800, "2025-06", 26000],
    "测试样机的经办人是谁": ["李强"],
    "哪些部门超预算了": ["市场部", 700],
    "哪些经办人没有差旅费": ["李强", "赵敏"],
    "有没有超过1万的实际支出": [True],
    "研发部还剩多少预算": [2200],
    "摘要为空的有几笔": [1],
}


def test_the_manual_has_just_these_examples():
    rows = re.findall(r"^\| [^|]+ \| `(.+)` \| `(.+)` \|$", MANUAL.read_text("utf-8"), re.MULTILINE)
    assert rows == list(zip(ENGLISH, CHINESE, strict=True))


@pytest.mark.parametrize("question", [*ENGLISH, *CHINESE])
def test_an_example_is_answered_at_once(orders, ledger, question):
    answer = (orders if question in ENGLISH else ledger)(question)
    assert answer.values == pytest.approx((ENGLISH | CHINESE)[question]), answer.text


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.file)
def test_every_suggested_question_is_answered_in_its_own_language(workspace, sample):
    workspace.add_file(sample.file, sample.build())
    for language in ("en", "zh"):
        for question in suggest_questions(workspace.catalog(), language):
            answer = workspace.ask(question, "builtin", question)
            assert (answer.status, answer.language) == ("answered", language), question


def test_a_sample_of_the_corpus_has_no_wrong_answer(service):
    folder = Path(score.__file__).parent / "a"
    verdicts = [mark.verdict for mark in score.marks(service, folder, score.cases_in(folder)[:12])]
    assert "wrong" not in verdicts
    assert verdicts.count("right") >= 6
