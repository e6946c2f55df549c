"""Running readings to see which of them differ. Those that give the same result are one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from core.analyst.readings import Reading
from core.evidence.plan_answer import has_nothing
from core.evidence.plan_run import PlanRun, run_plan
from core.evidence.runner import Runner
from core.jobs.answering import prepare
from core.jobs.job import Prepared
from core.meaning import Catalog
from core.meaning.corrections import with_item
from core.plan.errors import PlanError
from schemas.meaning import Meaning, Measure
from schemas.message import Language
from schemas.plan import Take
from schemas.trees import parts

DIGITS = 10  # that two figures must share to be the same


@dataclass(frozen=True, eq=False)
class Trial:
    reading: Reading
    prepared: Prepared | None = None
    run: PlanRun | None = None
    refusal: PlanError | None = None
    doubted: Measure | None = None  # a guess of the Meaning that this trial does without

    @property
    def is_empty(self) -> bool:
        return (
            self.run is None
            or has_nothing(self.run.outcome)
            or not self.run.outcome.result.total_rows
        )

    @cached_property
    def result(self) -> str:
        return self._cells(names_only=False)

    @cached_property
    def names(self) -> str:
        return self._cells(names_only=True)

    def _cells(self, names_only: bool) -> str:
        """Whatever their headings, and whatever their order unless they are a ranking."""
        assert self.run
        part = self.run.outcome.result
        kept = [
            n for n, field in enumerate(part.fields) if not (names_only and field.is_number and n)
        ]
        rows = ([_comparable(row[n]) for n in kept] for row in part.rows)
        cells = [sorted(map(repr, row)) for row in rows]
        is_ranked = names_only and any(parts(self.reading.plan, Take))
        return repr((part.total_rows, cells if is_ranked else sorted(cells)))


def _comparable(cell: object) -> object:
    return float(f"{cell:.{DIGITS}g}") if type(cell) in (int, float) else cell


class Bench:
    def __init__(self, catalog: Catalog, runner: Runner, language: Language) -> None:
        self.catalog, self.runner, self.language = catalog, runner, language
        self._trials: dict[int, Trial] = {}

    @property
    def runs(self) -> int:
        return len(self._trials)

    def trial(self, reading: Reading) -> Trial:
        """Raises `RunError`."""
        if id(reading) not in self._trials:
            self._trials[id(reading)] = self._tried(reading, self.catalog)
        return self._trials[id(reading)]

    def without_guesses(self, trial: Trial) -> Iterator[Trial]:
        """The same reading, were a column to add up freely that its name alone says does not."""
        guesses = trial.run.outcome.checked.guesses if trial.run else []
        for table, measure in (
            [] if trial.reading.is_settled or trial.reading.is_job else guesses[:1]
        ):
            freely = measure.model_copy(
                update={"adds": "freely", "sign": None, "basis": "confirmed"}
            )

            @cache
            def meaning(name: str, table: str = table, item: Measure = freely) -> Meaning:
                known = self.catalog.meaning(name)
                return with_item(known, item) if name == table else known

            tried = self._tried(trial.reading, replace(self.catalog, meaning=meaning))
            yield replace(tried, doubted=freely)

    def _tried(self, reading: Reading, catalog: Catalog) -> Trial:
        try:
            prepared = prepare(reading.plan, catalog, self.runner, self.language)
            return Trial(
                reading, prepared, run_plan(prepared.plan, catalog, self.runner, self.language)
            )
        except PlanError as error:
            return Trial(reading, refusal=error)


def distinct(trials: list[Trial]) -> list[Trial]:
    names_only = all(each.reading.asks_names for each in trials)
    results = {each.names if names_only else each.result: each for each in reversed(trials)}
    return [each for each in trials if each in results.values()]
