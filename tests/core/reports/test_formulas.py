"""LibreOffice works every formula out from nothing, and must get what the sandbox did."""

import io
import os
from random import Random

import openpyxl
import pytest

from core.reports.contents import Asked
from core.reports.workbook import report_workbook
from core.workspace.plan_names import with_tables
from schemas.expression import Figure
from schemas.plan import Aggregate, Filter, Plan, Take
from schemas.trees import call, total
from tests.core.plan.random_plans import (
    AMOUNT,
    CUSTOMER,
    MEASURES,
    REGION,
    random_frames,
    random_plan,
)
from tests.core.reports.formula_plans import PLANS, odd_frame
from tests.office import cells_of, converted, differences, without_results

SEEDS = range(int(os.environ.get("PLAN_SEEDS", "1")))
CHANGED = "An edit has changed which rows or groups belong here. Ask again."
FOLLOWING = [
    Plan("t", (Aggregate((total(AMOUNT), Figure("max", AMOUNT))),)),
    Plan("t", (Aggregate((total(AMOUNT), Figure("median", AMOUNT)), (REGION,)),)),
    Plan("t", (Aggregate((total(AMOUNT),), (CUSTOMER,)),)),
    Plan("t", (Aggregate((total(AMOUNT),), (REGION,)), Filter(call("<", total(AMOUNT), 1e5)))),
    Plan("t", (Aggregate((total(AMOUNT),), (REGION,)), Take(1, total(AMOUNT), largest=False))),
]


def answers_to(workspace, frames, plans, suffix=""):
    names = {name: f"{name}{suffix}.parquet" for name in frames}
    for name, frame in frames.items():
        workspace.add_file(names[name], frame.to_parquet())
    workspace.correct({names[name]: MEASURES.get(name, []) for name in frames})
    catalog, runner = workspace.catalog(), workspace.runner()
    return [workspace.answer_for(with_tables(p, names), catalog, runner, "en") for p in plans]


def lines(book, number):
    rows = next(rows for name, rows in book.items() if name.startswith(f"{number} "))
    return [row[0] for row in rows], rows


def edited(content, row, **cells):
    book, stream = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    sheet = book["1 Source rows"]
    for column, value in cells.items():
        sheet.cell(5 + row, 1 + [cell.value for cell in sheet[4]].index(column), value)
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize("seed", SEEDS)
def test_formulas_give_the_sandboxs_figures_and_follow_an_edit(workspace, tmp_path, seed):
    random = Random(seed)
    frames = random_frames(random) | {"odd": odd_frame(random)}
    plans = [*PLANS, *(random_plan(random) for _ in range(30))]
    answers = answers_to(workspace, frames, [*FOLLOWING, *plans])
    following, answers = answers[: len(FOLLOWING)], answers[len(FOLLOWING) :]
    assert [a.text for a in answers[: len(PLANS)] if a.status != "answered"] == []
    answers = [a for a in answers if a.status == "answered" and a.table.rows]
    content = report_workbook(Asked(workspace, "Proof", answers), "en")
    saved = cells_of(content)
    for number, answer in enumerate(answers, 1):
        told = " ".join(map(str, lines(saved, number)[0]))
        assert "These figures are formulas" in told, (told, answer.program.checked)

    lowest = frames["t"].index[frames["t"]["Region"] == following[-1].values[0]]
    change = report_workbook(Asked(workspace, "Edit", following), "en")
    change = edited(change, int(lowest[0]), Amount=123456.78, Customer="Somebody new")
    frames["t"].loc[lowest[0], "Amount"] = 123456.78
    again = answers_to(workspace, {"t": frames["t"]}, FOLLOWING[:2], " edited")

    files = {"all.xlsx": without_results(content), "edited.xlsx": change}
    found, moved = map(cells_of, converted(tmp_path, files, "xlsx").values())
    assert differences(saved, found)[:10] == []
    for number, (before, after) in enumerate(zip(following, again, strict=False), 1):
        width, rows = len(after.table.columns), after.table.rows
        shown = [row[:width] for row in lines(moved, number)[1][-len(rows) :]]
        assert differences({"": rows}, {"": shown}) == []
        assert rows != before.table.rows
    warned = [CHANGED in lines(moved, number)[0] for number in range(1, 6)]
    assert warned == [False, False, True, True, True]
