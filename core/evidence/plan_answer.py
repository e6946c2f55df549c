"""A Plan's outcome as an Answer. Each figure is bound to its cell, so no gate is needed."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from core.evidence.grid import Grid
from core.evidence.plan_run import PlanRun, Positions
from core.evidence.runner import Runner
from core.evidence.sources import table_notes
from core.exports.cited import hidden_in
from core.exports.outgoing import Outgoing
from core.meaning import Catalog
from core.plan.charts import plan_chart
from core.plan.checks.extras import VOID
from core.plan.errors import PlanError
from core.plan.layout import Layout, as_it_is, laid_out
from core.plan.outcome import Citation, Outcome, Teller
from core.plan.words import restate
from core.plan.words.sentence import tell
from core.present.translations import translate
from core.store.artifacts import Artifacts
from schemas.answer import (
    Answer,
    Claim,
    Download,
    Fact,
    Option,
    Origin,
    ResultTable,
    Source,
    Status,
    TraceStep,
)
from schemas.message import Language, Message, msg
from schemas.plan import Aggregate
from schemas.program import ChartSpec, Program
from schemas.trees import columns_used

MOST_VALUES = 2000
MOST_PLACES = 3000  # cells of a pivot that can be traced from the page


def refusal(error: PlanError, language: Language) -> Answer:
    can_be_settled = any(each.corrections for each in error.alternatives)
    answer = unanswered(
        "needs_clarification" if can_be_settled else "declined", error.message, language
    )
    answer.options = [
        Option(label=translate(each.label, language), plan=each.plan, corrections=each.corrections)
        for each in error.alternatives
    ]
    return answer


def unanswered(status: Status, reason: Message, language: Language) -> Answer:
    text = translate(reason, language)
    return Answer(question="", language=language, status=status, engine="builtin", text=text)


def answer_of(run: PlanRun, runner: Runner, teller: Teller = tell) -> Answer:
    outcome = run.outcome
    plan, language = outcome.asked, outcome.language
    understood = restate(outcome.checked.plan, outcome.catalog, language)
    if has_nothing(outcome):
        reason = msg("No row matched: {question}", question=understood)
        if outcome.used_rows:
            reason = msg("The cells that this needs are empty: {question}", question=understood)
        return unanswered("declined", reason, language)
    text, citations = outcome.resolve(teller(outcome))
    answer = Answer(question="", language=language, status="answered", engine="builtin", text=text)
    answer.understood_as = understood
    answer.values = [cell for row in outcome.result.rows for cell in row][:MOST_VALUES]
    answer.table = _table(laid_out(outcome), runner.artifacts)
    for extra in plan.extras:
        if extra.title:
            answer.more_tables.append(_table(as_it_is(outcome.parts[extra.name]), runner.artifacts))
            answer.more_tables[-1].title = translate(extra.title, language)
    answer.program = _program(run, answer)
    answer.chart = plan_chart(outcome, answer.table)
    facts = [_fact(outcome, citation) for _, citation in citations]
    answer.facts = list({fact.key: fact for fact in facts}.values())
    answer.claims = [
        Claim(text=citation.text, start=start, end=start + len(citation.text), fact=fact.key)
        for (start, citation), fact in zip(citations, facts, strict=True)
    ]
    answer.sources = [_source(outcome, name, rows, runner) for name, rows in run.used.items()]
    for source in answer.sources:
        answer.notes += table_notes(outcome.catalog.tables[source.table], source.columns)
    answer.notes += run.cautions
    answer.offers = list(_offers(outcome))
    answer.trace = [TraceStep(kind="run", summary="r1", seconds=run.seconds)]
    if answer.program.export:
        export(answer, answer.program.export, outcome.catalog, runner.artifacts)
    return answer


def has_nothing(outcome: Outcome) -> bool:
    """A count of no rows is 0, but their total is not, and a list of them is no answer."""
    result = outcome.result
    if outcome.asked.job or outcome.asked.subject != "data" or result.total_rows > 1:
        return False
    if not result.total_rows:
        return not outcome.used_rows
    if result.fields[-1].kind == "boolean" and outcome.shown.total_rows == 1:
        figures = outcome.shown.rows[0][outcome.shown.cells.labels :]
        if None in figures and any(isinstance(step, Aggregate) for step in outcome.asked.steps):
            return True  # there is no yes or no about a figure that is missing
    return all(cell is None for cell in result.rows[0][result.cells.labels :] or [""])


def _table(layout: Layout, artifacts: Artifacts) -> ResultTable:
    grid = Grid(layout.cells)
    fields = dict(zip(grid.columns, layout.fields, strict=True))
    return ResultTable(
        columns=grid.columns,
        rows=grid.rows,
        total_rows=grid.total_rows,
        labels=grid.labels,
        percents=[name for name, field in fields.items() if field.percent],
        units={name: field.unit for name, field in fields.items() if field.unit},
        decimals={name: f.decimals for name, f in fields.items() if f.decimals > 2},
        file=None if grid.is_whole else artifacts.keep_table(layout.cells.table),
        part=layout.part,
        places=(layout.places or [])[: MOST_PLACES // max(1, len(fields))],
    )


def _program(run: PlanRun, answer: Answer) -> Program:
    plan = run.outcome.asked
    stem = Path(run.outcome.catalog.tables[plan.table].info.file).stem
    name = f"{stem}-result" if plan.subject == "data" else plan.subject
    return Program(
        code=run.code,
        table=plan.table,
        subject=plan.subject,
        chart=ChartSpec(kind=plan.chart) if plan.chart else None,
        export=f"{name}.{plan.export}" if plan.export else None,
        sheets_by=plan.sheets_by,
        plan=plan,
        checked=run.outcome.checked.plan,
    )


def _fact(outcome: Outcome, citation: Citation) -> Fact:
    part, place, info = (
        citation.part,
        citation.place,
        outcome.catalog.tables[outcome.asked.table].info,
    )
    origin = Origin(file_digest=info.file_digest, sheet=info.sheet, run="r1")
    if place is None:
        rows = translate(msg("Rows"), outcome.language)
        return Fact(key=f"{part.name}:rows", value=part.total_rows, column=rows, origin=origin)
    keys = [part.value(place.row, n) for n in range(min(part.cells.labels, place.column))]
    return Fact(
        key=f"{part.name}:{place.row + 1}:{part.headings[place.column]}",
        value=part.value(place.row, place.column),
        labels=[str(key) for key in keys if key is not None],
        column=part.headings[place.column],
        unit=part.fields[place.column].unit,
        percent=part.fields[place.column].percent,
        origin=origin,
        place=place,
    )


def _source(outcome: Outcome, name: str, rows: Positions | None, runner: Runner) -> Source:
    """Positions are kept only for a part of the table: all rows need no list."""
    table = outcome.catalog.tables[name]
    info, is_all = table.info, rows is None or len(rows) == table.info.rows
    named = {*columns_used(outcome.checked.plan, name)}
    stored = (field.stored for field in outcome.shown.fields if field.stored)
    named |= {column.name for column in stored if column.table is table}
    return Source(
        table=name,
        digest=info.digest,
        file=info.file,
        sheet=info.sheet,
        columns=[column.name for column in info.columns if column.name in named],
        total_rows=info.rows,
        used_rows=info.rows if rows is None else len(rows),
        positions_file=None
        if is_all
        else runner.artifacts.keep_table(pa.table({"position": rows})),
        fixes=info.fixes,
        hidden=hidden_in(table),
    )


def _offers(outcome: Outcome) -> Iterator[Option]:
    status, void = outcome.checked.void, outcome.parts.get(VOID)
    if status and void and any(row[-1] for row in void.rows):
        values = ", ".join(map(str, status.void))
        label = translate(msg("Leave out {values} from now on", values=values), outcome.language)
        left_out = status.model_copy(update={"left_out": True, "basis": "confirmed"})
        yield Option(label=label, plan=outcome.asked, corrections={outcome.asked.table: [left_out]})


def export(answer: Answer, name: str, catalog: Catalog, artifacts: Artifacts) -> None:
    outgoing = Outgoing(answer, catalog.tables, artifacts)
    file = artifacts.keep_bytes(outgoing.table_file(Path(name).suffix))
    rows = outgoing.cells.table.num_rows if outgoing.cells else 0
    left_out = (answer.table.total_rows if answer.table else 0) - rows
    answer.downloads = [Download(name=name, file=file, rows=rows, left_out=left_out)]
    answer.notes += outgoing.notes
