"""The one way from a model's Program to an answered Answer."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from core.evidence.account import account_of, names_unread_column
from core.evidence.audit import audit
from core.evidence.audit.sums import misuses
from core.evidence.code.tracing import trace
from core.evidence.facts.ledger import Ledger
from core.evidence.gate import check, check_terms
from core.evidence.grid import Grid
from core.evidence.missing_periods import missing_period, no_data_reply
from core.evidence.question import Question
from core.evidence.result_table import result_table
from core.evidence.run import FalseResultError, Run
from core.evidence.runner import Runner
from core.evidence.slots import fill, slot_names, unfilled
from core.evidence.source_decimals import SourceDecimals
from core.evidence.sources import notes_on, sources_of, tables_read
from core.evidence.tags import Lexicon
from core.evidence.verdict import Verdict
from core.exports.outgoing import Outgoing
from core.meaning import Catalog
from core.present.charts import choose_chart
from core.present.translations import translate
from core.store.table import Table
from sandbox import RunError
from schemas.answer import Answer, Download, Engine, Fact, Status, TraceStep
from schemas.kinds import Subject
from schemas.message import Language, Message, msg
from schemas.program import Program, RunFailure

MAX_VALUES = 2000

Overview = Callable[[Subject, str, Language], Table]  # of a table, by its name


class Proof:
    """The runs, facts and downloads of one question, and the gate over them."""

    def __init__(
        self, question: Question, catalog: Catalog, runner: Runner, overview: Overview
    ) -> None:
        self.question, self.catalog, self.runner = question, catalog, runner
        self._overview = overview
        self.runs: list[Run] = []
        self.facts: list[Fact] = []  # observed outside the results
        self.downloads: list[Download] = []
        self.trace: list[TraceStep] = []
        self._verdicts: dict[str, Verdict] = {}
        self._results: dict[str, Answer] = {}  # by run
        self._left_out: list[Message] = []

    def prove(self, program: Program, engine: Engine) -> Answer:
        """Runs a Program and gates its sentence. A fault of the run is an Answer too."""
        try:
            return self.answer(self.run(program).sentence, engine)
        except (RunError, FalseResultError) as error:
            status: Status = "failed" if isinstance(error, RunError) else "declined"
            return self.question.reply(status, engine, self._said(error.message))

    def table_for(self, program: Program) -> Table:
        """The table that the program sees as `df`."""
        if program.subject == "data":
            return self.catalog.tables[program.table]
        return self._overview(program.subject, program.table, self.question.language)

    def run(self, program: Program) -> Run:
        """Raises `RunError`, or `FalseResultError`."""
        started = perf_counter()
        run = self._execute(program)
        if reasons := audit(run, self.runs, self.question, self.catalog):
            raise FalseResultError(reasons)
        self.runs.append(run)
        self.observe(Fact(key=f"script:{run.name}:exit=0", value=None, origin=run.origin))
        self.trace.append(TraceStep(kind="run", summary=run.name, seconds=perf_counter() - started))
        if program.export:
            self.export(program.export)
        return run

    def observe(self, fact: Fact) -> None:
        self.facts.append(fact)
        self._verdicts.clear()

    def export(self, name: str) -> Download:
        """Of the last run's result."""
        artifacts, run = self.runner.artifacts, self.runs[-1]
        outgoing = Outgoing(self._result(run), self.catalog.tables, artifacts)
        file = artifacts.keep_bytes(outgoing.table_file(Path(name).suffix))
        rows = outgoing.cells.table.num_rows if outgoing.cells else 0
        download = Download(name=name, file=file, rows=rows, left_out=run.shown.total_rows - rows)
        self.downloads.append(download)
        self._left_out += [note for note in outgoing.notes if note not in self._left_out]
        self.observe(Fact(key=f"export:{name}", value=rows, labels=[name]))
        return download

    def check(self, text: str) -> Verdict:
        if text not in self._verdicts:
            started = perf_counter()
            verdict = self._verdicts[text] = check(text, self._ledger)
            refused = {refusal.claim: refusal.reason for refusal in verdict.refusals}
            step = TraceStep(
                kind="gate",
                summary=f"{len(verdict.claims)} proven, {len(verdict.refusals)} refused",
                seconds=perf_counter() - started,
                detail={"refused": refused} if refused else {},
            )
            self.trace.append(step)
        return self._verdicts[text]

    def answer(self, text: str | None, engine: Engine) -> Answer:
        """What the gate refuses is left out, with a note."""
        verdict = self.check(text) if text else Verdict("")
        if not self.runs and not (verdict.claims or (verdict.verified_text and self.facts)):
            declined = msg("No answer could be proven from your data. Try asking in other words.")
            return self.question.reply("declined", engine, self._said(declined))
        missing = missing_period(self.runs[-1], self.question) if self.runs else None
        if missing and missing.emptied_the_result:
            return no_data_reply(missing, self.question, engine)
        plain = self._said(msg("The result is in the table."))
        answer = self.question.reply("answered", engine, verdict.verified_text or plain)
        answer.claims = verdict.claims
        answer.facts = list({fact.key: fact for fact in (*verdict.facts, *self.facts)}.values())
        answer.downloads, answer.trace = self.downloads, self.trace
        if self.runs:
            self._add_result(answer, self.runs[-1])
        answer.notes += [missing.note] if missing else []
        answer.notes += self._left_out
        if verdict.refusals:
            answer.notes.insert(
                0, msg("Part of the reply could not be proven, so it was left out.")
            )
        return answer

    @property
    def _ledger(self) -> Ledger:
        return Ledger(self.question.text, self.runner.today, self.catalog, self.runs, self.facts)

    def _said(self, message: Message) -> str:
        return translate(message, self.question.language)

    def _execute(self, program: Program) -> Run:
        table, names = self.table_for(program), slot_names(program.answer, program.understood_as)
        result = self.runner.run(program.code, table, self.catalog.tables, names)
        slots = {name: Grid(cells) for name, cells in result.slots.items()}
        if missing := unfilled(program.answer, slots) + unfilled(program.understood_as, slots):
            raise RunError(
                RunFailure(
                    kind="error",
                    message=msg("The reply refers to a figure that was never computed."),
                    reason=f"{', '.join(missing)}: a slot must be a variable of the code.",
                    exception="NameError",
                )
            )
        lexicon = Lexicon(tables_read(program, table, self.catalog), self.runner.today)
        flows = trace(program.code, lexicon, table.info.rows)
        decimals = SourceDecimals(lexicon.tables, flows)
        filled, understood = (
            fill(text, slots, program, self.question.language, decimals) if text else None
            for text in (program.answer, program.understood_as)
        )
        name = f"r{len(self.runs) + 1}"
        return Run(name, program, result, table, lexicon, flows, slots, filled, understood)

    def _add_result(self, answer: Answer, run: Run) -> None:
        answer.program = program = run.program
        answer.understood_as = self._understood(run)
        answer.values = [cell for row in run.direct.rows for cell in row][:MAX_VALUES]
        result = self._result(run)
        assert result.table
        answer.table, answer.sources = result.table, result.sources
        answer.chart = choose_chart(answer.table, program.chart)
        answer.notes = notes_on(run, answer.sources)
        answer.notes += [each.note for each in misuses(run, self.catalog)]

    def _understood(self, run: Run) -> str:
        """The model's own account if it holds, and always what the code really read."""
        told = run.understood.text if run.understood else ""
        holds = check_terms(told, self._ledger) and not names_unread_column(told, run)
        return "\n".join(filter(None, [told * holds, account_of(run, self.question.language)]))

    def _result(self, run: Run) -> Answer:
        """A run's table and sources, with no sentence. Their files are written once."""
        if run.name not in self._results:
            answer = self._results[run.name] = self.question.reply("answered", "builtin", "")
            answer.program, answer.sources = (
                run.program,
                sources_of(run, self.catalog, self.runner.artifacts),
            )
            answer.table = result_table(run, self.runner.artifacts)
        return self._results[run.name]
