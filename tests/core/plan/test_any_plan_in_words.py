"""Whatever the Plan, it has a sentence, a restatement of its own and a chart that can be drawn."""

import os
import re
from random import Random

import pytest

from core.jobs.answering import answer_any
from core.plan.words import restate
from core.present.chart_data import chart_data
from core.present.plots import PLOTS
from schemas.plan import Show, Sort
from tests.core.plan.random_plans import add_tables, random_frames, random_plan

SEEDS = range(int(os.environ.get("PLAN_SEEDS", "2")))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_figure_in_the_sentence_is_its_own_cell(bench, seed):
    random, checked = Random(500 + seed), 0
    add_tables(bench, random_frames(random))
    for _ in range(25):
        plan = random_plan(random)
        answer = answer_any(plan, bench.catalog, bench.runner, random.choice(["en", "zh"]))
        assert answer.status != "failed", plan
        assert not re.search(r"[—\0]|\bNone\b|template=", answer.text), answer.text
        facts = {fact.key: fact for fact in answer.facts}
        for claim in answer.claims:
            fact, said = facts[claim.fact], re.search(r"[\d,]+(\.\d+)?", claim.text)
            if not isinstance(fact.value, str):
                exact = abs(fact.value) * (100 if fact.percent else 1)
                assert float(said[0].replace(",", "")) == pytest.approx(exact, rel=0.005, abs=0.05)
                checked += 1
        if chart := chart_data(answer, bench.runner.artifacts):
            assert PLOTS[chart.kind](chart)[0]
    assert checked > 20


@pytest.mark.parametrize("language", ["en", "zh"])
def test_plans_that_differ_read_differently(bench, language):
    random, read = Random(9), {}
    add_tables(bench, random_frames(random))
    for _ in range(300):
        plan = random_plan(random)
        steps = [step for step in plan.steps if not isinstance(step, Show | Sort)]
        said = restate(plan, bench.catalog, language)
        assert read.setdefault(said, steps) == steps, said
