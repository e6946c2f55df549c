"""What every answer passes before it is shown: doubts about the reading, and caveats."""

from dataclasses import replace
from functools import partial
from threading import Event

from core.evidence.runner import Runner
from core.meaning import Catalog
from core.quality.caveats import used_positions
from core.store.source_rows import coverage_notes
from core.workspace.answering import attempt
from core.workspace.doubts import Answering, Trial, corrected
from core.workspace.options import unless_in_doubt
from core.workspace.overlaps import held_back_notes
from core.workspace.plans import WorkspacePlans
from schemas.answer import Answer
from schemas.meaning import Corrections
from schemas.message import Language
from schemas.plan import Plan
from schemas.table import Replies


class WorkspaceQualifying(WorkspacePlans):
    def planned(
        self,
        plan: Plan,
        language: Language,
        cancel: Event | None = None,
        assuming: Corrections | None = None,
    ) -> Answer:
        """A Plan's answer as it is shown, with its caveats. It joins no chat."""
        catalog, runner = self.catalog(), self.runner(cancel)
        if plan.table in catalog.tables:
            catalog = replace(catalog, focus=plan.table)

        def answer_from(tables: Catalog) -> Answer:
            work = partial(self.answer_for, plan, tables, runner, language)
            return attempt("builtin", language, work)

        first = answer_from(corrected(catalog, assuming or {}))
        answer = self._qualify(first, catalog, runner, answer_from, assuming)
        for option in answer.options:
            option.plan = option.plan or plan
        return answer

    def _qualify(
        self,
        answer: Answer,
        catalog: Catalog,
        runner: Runner,
        answer_from: Answering | None = None,
        assuming: Corrections | None = None,
    ) -> Answer:
        trial = Trial(catalog, runner, self.files(), partial(self._catalog_if, catalog.focus))
        answer = unless_in_doubt(answer, trial.assuming(assuming or {}), answer_from)
        if answer.program and answer.program.subject == "data":
            originals, overlaps = self.library.tables(), self.library.overlaps()
            for source in (source for source in answer.sources if source.table in originals):
                answer.notes += coverage_notes(source, originals)
                answer.notes += held_back_notes(originals[source.table].info, overlaps)
                answer.notes += self.faults() if originals[source.table].info.stacked_from else []
                used = used_positions(source, self.artifacts)
                answer.notes += self._review(source.table, originals).caveats(source.columns, used)
        return answer

    def _catalog_if(self, focus: str, replies: Replies) -> Catalog:
        with self.locked():
            return self.meanings.catalog(self._fixed(self.library.tables_if(replies)), focus)
