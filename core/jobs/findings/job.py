"""The job that says what stands out: all of it, or one story with its chart."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from core.evidence.runner import Runner
from core.jobs.findings.choosing import about, subjects_of
from core.jobs.findings.dating import dated
from core.jobs.findings.narrowing import in_one_unit, live_rows, sides
from core.jobs.findings.outliers import largest_rows
from core.jobs.findings.overview import overview
from core.jobs.findings.search import find_stories
from core.jobs.findings.story import Kind, Story
from core.jobs.findings.subject import Subject
from core.jobs.findings.survey import Survey
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.meaning import Catalog
from core.plan.outcome import Outcome
from core.plan.words import condition, title
from core.plan.words.phrases import sentences
from core.present.translations import translate
from schemas.answer import Answer, Option
from schemas.expression import Column
from schemas.message import Language, Message, msg
from schemas.plan import Extra, Plan
from schemas.program import ChartSpec

KINDS = {
    "trend": msg("A trend or a break"),
    "falling": msg("One that is falling behind"),
    "rising": msg("One that is pulling ahead"),
    "gap": msg("A rate far from the others"),
    "outlier": msg("Unusually large rows"),
    "concentration": msg("A few that make up most"),
    "fault": msg("A fault in the data"),
}
NOTHING = msg("nothing stands out beyond the usual ups and downs")
NO_HISTORY = msg("The file has too few dates to look for a trend.")


class Findings(Parameters, frozen=True):
    """What stands out in a table, tested against chance: a trend or a break, a member that moves
    against the rest, a thin margin, unusually large rows, concentration, a fault in the data.
    For "summarise this", "what should I know?" and "anything unusual?".
    """

    measure: Annotated[str | None, ColumnName(msg("Figure"), "numbers")] = None
    by: Annotated[str | None, ColumnName(msg("Split by"), "labels")] = None
    only: Annotated[Kind | None, Setting(msg("Look for"), choices=KINDS)] = None
    most: Annotated[int, Field(ge=1), Setting(msg("Findings, at most"), is_rare=True)] = 5
    where: Where = None


def look(
    asked: Findings, catalog: Catalog, runner: Runner, language: Language
) -> tuple[list[Survey], list[Story]]:
    meaning = catalog.meaning(asked.table)
    where = live_rows(meaning, asked.where)
    rows = dated(Subject(catalog, runner, asked.table, language, where=where))
    if (date := rows.date) and (date in meaning.about("hired") or date == meaning.date("other")):
        rows = replace(rows, day=None)  # a list of staff or of stock does not record each month
    if asked.measure:
        subjects = [*map(in_one_unit, sides(about(rows, Column(asked.measure))))]
    else:
        subjects = subjects_of(rows)
    surveys = [Survey(subject, asked.by) for subject in subjects or [rows]]
    stories = find_stories(rows, surveys, asked.only)
    if asked.where:  # the review is of the whole table
        stories = [story for story in stories if story.kind != "fault"]
    return surveys, stories[: asked.most]


def scope_note(story: Story, catalog: Catalog) -> list[Message]:
    test = story.where and condition(story.where, catalog, story.table.table)
    return [msg("Counted: the rows where {test}.", test=test)] if test else []


def _make(asked: Findings, catalog: Catalog, runner: Runner, language: Language) -> Prepared:
    surveys, stories = look(asked, catalog, runner, language)
    if asked.only == "outlier" and not stories and len(surveys[0].amounts):
        stories = [largest_rows(surveys[0])]
    lead = [] if asked.only and stories else [overview(surveys[0])]
    shown, told = [*stories, *lead][0], {f"finding {n}": s for n, s in enumerate(lead + stories)}
    extras = tuple(Extra(name, story.figures) for name, story in told.items())

    def tell(outcome: Outcome) -> str:
        first, *others = (story.told(outcome, name) for name, story in told.items())
        if not stories:
            return "\n".join([first, sentences([NOTHING], language)])
        return "\n".join([first, *(f"• {line}" for line in others)])

    def finish(answer: Answer, outcome: Outcome) -> None:
        answer.chart = None
        if shown.chart and outcome.shown.total_rows > 1:
            table = outcome.shown
            x, y = table.headings[table.cells.labels - 1 :][:2]
            unit, named = table.fields[table.cells.labels].unit, title(shown.title, language)
            answer.chart = ChartSpec(kind=shown.chart, x=x, y=[y], title=named, unit=unit)
        notes = [n for s in told.values() for n in (*scope_note(s, catalog), *s.notes)]
        timeline = surveys[0].timeline
        notes += [NO_HISTORY] * (not stories and (not timeline or len(timeline.periods) < 6))
        answer.notes += {str(note): note for note in notes}.values()
        ways = [(title(s.title, language), FINDINGS.plan(asked.but(only=s.kind))) for s in stories]
        if not lead:
            ways = [(translate(label, language), plan) for label, plan in shown.offers]
        answer.offers += [Option(label=label, plan=plan) for label, plan in ways]

    understood = msg("What stands out in {table}", table=asked.table)
    if asked.only:
        understood = msg("{question}: {kind}", question=understood, kind=KINDS[asked.only])
    plan: Plan = replace(shown.table, extras=extras)
    return Prepared(plan, tell, understood, finish)


FINDINGS = Job("findings", msg("What stands out"), Findings, _make)
