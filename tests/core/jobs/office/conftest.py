import os
from datetime import date
from functools import cache

import pandas as pd
import pytest

from core.evidence.runner import Runner
from core.jobs.answering import answer_any
from core.meaning import Catalog, infer_meaning
from core.store.artifacts import Artifacts
from tests.tables import make_table


class Office:
    """Tables with their inferred Meaning, and the real pool to run jobs in."""

    def __init__(self, folder, executor):
        self.folder, self.tables = folder, {}
        artifacts = Artifacts(folder / "artifacts")
        self.runner = Runner(os.urandom(8).hex(), executor, artifacts, date(2026, 6, 1))

    def add(self, name, data, **info):
        """Columns whose name ends in "date" are read as dates."""
        frame = pd.DataFrame(data)
        for column in frame.filter(regex="(?i)date$"):
            frame[column] = pd.to_datetime(frame[column])
        self.tables[name] = make_table(self.folder / "tables", frame, name, **info)

        @cache
        def meaning(name):
            table = self.tables[name]
            return infer_meaning(table, [t for t in self.tables.values() if t is not table])

        self.catalog = Catalog(self.tables, next(iter(self.tables)), meaning)

    def run(self, job, asked=None, language="en", **changes):
        """With no parameters, those that the Meaning proposes."""
        asked = (asked or job.propose(self.catalog)[0]).but(**changes)
        return answer_any(job.plan(asked), self.catalog, self.runner, language)


@pytest.fixture(scope="package")
def shared_office(tmp_path_factory, service):
    return Office(tmp_path_factory.mktemp("office"), service.executor)


@pytest.fixture
def office(shared_office):
    shared_office.tables.clear()
    return shared_office
