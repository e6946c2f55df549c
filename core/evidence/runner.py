"""Where one workspace's code runs, and where its results are kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from threading import Event

from core.store.artifacts import Artifacts
from core.store.table import Table
from sandbox import Executor
from schemas.program import Job, Result


@dataclass(frozen=True)
class Runner:
    workspace: str
    executor: Executor
    artifacts: Artifacts
    today: date = field(default_factory=date.today)
    cancel: Event = field(default_factory=Event)

    def run(
        self, code: str, focus: Table, tables: Mapping[str, Table], slots: Sequence[str] = ()
    ) -> Result:
        """`focus` is `df`. Raises `sandbox.RunError`."""
        paths = {name: table.path for name, table in tables.items()} | {focus.name: focus.path}
        job = Job(self.workspace, code, paths, focus.name, tuple(slots), self.today.isoformat())
        return self.executor.run(job, self.cancel)
