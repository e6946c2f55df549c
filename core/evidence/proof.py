"""The one way from a Program to an answered Answer."""

from pathlib import Path
from time import perf_counter

from core.evidence.audit import audit
from core.evidence.code.tracing import trace
from core.evidence.facts.ledger import Ledger
from core.evidence.gate import check, check_terms
from core.evidence.grid import Grid
from core.evidence.inquiry import Inquiry
from core.evidence.missing_periods import missing_period, no_data_reply
from core.evidence.result_table import result_table
from core.evidence.run import FalseResultError, Run
from core.evidence.slots import fill, slot_names, unfilled
from core.evidence.source_decimals import SourceDecimals
from core.evidence.sources import notes_on, sources_of, tables_read
from core.evidence.tags import Lexicon
from core.evidence.verdict import Verdict
from core.exports.outgoing import Outgoing
from core.present.charts import choose_chart
from core.present.translations import translate
from sandbox import RunError
from schemas.answer import Answer, Download, Engine, Fact, TraceStep
from schemas.message import Message, msg
from schemas.program import Program, RunFailure

MAX_VALUES = 2000


class Proof:
    """The runs, facts and downloads of one question, and the gate over them."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry
        self.runs: list[Run] = []
        self.facts: list[Fact] = []  # observed outside the results
        self.downloads: list[Download] = []
        self.trace: list[TraceStep] = []
        self._verdicts: dict[str, Verdict] = {}
        self._results: dict[str, Answer] = {}  # by run
        self._left_out: list[Message] = []

    def run(self, program: Program) -> Run:
        """Raises `RunError`, or `FalseResultError`."""
        started = perf_counter()
        run = self._execute(program)
        # A plan's code is our own, and a person may have edited it away from the question.
        if program.old_plan is None and (reasons := audit(run, self.runs, self.inquiry)):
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
        inquiry, run = self.inquiry, self.runs[-1]
        outgoing = Outgoing(self._result(run), inquiry.tables, inquiry.artifacts)
        file = inquiry.artifacts.keep_bytes(outgoing.table_file(Path(name).suffix))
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
        inquiry = self.inquiry
        verdict = self.check(text) if text else Verdict("")
        if not self.runs and not (verdict.claims or (verdict.verified_text and self.facts)):
            declined = msg("No answer could be proven from your data. Try asking in other words.")
            return inquiry.unanswered("declined", engine, translate(declined, inquiry.language))
        missing = missing_period(self.runs[-1], inquiry) if self.runs else None
        if missing and missing.emptied_the_result:
            return no_data_reply(missing, inquiry, engine)
        plain = translate(msg("The result is in the table."), inquiry.language)
        answer = inquiry.unanswered("answered", engine, verdict.verified_text or plain)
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
        return Ledger(self.inquiry, self.runs, self.facts)

    def _execute(self, program: Program) -> Run:
        inquiry = self.inquiry
        result = inquiry.run(program, slot_names(program.answer, program.understood_as))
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
        table = inquiry.table_for(program)
        lexicon = Lexicon(tables_read(program, table, inquiry), inquiry.today)
        flows = trace(program.code, lexicon, table.info.rows)
        decimals = SourceDecimals(lexicon.tables, flows)
        filled, understood = (
            fill(text, slots, program, inquiry.language, decimals) if text else None
            for text in (program.answer, program.understood_as)
        )
        name = f"r{len(self.runs) + 1}"
        return Run(name, program, result, table, lexicon, flows, slots, filled, understood)

    def _add_result(self, answer: Answer, run: Run) -> None:
        answer.program = program = run.program
        if run.understood and (program.old_plan or check_terms(run.understood.text, self._ledger)):
            answer.understood_as = run.understood.text
        answer.values = [cell for row in run.direct.rows for cell in row][:MAX_VALUES]
        result = self._result(run)
        assert result.table
        answer.table, answer.sources = result.table, result.sources
        answer.chart = choose_chart(answer.table, program.chart)
        answer.notes = notes_on(run, answer.sources)

    def _result(self, run: Run) -> Answer:
        """A run's table and sources, with no sentence. Their files are written once."""
        if run.name not in self._results:
            answer = self._results[run.name] = self.inquiry.unanswered("answered", "builtin", "")
            answer.program, answer.sources = run.program, sources_of(run, self.inquiry)
            answer.table = result_table(run, self.inquiry.artifacts)
        return self._results[run.name]


def prove(inquiry: Inquiry, program: Program, engine: Engine) -> Answer:
    """Runs a Program and gates its sentence. A fault of the run is an Answer too."""
    proof = Proof(inquiry)
    try:
        return proof.answer(proof.run(program).sentence, engine)
    except RunError as error:
        return inquiry.unanswered("failed", engine, translate(error.message, inquiry.language))
    except FalseResultError as error:
        return inquiry.unanswered("declined", engine, translate(error.message, inquiry.language))
