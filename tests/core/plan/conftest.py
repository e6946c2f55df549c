import os
from datetime import date

import pytest

from core.evidence.plan_run import rows_behind, run_plan
from core.evidence.runner import Runner
from core.jobs.answering import answer_any
from core.meaning import Catalog
from core.store.artifacts import Artifacts
from schemas.answer import Place
from schemas.meaning import Meaning
from schemas.plan import Plan
from tests.tables import make_table


class Bench:
    """Tables with the Meaning that a test gives them, and the real pool to run Plans in."""

    def __init__(self, folder, executor):
        self.folder, self.tables, self.meanings = folder, {}, {}
        artifacts = Artifacts(folder / "artifacts")
        self.runner = Runner(os.urandom(8).hex(), executor, artifacts, date(2025, 4, 10))
        self.catalog = Catalog(self.tables, "t", self.meanings.__getitem__)

    def add(self, data, name="t", **meaning):
        self.tables[name] = make_table(self.folder / "tables", data, name)
        self.meanings[name] = Meaning(**meaning)

    def run(self, plan):
        return run_plan(plan, self.catalog, self.runner).outcome

    def rows(self, *steps):
        return self.run(Plan("t", steps)).result.rows

    def answer(self, *steps, **more):
        return answer_any(Plan("t", steps, **more), self.catalog, self.runner, "en")

    def behind(self, outcome, row, column, part="result"):
        place = Place(part=part, row=row, column=column)
        found = rows_behind(outcome.checked.plan, place, self.catalog, self.runner)
        return {table: rows.tolist() for table, rows in found.items() if len(rows)}


@pytest.fixture(scope="package")
def shared_bench(tmp_path_factory, service):
    return Bench(tmp_path_factory.mktemp("plans"), service.executor)


@pytest.fixture
def bench(shared_bench):
    shared_bench.tables.clear()
    return shared_bench
