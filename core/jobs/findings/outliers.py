"""A few rows that lie far above the rest. The end of a long tail is not such a row."""

from collections.abc import Iterator
from math import log

import numpy as np

from core.jobs.findings.story import Figures, Story
from core.jobs.findings.survey import Survey
from core.plan.words.phrases import Phrase, commas
from core.quality.tails import edge_of_the_rest
from schemas.expression import Column, Figure, Named
from schemas.message import msg
from schemas.plan import Aggregate, Filter, Select, Sort, Take
from schemas.trees import call

LEAST_GAP = log(2)
FEWEST_ROWS = 20
MOST_ROWS = 5  # more are a kind of row, such as the rent
SKETCHED = 12


def outlier_stories(survey: Survey, allowed: float) -> Iterator[Story]:
    amounts = np.sort(survey.amounts)[::-1]
    if len(amounts) < FEWEST_ROWS:
        return
    logs = np.log(amounts)
    edge = edge_of_the_rest(logs, LEAST_GAP, allowed)
    if edge is not None and (count := int((logs > edge).sum())) <= MOST_ROWS:
        limit = float(f"{np.sqrt(amounts[count - 1] * amounts[count]):.2g}")
        yield _story(survey, limit, count, amounts[:count].sum() / amounts.sum())


def largest_rows(survey: Survey) -> Story:
    """For someone who asks, when no row is set apart."""
    subject = survey.subject
    largest, middle = Figure("max", subject.amount), Figure("median", subject.amount)
    title = msg("no row is far above the rest in {figure}", figure=subject.name)

    def words(figures: Figures) -> list[Phrase]:
        top, usual = figures.cite(largest), figures.cite(middle)
        return [title, msg("the largest is {top}, and the median {usual}", top=top, usual=usual)]

    table = subject.plan(*survey.one_row_each, Take(MOST_ROWS, subject.amount, ties=False))
    figures = subject.plan(*survey.one_row_each, Aggregate((largest, middle)))
    return Story("outlier", 0, title, figures, words, table, None, subject.where)


def _story(survey: Survey, limit: float, count: int, share: float) -> Story:
    subject, amount, once = survey.subject, survey.subject.amount, survey.one_row_each
    is_far = call(">", amount, limit)
    rows, largest = Figure("count", where=is_far), Figure("max", amount)
    following = Figure("max", amount, call("not", is_far))
    part = Named(msg("Share"), call("share", subject.figure(is_far), subject.figure()))
    key = subject.meaning.grain.key
    named = dict.fromkeys([*key[: len(key) == 1], *survey.dimensions[:2], subject.date])
    labels = [Figure("first", Column(name), is_far) for name in named if name]
    title = msg("one row is far above the rest in {figure}", figure=subject.name)
    if count > 1:
        title = msg("a few rows are far above the rest in {figure}", figure=subject.name)

    def words(figures: Figures) -> list[Phrase]:
        top: Phrase = figures.cite(largest)
        if count > 1:
            top = msg("{count} of them, up to {top}", count=figures.cite(rows), top=top)
        elif which := commas(figures.cite(each) for each in labels if not figures.is_empty(each)):
            top = msg("{figure} ({which})", figure=top, which=which)
        held, after = figures.cite(part), figures.cite(following)
        return [
            msg("{headline}: {top}, or {share} of the total", headline=title, top=top, share=held),
            msg("the next largest is {figure}", figure=after),
        ]

    return Story(
        "outlier",
        1.8 + min(10 * share, 1),
        title,
        subject.plan(
            *once, Sort(amount, True), Aggregate((rows, largest, following, part, *labels))
        ),
        words,
        subject.plan(*once, Filter(is_far), Sort(amount, descending=True)),
        None,
        subject.where,
        sketch=subject.plan(*once, Take(SKETCHED, amount, ties=False), Select((amount,))),
        marked=range(count),
    )
