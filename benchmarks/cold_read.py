"""Answers of many shapes, for someone to read cold as the manager who receives them.

    python -m benchmarks.cold_read FOLDER [SEED]


Writes answers.md, and a picture of each chart. Where readings are offered, the first is taken.
The questions are those below. With a seed they are drawn from benchmarks/questions instead, each
kind and language in turn, with some more for the jobs; those that get no answer are passed over.

"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, zip_longest
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from plotly.offline import get_plotlyjs

from core.present import columns
from core.present.figures import answer_figure
from core.present.results import said_in_full
from core.present.translations import translate
from core.samples import SAMPLES, job_samples
from core.workspace import Workspace
from core.workspace.service import Service
from schemas.answer import Answer, ResultTable
from schemas.settings import Settings
from tests.browser.driver import chromium

ANSWERS = 40
FIRST_ROWS = 13
QUESTIONS = {
    "sales_orders.csv": [
        "What was total revenue in Q2 2025?",
        "How many orders were over $5,000?",
        "Revenue by region",
        "Share of revenue by category",
        "Which sales rep sold the most in 2025?",
        "Top 5 customers by revenue",
        "Monthly revenue in 2025",
        "How did revenue change from February 2025 to March 2025?",
        "Compare revenue in 2025 with 2024 by region",
        "Revenue by region and channel",
        "Cumulative revenue by month in 2025",
        "Which customers have revenue over 100,000?",
        "What percentage of orders were returned?",
        "Average unit price by category",
    ],
    "store_sales.xlsx": [
        "Why did sales fall in September?",
        "Which products make up 80% of sales?",
    ],
    "month_end.xlsx": [
        "Reconcile the cash book with the bank",
        "Budget against actual by department",
        "Age the unpaid invoices",
    ],
    "staff_list.xlsx": ["Headcount by department"],
    "部门费用台账.xlsx": [
        "研发部5月的实际支出是多少？",
        "各部门的实际支出是多少？",
        "哪个费用类别花钱最多？",
        "每个月的实际支出",
        "各部门的预算金额和实际支出",
        "第四季度的实际支出比第三季度增长了多少？",
        "实际支出最高的3笔",
        "市场部的实际支出占多少？",
        "各部门各费用类别的实际支出",
        "每月实际支出的环比增长率",
        "研发部和市场部哪个实际支出更多？",
    ],
    "员工考勤表.xlsx": ["各部门的平均加班时长", "迟到次数最多的是谁？", "每个部门有多少名员工？"],
    "门店销售.xlsx": ["9月的销售额为什么下降了？", "各门店每月的销售额"],
    "月末结账.xlsx": ["把现金账和银行对账", "各部门的预算执行情况", "应收账款的账龄分析"],
    "员工花名册.xlsx": ["2025年的离职率是多少？"],
}


MORE_JOBS = {
    "store_sales.xlsx": ["Why did sales change in May 2025?", "Which customers stopped ordering?"],
    "month_end.xlsx": ["Which customers have the most overdue?"],
    "staff_list.xlsx": ["Attrition by department in 2025"],
    "门店销售.xlsx": ["2025年每月销售额同比", "哪些客户贡献了80%的销售额？"],
    "月末结账.xlsx": ["哪些部门超预算了？"],
    "员工花名册.xlsx": ["各部门的在职人数"],
}
Answers = Iterator[tuple[str, Answer, Workspace]]


def drawn_answers(service: Service, seed: int, count: int) -> Answers:
    kinds = defaultdict(list)
    for path in sorted(Path(__file__).with_name("questions").glob("?/questions.jsonl")):
        for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            if case.get("turn", 1) == 1:
                files = [path.parent / file for file in case["files"]]
                kinds[case["kind"], case["question"].isascii()].append((case["question"], files))
    random = Random(seed)
    turns = zip_longest(*(random.sample(cases, len(cases)) for cases in kinds.values()))
    for question, files in filter(
        None, chain.from_iterable(random.sample(t, len(t)) for t in turns)
    ):
        with service.scratch() as workspace:
            for file in files:
                workspace.add_file(file.name, file)
            if (answer := workspace.ask(question, "builtin")).status == "answered":
                yield question, answer, workspace
                count -= 1
        if not count:
            return


def answers(service: Service, asked: dict[str, list[str]]) -> Answers:
    samples = {each.file: each for each in (*SAMPLES, *job_samples("en"), *job_samples("zh"))}
    for file, questions in asked.items():
        with service.scratch() as workspace:
            workspace.add_file(file, samples[file].build())
            for number, question in enumerate(questions):
                answer = workspace.ask(question, "builtin", chat=str(number))
                if answer.status == "needs_clarification" and answer.options:
                    answer = workspace.choose(answer, answer.options[0], "builtin", str(number))
                yield question, answer, workspace


def first_rows(table: ResultTable, answer: Answer) -> list[str]:
    written = [columns.written(table, name, answer.language) for name in table.columns]
    rows = [[columns.heading(table, name) for name in table.columns], ["---"] * len(written)]
    rows += [[text or "" for text in row] for row in zip(*written, strict=True)][:FIRST_ROWS]
    more = [f"({table.total_rows:,} rows in all)"] * (table.total_rows > FIRST_ROWS)
    return [table.title or "", "\n".join(f"| {' | '.join(row)} |" for row in rows), *more]


def main(folder: Path, seed: int | None = None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    blocks, figures = [], {}
    with TemporaryDirectory() as home, closing(Service(Settings(home=Path(home)))) as service:
        found = answers(service, QUESTIONS)
        if seed is not None:
            more = ANSWERS - sum(map(len, MORE_JOBS.values()))
            found = chain(answers(service, MORE_JOBS), drawn_answers(service, seed, more))
        for number, (question, answer, workspace) in enumerate(found, 1):
            status = "" if answer.status == "answered" else f" ({answer.status})"
            blocks += [f"## {number}. {question}{status}", answer.text]
            blocks += [f"Note: {translate(note, answer.language)}" for note in answer.notes]
            if figure := answer_figure(answer, workspace.artifacts):
                figures[number] = json.loads(figure.update_layout(width=720).to_json())
                blocks.append(f"![{figure.layout.meta}]({number}.png)")
            tables = [] if said_in_full(answer) else [answer.table]
            for table in filter(None, [*tables, *answer.more_tables]):
                blocks += first_rows(table, answer)
    text = "\n\n".join(filter(None, blocks)) + "\n"
    (folder / "answers.md").write_text(text, encoding="utf-8")
    print(text)
    with chromium() as browser:
        page = browser.new_page()
        page.set_content("<body style='margin: 0'><div id='chart' style='width: 720px'></div>")
        page.add_script_tag(content=get_plotlyjs())
        for number, drawn in figures.items():
            page.evaluate("async figure => void await Plotly.newPlot('chart', figure)", drawn)
            page.locator("#chart .svg-container").screenshot(path=folder / f"{number}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:3]))
