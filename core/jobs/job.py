"""What a job is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from core.evidence.runner import Runner
from core.jobs.parameters import Parameters
from core.meaning import Catalog
from core.plan.outcome import Outcome, Teller
from core.plan.words.sentence import tell
from schemas.answer import Answer
from schemas.message import Language, Message
from schemas.plan import JobCall, Plan

P = TypeVar("P", bound=Parameters)


@dataclass(frozen=True)
class Prepared:
    plan: Plan
    teller: Teller = tell
    understood: Message | None = None  # in place of the Plan's steps in words
    # Adds to the Answer what a Plan cannot say: a chart's columns, notes, ways on.
    finish: Callable[[Answer, Outcome], None] | None = None


@dataclass(frozen=True)
class Job(Generic[P]):
    """The docstring of `parameters` tells a model what the job is for."""

    name: str  # stored in pins and reports, so it never changes
    title: Message
    parameters: type[P]
    # It may run Plans of its own, and raises `PlanError`. The language is for labels in cells.
    make: Callable[[P, Catalog, Runner, Language], Prepared]
    # Best first, and none when the files do not suit. It runs no Plan: a page calls it often.
    propose: Callable[[Catalog], Sequence[P]] = lambda _: ()

    def call(self, parameters: P) -> JobCall:
        return parameters.call(self.name)

    def plan(self, parameters: P) -> Plan:
        """For a button or a reading. It has no steps until it is prepared."""
        return Plan(parameters.table, job=self.call(parameters))

    def prepare(
        self, parameters: P, catalog: Catalog, runner: Runner, language: Language
    ) -> Prepared:
        parameters.require_names(catalog)
        made = self.make(parameters, catalog, runner, language)
        return replace(made, plan=replace(made.plan, job=self.call(parameters)))
