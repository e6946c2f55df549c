"""The line that leads a summary: how many rows, what they come to, and over which dates."""

from core.jobs.findings.story import Figures, Story
from core.jobs.findings.subject import ONE
from core.jobs.findings.survey import Survey
from core.plan.words.phrases import Phrase, clauses
from schemas.expression import Column, Figure, Named
from schemas.kinds import ChartKind
from schemas.message import msg
from schemas.plan import Aggregate, Filter, Take
from schemas.trees import call

FIRST, LAST = msg("Earliest date"), msg("Latest date")


def overview(survey: Survey) -> Story:
    subject, timeline = survey.subject, survey.timeline
    rows, amount = Figure("count"), Named(subject.name, subject.figure())
    day = call("day", Column(subject.date)) if subject.date else None
    ends = [Named(FIRST, Figure("min", day)), Named(LAST, Figure("max", day))] if day else []

    def words(figures: Figures) -> list[Phrase]:
        count = figures.cite(rows)
        said: list[Phrase] = [
            msg("{rows} row", rows=count)
            if figures.number(rows) == 1
            else msg("{rows} rows", rows=count)
        ]
        if subject.is_unpivoted:
            said = [msg("{cells} figures", cells=count)]
        if ends and not figures.is_empty(ends[0]):
            first, last = map(figures.cite, ends)
            said.append(msg("dated {first} to {last}", first=first, last=last))
        if subject.amount != ONE and not figures.is_empty(amount):
            name, figure = subject.name, figures.cite(amount)
            said.append(
                msg("with {name} of {figure} at the end", name=name, figure=figure)
                if subject.kind == "level"
                else msg("with {name} of {figure}", name=name, figure=figure)
            )
        return [clauses(said)]

    table = figures = subject.plan(Aggregate((rows, *ends, amount)))
    if timeline:
        whole = Filter(timeline.test(range(len(timeline.periods))))
        table = subject.plan(whole, Aggregate((amount,), (timeline.key,)))
    elif survey.dimensions:
        table = subject.plan(
            Aggregate((amount,), (Column(survey.dimensions[0]),)), Take(10, amount)
        )
    chart: ChartKind | None = "line" if timeline else "bar" if survey.dimensions else None
    return Story("trend", 0, subject.name, figures, words, table, chart, subject.where)
