"""The answers about the data itself: its files, a table's profile, the quality findings."""

from dataclasses import replace

from core.evidence.plan_answer import answer_of, export
from core.evidence.plan_run import run_plan
from core.evidence.runner import Runner
from core.exports.cited import hidden_in
from core.meaning import Catalog
from core.plan.outcome import Outcome
from core.present.translations import translate
from core.store.table import Table
from schemas.answer import Answer
from schemas.expression import Column, Figure, Named
from schemas.meaning import Meaning
from schemas.message import Language, Message, msg
from schemas.plan import Aggregate, Extra, Plan, Select

MOST_NAMED = 12
HEADINGS = {
    "files": {
        "name": msg("File"),
        "format": msg("Format"),
        "bytes": msg("Size in bytes"),
        "sheets": msg("Sheets"),
        "rows": msg("Rows"),
    },
    "profile": {
        "column": msg("Column"),
        "kind": msg("Type"),
        "empty": msg("Empty cells"),
        "distinct": msg("Different values"),
        "least": msg("From"),
        "most": msg("To"),
    },
    "findings": {"message": msg("Finding"), "column": msg("Column"), "count": msg("Rows")},
}


def answer_overview(
    asked: Plan, overview: Table, catalog: Catalog, runner: Runner, language: Language
) -> Answer:
    """Asked with an Aggregate, the direct answer about the files is their number."""
    shown = Select(tuple(Named(label, Column(c)) for c, label in HEADINGS[asked.subject].items()))
    sizes = [Named(msg("Rows"), Figure("max", Column("rows")))] * (asked.subject == "profile")
    size = Extra("size", Plan(overview.name, (Aggregate((*sizes, Figure("count"))),)))
    plan = replace(asked, table=overview.name, steps=(shown,), extras=(size,), export=None)
    alone = Catalog({overview.name: overview}, overview.name, lambda name: Meaning())
    run = run_plan(plan, alone, runner, language)
    answer = answer_of(run, runner, _tell)
    answer.understood_as = translate(_restated(asked), language)
    if asked.subject == "files" and not asked.steps:
        answer.values = [row[0] for row in run.outcome.result.rows]
    else:
        answer.values = run.outcome.parts["size"].rows[0]
    if answer.program and answer.table:
        changes = {"table": asked.table, "plan": asked, "checked": None}
        answer.program, answer.chart = answer.program.model_copy(update=changes), None
        answer.table.part = None  # its rows are not the file's, so there is nothing to trace
    for fact in answer.facts:
        fact.place = None
    for source in answer.sources:  # it tells of cells that Excel may hide
        source.hidden = hidden_in(catalog.tables[asked.table])
    if answer.program and asked.export:
        answer.program.export = f"{asked.subject}.{asked.export}"
        export(answer, answer.program.export, catalog, runner.artifacts)
    return answer


def _tell(outcome: Outcome) -> str:
    size, listed = outcome.parts["size"], outcome.result
    count = outcome.cite(size, 0, len(size.fields) - 1)
    if outcome.asked.subject == "files":
        sentence = msg("Files in this workspace: {count}.", count=count)
    elif outcome.asked.subject == "findings":
        sentence = msg("Open findings of the data-quality review: {count}.", count=count)
    else:
        names = [outcome.cite(listed, row, 0) for row in range(min(listed.total_rows, MOST_NAMED))]
        joined = ("、" if outcome.language == "zh" else ", ").join(names)
        sentence = msg(
            "This table has {rows} rows and {count} columns: {names}.",
            rows=outcome.cite(size, 0, 0),
            count=count,
            names=joined + "…" * (listed.total_rows > MOST_NAMED),
        )
    return translate(sentence, outcome.language)


def _restated(asked: Plan) -> Message:
    if asked.subject == "files":
        return msg("The list of files")
    if asked.subject == "profile":
        return msg("What each column of {table} holds", table=asked.table)
    return msg("The data-quality findings for {table}", table=asked.table)
