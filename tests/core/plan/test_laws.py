"""Random Plans against an independent calculation, and the changes that may alter no answer."""

import os
from contextlib import closing
from dataclasses import replace
from random import Random

import pandas as pd
import pytest

from core.plan.errors import PlanError
from schemas.expression import Figure, Other
from schemas.plan import Aggregate, Filter, Key, LookUp, Match, Plan, Rule, Sort, Take
from schemas.trees import call, parts, total
from tests.core.plan.random_plans import (
    AMOUNT,
    COST,
    CUSTOMER,
    GOODS,
    ORDER,
    PRODUCT,
    REGION,
    STOCK,
    TOTAL,
    add_tables,
    random_frames,
    random_plan,
    random_test,
)
from tests.core.plan.sql import Sql, fold

SEEDS = range(int(os.environ.get("PLAN_SEEDS", "4")))


def plain(rows):
    cells = [
        [round(c, 6) + 0.0 if isinstance(c, int | float) else fold(c) for c in row] for row in rows
    ]
    return sorted(cells, key=repr)


def by_sql(frames, plan):
    sql = Sql(frames)
    with closing(sql.database):
        return plain(sql.rows(plan))


def outcomes(bench, random, count):
    """A random table may end before the period that a Plan asks for."""
    for _ in range(count):
        plan = random_plan(random)
        try:
            yield plan, bench.run(plan)
        except PlanError as error:
            assert "has nothing for" in str(error), plan  # noqa: PT017


@pytest.mark.parametrize("seed", SEEDS)
def test_a_plan_gives_what_sqlite_does(bench, seed):
    random = Random(seed)
    add_tables(bench, frames := random_frames(random))
    for plan, outcome in outcomes(bench, random, 30):
        assert plain(outcome.result.rows) == by_sql(frames, plan), plan


@pytest.mark.parametrize("seed", SEEDS)
def test_a_figures_own_rows_reproduce_it(bench, seed):
    random, traced = Random(100 + seed), 0
    add_tables(bench, frames := random_frames(random))
    for plan, outcome in outcomes(bench, random, 200):
        if traced >= 8:
            break
        result, is_simple = outcome.result, len([*parts(plan.steps, Aggregate)]) == 1
        figures = [f for step in parts(plan.steps, Aggregate) for f in step.figures]
        is_simple &= all(
            isinstance(s, Filter | Aggregate | Sort | Take) or s == GOODS for s in plan.steps
        )
        for figure in figures if is_simple and result.rows else ():
            row, column = random.randrange(len(result.rows)), result.column(figure)
            own = frames["t"].iloc[bench.behind(outcome, row, column).get("t", [])]
            if figure.of == STOCK:
                held = frames["goods"].iloc[bench.behind(outcome, row, column).get("goods", [])]
                assert held["Stock"].sum() == (result.value(row, column) or 0), plan
                continue
            again = Plan("t", (Aggregate((replace(figure, where=None),)),))
            assert by_sql(frames | {"t": own}, again) == plain([[result.value(row, column)]]), plan
            traced += 1
    assert traced >= 8


@pytest.mark.parametrize("seed", SEEDS)
def test_shuffling_rows_or_changing_the_case_of_keys_changes_no_answer(bench, seed):
    random = Random(200 + seed)
    add_tables(bench, frames := random_frames(random))
    before = [*outcomes(bench, random, 12)]
    lines = frames["t"].sample(frac=1, random_state=seed)
    for key in ("Order", "Customer", "Region", "Product"):
        lines[key] = lines[key].map(
            lambda cell: random.choice([cell.upper(), cell.lower()]), "ignore"
        )
    add_tables(bench, {"t": lines})
    for plan, outcome in before:
        assert plain(bench.run(plan).result.rows) == plain(outcome.result.rows), plan


@pytest.mark.parametrize("seed", SEEDS)
def test_splitting_an_order_into_more_lines_changes_no_answer(bench, seed):
    random = Random(300 + seed)
    add_tables(bench, frames := random_frames(random))
    figures = (
        total(AMOUNT),
        total(TOTAL),
        Figure("mean", TOTAL),
        Figure("distinct", ORDER),
        total(STOCK),
    )
    plans = [
        Plan("t", (GOODS, Aggregate(figures, by))) for by in [(), (REGION,), (PRODUCT, CUSTOMER)]
    ]
    before = [plain(bench.run(plan).result.rows) for plan in plans]
    lines, cut = frames["t"].copy(), frames["t"].sample(frac=0.5, random_state=seed)
    lines.loc[cut.index, "Amount"] -= 1
    add_tables(bench, {"t": pd.concat([lines, cut.assign(Amount=cut["Amount"] * 0 + 1)])})
    assert [plain(bench.run(plan).result.rows) for plan in plans] == before


@pytest.mark.parametrize("seed", SEEDS)
def test_a_join_never_changes_a_measures_total(bench, seed):
    random = Random(400 + seed)
    add_tables(bench, frames := random_frames(random))
    kept, sums = Filter(random_test(random)), Aggregate((total(AMOUNT), total(COST), total(TOTAL)))
    by_region = Match(Plan("budget"), (Rule((Key(REGION, REGION),)),))
    for join in (GOODS, by_region, Match(Plan("goods"), (Rule(GOODS.on),))):
        assert bench.rows(kept, join, sums) == bench.rows(kept, sums)
    budget = Other("budget", total("Budget").of)
    assert bench.rows(kept, by_region, Aggregate((total(budget),))) == [
        [frames["budget"]["Budget"].sum()]
    ]
    with pytest.raises(PlanError, match="several rows"):
        bench.rows(
            LookUp(Plan("budget"), (Key(call("first_filled", "South"), REGION),)),
            Aggregate((total(budget),)),
        )


def test_every_step_copes_with_no_rows(bench):
    random = Random(500)
    add_tables(bench, frames := random_frames(random))
    nowhere = Filter(call("=", REGION, "Nowhere"))
    for _ in range(8 * len(SEEDS)):
        plan = Plan("t", (nowhere, *random_plan(random).steps))
        assert plain(bench.run(plan).result.rows) == by_sql(frames, plan), plan
    assert bench.rows(nowhere, Take(1)) == []
