"""The job that says which members are falling, or rising, and whether that is more than chance."""

from typing import Annotated, Literal

from core.evidence.runner import Runner
from core.jobs.change_periods import TOO_SHORT
from core.jobs.findings.choosing import main_subject
from core.jobs.findings.dating import dated
from core.jobs.findings.explaining import explanation
from core.jobs.findings.levels import level, per_period
from core.jobs.findings.moves import member_moves
from core.jobs.findings.narrowing import in_one_unit, live_rows
from core.jobs.findings.subject import Subject, is_one_of
from core.jobs.findings.survey import Survey
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Parameters, Setting, Where
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.outcome import Outcome
from core.plan.words import condition, say
from core.plan.words.citing import cite_rounded
from core.plan.words.periods import when
from core.plan.words.phrases import Phrase, sentences
from schemas.answer import Answer, Option
from schemas.expression import Column, Named
from schemas.message import Language, msg
from schemas.plan import Aggregate, Filter, Select, Show, Sort, Step, Take
from schemas.program import ChartSpec
from schemas.trees import call

WAYS = {"falling": msg("Falling"), "rising": msg("Rising")}
ALLOWED = 0.05
MOST_TOLD = 3


class Movers(Parameters, frozen=True):
    """Which members of `by` are declining, or growing, over time: each one's recent level against
    its earlier one, and whether the move is beyond its usual ups and downs.
    """

    by: Annotated[str, ColumnName(msg("Split by"), "labels")]
    measure: Annotated[str | None, ColumnName(msg("Figure"), "numbers")] = None
    way: Annotated[Literal["falling", "rising"], Setting(msg("Look for"), choices=WAYS)] = "falling"
    where: Where = None


def _make(asked: Movers, catalog: Catalog, runner: Runner, language: Language) -> Prepared:
    meaning, rises = catalog.meaning(asked.table), asked.way == "rising"
    where = live_rows(meaning, asked.where)
    rows = dated(Subject(catalog, runner, asked.table, language, where=where))
    subject = in_one_unit(main_subject(rows, Column(asked.measure) if asked.measure else None))
    survey = Survey(subject, asked.by)
    if (timeline := survey.timeline) is None:
        raise PlanError(TOO_SHORT)
    moves = [m for m in member_moves(survey, ALLOWED) if m.shift.shape != "spike"]
    moves = [move for move in moves if (move.shift.size > 0) == rises]
    before, after = (moves[0].shift.before, moves[0].shift.after) if moves else _lately(survey)
    key, then, now = Column(asked.by), level(survey, before), level(survey, after)
    change = Named(msg("Change"), call("minus", now, then))
    growth = Named(msg("Growth"), call("growth", now, then))
    narrowing: list[Step] = [Filter(call(">" if rises else "<", change, 0))]
    if moves:
        narrowing.append(Filter(is_one_of(asked.by, *(move.member for move in moves))))
    plan = subject.plan(
        Aggregate((then, now, change, growth), (key,)),
        Sort(change, descending=rises),
        Show(),
        *narrowing,
        Take(len(moves) or 1, change, largest=rises),
        Select((key, then, now, change)),
    )
    things = subject.naming.things(key)

    def tell(outcome: Outcome) -> str:
        result, said = outcome.result, list[Phrase]()
        earlier, later = when(timeline.span(before)), when(timeline.span(after))
        for row in range(min(result.total_rows, MOST_TOLD)):
            member, early, late = (cite_rounded(outcome, result, row, n) for n in range(3))
            what = msg("{figure} for {member}", figure=subject.name, member=member)
            moved = msg("{what} rose", what=what) if rises else msg("{what} fell", what=what)
            now = msg("{amount} {when}", amount=per_period(survey, late, after), when=later)
            then = msg("{amount} {when}", amount=early, when=earlier)
            said.append(
                msg("{headline}: {now}, against {then}", headline=moved, now=now, then=then)
            )
        if not result.total_rows:
            span = {"things": things, "later": later, "earlier": earlier}
            said.append(
                msg("none of the {things} was higher {later} than {earlier}", **span)
                if rises
                else msg("none of the {things} was lower {later} than {earlier}", **span)
            )
        elif moves:
            said.append(msg("that is against the rest, and beyond the usual ups and downs"))
        else:
            said.append(msg("that is the largest move, but none is clearly apart from the rest"))
        return sentences(said, language)

    def finish(answer: Answer, outcome: Outcome) -> None:
        headings, unit = outcome.shown.headings, outcome.shown.fields[-2].unit
        answer.chart = ChartSpec(kind="variance", x=headings[-5], y=[headings[-2]], unit=unit)
        for move in moves[:1]:
            ways = explanation(survey, move.shift, is_one_of(move.by, move.member))
            answer.offers += [Option(label=say(label, language), plan=on) for label, on in ways]
        if subject.where:
            test = condition(subject.where, catalog, asked.table)
            answer.notes.append(msg("Counted: the rows where {test}.", test=test))

    understood = msg("Which {things} are falling in {figure}", things=things, figure=subject.name)
    if rises:
        understood = msg(
            "Which {things} are rising in {figure}", things=things, figure=subject.name
        )
    return Prepared(plan, tell, understood, finish)


def _lately(survey: Survey) -> tuple[list[int], list[int]]:
    """The last few periods, and as many before them."""
    assert survey.timeline
    places = [*range(len(survey.timeline.periods))]
    count = min(len(places) // 2, 7 if survey.timeline.grain == "day" else 3)
    return places[-2 * count : -count], places[-count:]


MOVERS = Job("movers", msg("Who is falling or rising"), Movers, _make)
