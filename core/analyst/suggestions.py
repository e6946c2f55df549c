"""Questions to start with, from the Meaning: those that a manager would ask of such a table."""

from core.analyst.tables.fields import Field
from core.analyst.tables.view import View, view_of
from core.meaning import Catalog
from core.plan.words import name, say
from schemas.message import Language, Message, msg

FEW_GROUPS = 12
MOST_COLUMNS = 500
MOST_QUESTIONS = 5


def suggest_questions(catalog: Catalog, language: Language) -> list[str]:
    view = view_of(catalog.focus, catalog)
    questions = _questions(view) if len(view.columns) <= MOST_COLUMNS else []
    return [
        say(each, language)
        for each in (*questions[: MOST_QUESTIONS - 1], msg("Describe this file"))
    ]


def _questions(view: View) -> list[Message]:
    labels = [field for field in view.having("label") if _makes_groups(field, view)]
    kinds = [
        field.name for field in labels if field.distinct <= FEW_GROUPS and not field.holds("status")
    ]
    parties = [field.name for field in labels if field.distinct > 5 and field.is_a("entities")]
    questions = [msg("How many rows for each {group}?", group=each.name) for each in labels[-1:]]
    figures = [f for f in (*view.main_figures, *view.having("figure")) if _can_be_named(f, view)]
    if not figures:
        return questions
    field = figures[0]
    figure, measure = name(field.expression), field.measure
    if field.is_level or field.holds("salary"):
        averages = [
            msg("What is the average {figure} by {group}?", figure=figure, group=each)
            for each in kinds[:2]
        ]
        return [*averages, msg("What is the highest {figure}?", figure=figure), *questions]
    if measure and measure.adds == "latest":
        return [msg("What is the latest {figure}?", figure=figure), *questions]
    calendar = view.meaning.calendar
    is_dated = bool(view.series) or (
        calendar.default and (calendar.basis != "guessed" or _is_plainly_dated(view))
    )
    return [
        *[msg("What is the total {figure} by month?", figure=figure)]
        * bool(is_dated and _has_months(view)),
        *(
            msg("What are the top 5 {group} by total {figure}?", figure=figure, group=each)
            for each in parties[:1]
        ),
        *(
            msg("What is the share of {figure} by {group}?", figure=figure, group=each)
            for each in kinds[:1]
        ),
        *(
            msg("Which {group} has the highest total {figure}?", figure=figure, group=each)
            for each in kinds[1:2]
        ),
        msg("What is the total {figure}?", figure=figure),
        *questions,
    ]


def _is_plainly_dated(view: View) -> bool:
    roles = [each.role for each in view.meaning.dates]
    return roles.count("booked") == 1 and not {"paid", "start"} & {*roles}


def _has_months(view: View) -> bool:
    return not view.series or view.series[0].heading.holds("month")


def _makes_groups(field: Field, view: View) -> bool:
    rows = view.table.info.rows
    is_plain = (
        field.kind == "text"
        and len(field.stored) == 1
        and not (field.is_prose or field.periods or field.listed)
    )
    return is_plain and 2 <= field.distinct < rows and field.filled > rows / 2


def _can_be_named(field: Field, view: View) -> bool:
    """A length of time may be a time of day, whose total means nothing."""
    series = view.series_of(field.expression)
    is_guessed = bool(field.measure and field.measure.sign and field.measure.basis == "guessed")
    return field.kind != "duration" and not (
        field.yes
        or is_guessed
        or field.is_ratio
        or (series and series.is_unnamed and not field.name)
    )
