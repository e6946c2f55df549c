"""The job that explains a change between two periods."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from pydantic.json_schema import SkipJsonSchema

from core.evidence.runner import Runner
from core.jobs.change_parts import Comparison
from core.jobs.change_periods import latest_move, monthly_timeline, periods_of
from core.jobs.change_prices import price_volume_mix
from core.jobs.change_words import EFFECTS, FIGURES, Explanation
from core.jobs.findings.choosing import leading_amounts, main_subject
from core.jobs.findings.dating import dated
from core.jobs.findings.dimensions import dimensions_of
from core.jobs.findings.drivers import Drivers
from core.jobs.findings.narrowing import in_one_unit
from core.jobs.findings.subject import Subject
from core.jobs.job import Job, Prepared
from core.jobs.parameters import ColumnName, Formula, Parameters, Setting, Where
from core.meaning import Catalog
from core.plan.errors import PlanError
from core.plan.outcome import Outcome
from core.plan.words import say, title
from core.plan.words.periods import period_name
from schemas.answer import Answer, Option
from schemas.expression import Column, Expression, Figure
from schemas.message import Language, Message, msg
from schemas.plan import Aggregate, Extra
from schemas.program import ChartSpec

AGAINST = {"previous": msg("The period before"), "year": msg("A year earlier")}
CLOSE = 0.5  # of the best column's score: the figures cannot tell which is the story
CUT = msg("The file covers only a part of one period, so the same days of both are compared.")


class Change(Parameters, frozen=True):
    """Why a figure rose or fell: the column and the members that account for the change, and its
    price, volume and mix. `start` and `end` are the period in question, by default the last
    whole one. `said` is the way that the question says it moved.
    """

    measure: Annotated[str | None, ColumnName(msg("Figure"), "numbers")] = None
    formula: Annotated[SkipJsonSchema[Expression | None], Formula(msg("Figure"))] = None
    start: Annotated[dt.date | None, Setting(msg("From"))] = None
    end: Annotated[dt.date | None, Setting(msg("To"))] = None
    against: Annotated[Literal["previous", "year"], Setting(msg("Against"), choices=AGAINST)] = (
        "previous"
    )
    by: Annotated[str | None, ColumnName(msg("Split by"), "labels")] = None
    date: Annotated[str | None, ColumnName(msg("Date"), "dates", is_rare=True)] = None
    earlier_start: Annotated[dt.date | None, Setting(msg("Against, from"), is_rare=True)] = None
    earlier_end: Annotated[dt.date | None, Setting(msg("Against, to"), is_rare=True)] = None
    said: Literal["fell", "rose"] | None = None
    where: Where = None


def _make(asked: Change, catalog: Catalog, runner: Runner, language: Language) -> Prepared:
    comparison = _comparison(asked, Subject(catalog, runner, asked.table, language))
    subject, periods = comparison.subject, comparison.periods
    ranked = sorted(_drivers(comparison, asked.by), key=lambda d: (not d.members, -d.score))
    close = (d for d in ranked[1:2] if len(d.members) == 1 and d.score >= CLOSE * ranked[0].score)
    explanation = Explanation(comparison, next(iter(ranked), None), asked.said, next(close, None))
    plan = explanation.figures
    if ranked:
        fell = subject.probe(Aggregate((comparison.change,))).iloc[:, -1].sum() < 0
        plan = comparison.table(ranked[0], say(msg("All others"), language), bool(fell))
    extras = [Extra(FIGURES, explanation.figures)]
    if effects := price_volume_mix(comparison):
        extras.append(Extra(EFFECTS, effects, msg("Volume, price and mix")))
    understood = msg(
        "What accounts for the change in {figure} from {earlier} to {later}",
        figure=subject.name,
        earlier=period_name(periods.earlier),
        later=period_name(periods.later),
    )

    def finish(answer: Answer, outcome: Outcome) -> None:
        answer.chart = None
        if ranked:
            x, *levels, part = outcome.shown.headings[-4:]
            unit = outcome.shown.fields[-1].unit
            split = msg("The change in {figure}, by {column}", figure=subject.name, column=x)
            named = title(explanation.finding(outcome) or split, language)
            answer.chart = ChartSpec(kind="waterfall", x=x, y=levels, unit=unit, title=named)
            if subject.kind == "rate":  # the members' own rates do not stack
                answer.chart = ChartSpec(kind="variance", x=x, y=[part], unit=unit, title=named)
        answer.notes += [CUT] * periods.is_cut + [*_void_note(outcome)]
        ways = [(msg("By {column}", column=d.by), asked.but(by=d.by)) for d in ranked[1:3]]
        if periods.has_year_before:
            again = asked.but(against="year", earlier_start=None, earlier_end=None)
            ways.append((msg("Against a year earlier"), again))
        answer.offers += [Option(label=say(w, language), plan=CHANGE.plan(p)) for w, p in ways]

    return Prepared(replace(plan, extras=tuple(extras)), explanation.tell, understood, finish)


def _comparison(asked: Change, rows: Subject) -> Comparison:
    amount = Column(asked.measure) if asked.measure else asked.formula
    subject = main_subject(dated(rows, asked.date), amount)
    if subject.day is None:
        raise PlanError(msg("{table} has no dates, so it shows no change.", table=asked.table))
    narrowed = in_one_unit(subject.narrowed(asked.where))
    later, earlier = (asked.start, asked.end), (asked.earlier_start, asked.earlier_end)
    is_open = asked.said and asked.against == "previous" and not any((*later, *earlier))
    found = is_open and latest_move(narrowed, monthly_timeline(subject), asked.said == "rose")
    later = (found.start, found.end) if found else later
    periods = periods_of(subject, later, earlier, asked.against == "year")
    comparison = Comparison(narrowed, replace(periods, is_sought=bool(found)))
    # A member with no rows sold nothing. A whole file with none has a gap.
    having = subject if subject.kind == "flow" else comparison.subject
    counts = having.probe(Aggregate(tuple(Figure("count", where=t) for t in comparison.tests)))
    for period, count in zip((periods.earlier, periods.later), counts.iloc[0], strict=False):
        if not count:
            raise PlanError(msg("The file has no rows for {period}.", period=period_name(period)))
    return comparison


def _drivers(comparison: Comparison, by: str | None) -> Iterator[Drivers]:
    if by:
        yield comparison.drivers(by)
    for column in () if by else dimensions_of(comparison.subject):
        with suppress(PlanError):  # the figure cannot be split by this column
            if len((drivers := comparison.drivers(column)).largest) > 1 or drivers.members:
                yield drivers


def _void_note(outcome: Outcome) -> Iterator[Message]:
    status, void = outcome.checked.void, outcome.parts.get("void")
    if status and void and any(row[-1] for row in void.rows):
        values = ", ".join(map(str, status.void))
        yield msg("Rows marked {values} are counted, as in a plain total.", values=values)


def _propose(catalog: Catalog) -> list[Change]:
    meaning, amounts = catalog.meaning(catalog.focus), leading_amounts(catalog, catalog.focus)
    roles = [each.role for each in meaning.dates if each.column == meaning.calendar.default]
    if not (amounts and {*roles} & {"booked", "snapshot", "paid"}):
        return []
    measure = amounts[0].name if isinstance(amounts[0], Column) else None
    return [Change(table=catalog.focus, measure=measure, date=meaning.calendar.default)]


CHANGE = Job("explain_change", msg("Explain a change"), Change, _make, _propose)
