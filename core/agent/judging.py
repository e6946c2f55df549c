"""Decides whether the model's words may go to the person, and makes the Answer."""

from dataclasses import dataclass

from core.agent.guard import false_claims
from core.agent.planner import Tracker
from core.agent.prompting import clip, harness, quoted
from core.agent.recipes import recipes_for
from core.agent.task import SentBackError, Task
from core.evidence import Run, Verdict
from core.language.values import value_index
from core.present.translations import translate
from schemas.answer import Answer, Option, Status
from schemas.message import msg

MAX_OPTIONS = 4


@dataclass(frozen=True)
class Draft:
    text: str
    runs: list[Run] | None = None  # those whose sentences it is; None for prose


@dataclass
class Judge:
    task: Task
    tracker: Tracker

    def vet_draft(self, draft: Draft) -> None:
        """Raises `SentBackError`."""
        if not self._is_grounded(draft.text):
            said = harness("nothing_computed", claim=quoted(clip(draft.text, 200)))
            raise SentBackError("interception", draft.text, said)
        self.vet(draft.text, filled=draft.runs is not None)

    def accept(self, draft: Draft) -> Answer:
        """For a vetted draft. Raises `SentBackError` while a part of the request is open."""
        proof = self.task.proof
        open_parts = self.tracker.open_parts(draft.runs or proof.runs, proof.downloads)
        if figures := [part for part in open_parts if not part.is_export and proof.runs]:
            said = harness("open_parts", parts="\n".join(map(str, figures)))
            raise SentBackError("interception", "open: " + " ".join(map(str, figures)), said)
        if any(part.is_export for part in open_parts):
            raise SentBackError("interception", "open: the export", harness("open_export"))
        return self._answer(draft.text, draft.runs)

    def vet(self, text: str, filled: bool = False) -> Verdict:
        """A `filled` sentence holds cells, so under privacy none of it is quoted back."""
        unseen = filled and not self.task.shows_results
        if claims := self._false_claims(text):
            said = harness("never_happened", claim="your `answer`" if unseen else quoted(claims[0]))
            raise SentBackError("interception", claims[0], said)
        verdict = self.task.proof.check(text)
        if verdict.passed:
            return verdict
        lines = [f"- {quoted(refusal.claim)}: {refusal.reason}" for refusal in verdict.refusals]
        listed = "\n".join(lines[:8])
        if not self.task.shows_results:
            listed = "\n".join(f"- {quoted(r.claim)}" for r in verdict.refusals if r.claim in text)
        said = harness("unsupported_unseen") if unseen else harness("unsupported", refusals=listed)
        raise SentBackError("interception", "\n".join(lines), said)

    def without_answer(self, status: Status, text: str, options: list[str]) -> Answer:
        """The model's reason for declining, or its question back. Raises `SentBackError`."""
        verdict, proof = self.vet(text), self.task.proof
        offered = [Option(label=label) for label in options if proof.check(label).passed]
        answer = self.task.question.reply(status, "model", text, offered[:MAX_OPTIONS])
        answer.claims, answer.facts = verdict.claims, verdict.facts
        return answer

    def salvage(self, draft: Draft | None) -> Answer:
        """When tries run out: the verified part, and a note on what is missing."""
        proof, text = self.task.proof, draft.text if draft else ""
        if not self._is_grounded(text):
            return self.give_up()
        claims = self._false_claims(text)
        for claim in claims:
            text = text.replace(claim, "")
        answer = self._answer(text.strip() or None, draft.runs if draft else None)
        if answer.status != "answered":
            return answer
        open_parts = self.tracker.open_parts((draft and draft.runs) or proof.runs, proof.downloads)
        if claims or any(part.is_export for part in open_parts):
            answer.notes.append(
                msg("The model spoke of a step that it never took, so that was left out.")
                if claims
                else msg("The file you asked for was not made. You can download the table here.")
            )
        answer.notes += [
            msg("This part was not answered: {part}", part=part.text)
            for part in open_parts
            if not part.is_export and proof.runs
        ]
        return answer

    def give_up(self) -> Answer:
        task = self.task
        reason = msg(
            "The model gave no answer that could be proven from your data. Try asking in other "
            "words, or name the columns you mean."
        )
        return task.question.reply("declined", "model", translate(reason, task.question.language))

    def _answer(self, text: str | None, runs: list[Run] | None) -> Answer:
        answer = self.task.proof.answer(text, "model")
        earlier = runs[:-1] if runs and answer.status == "answered" else []
        answer.values[:0] = [cell for run in earlier for row in run.direct.rows for cell in row]
        answer.text = "\n".join([answer.text, *dict.fromkeys(self.tracker.impossible.values())])
        answer.downloads = list({download.name: download for download in answer.downloads}.values())
        return answer

    def _is_grounded(self, text: str) -> bool:
        """A look at a file supports talk of the file. Talk of its rows needs code."""
        task = self.task
        if task.proof.runs or not task.observed:
            return bool(task.proof.runs)
        if any(recipe.about_files for recipe in recipes_for(task.question.text, 1)):
            return True
        return not self._cells_in(text) and bool(task.proof.check(text).claims)

    def _cells_in(self, text: str) -> list[str]:
        """Without the shortest, such as "A" or "No", which are everyday words too."""
        found = value_index(self.task.catalog.tables[self.task.focus]).find(text)
        return [each.value for each in found if len(each.value.encode()) > 3]

    def _false_claims(self, text: str) -> list[str]:
        made = [download.name for download in self.task.proof.downloads]
        from_data = [file.name for file in self.task.workspace.files()] + self._cells_in(text)
        return false_claims(text, self.task.called, made, from_data)
