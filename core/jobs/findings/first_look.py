"""The findings as they stand under a table's profile. Nothing is stored."""

from dataclasses import dataclass, replace

from core.evidence.plan_run import run_plan
from core.evidence.runner import Runner
from core.jobs.findings.job import FINDINGS, Findings, look, scope_note
from core.jobs.findings.overview import overview
from core.jobs.findings.story import Kind, Story
from core.meaning import Catalog
from core.plan.outcome import Part
from core.plan.words.citing import cell_words
from core.present.numbers import is_number
from schemas.message import Language, Message
from schemas.plan import Extra, Plan
from schemas.trees import columns_used


@dataclass(frozen=True)
class Card:
    kind: Kind
    text: str
    notes: list[Message]
    points: list[tuple[str, float]]  # for a small chart
    is_line: bool
    marked: range
    plan: Plan  # opens it as an answer
    fault: str | None


def first_look(
    catalog: Catalog, table: str, runner: Runner, language: Language
) -> list[Card] | None:
    """None while a question about how to read the file bears on what would be said."""
    asked, doubts = Findings(table=table), catalog.tables[table].info.open_doubts
    surveys, stories = look(asked, catalog, runner, language)
    plans = [story.figures for story in (*stories, overview(surveys[0]))]
    used = {column for plan in plans for column in columns_used(plan, table)}
    if any(doubt.bears_on(used) for doubt in doubts):
        return None
    return [_card(story, asked, catalog, runner, language) for story in stories]


def _card(story: Story, asked: Findings, catalog: Catalog, runner: Runner, lang: Language) -> Card:
    plan = replace(story.sketch or story.table, extras=(Extra("figures", story.figures),))
    outcome = run_plan(plan, catalog, runner, lang).outcome
    return Card(
        story.kind,
        outcome.resolve(story.told(outcome, "figures"))[0],
        [*scope_note(story, catalog), *story.notes],
        _points(outcome.result, lang),
        story.chart == "line",
        story.marked,
        FINDINGS.plan(asked.but(only=story.kind)),
        story.fault,
    )


def _points(part: Part, language: Language) -> list[tuple[str, float]]:
    labels = part.cells.labels
    if part.total_rows == 1 and not labels:
        pairs = [*zip(part.headings, part.rows[0], strict=True)]
    elif labels:
        key = part.fields[labels - 1]
        pairs = [(cell_words(row[labels - 1], key, language), row[labels]) for row in part.rows]
    else:
        pairs = [("", row[-1]) for row in part.rows]
    return [(label, cell if is_number(cell) else 0) for label, cell in pairs]
