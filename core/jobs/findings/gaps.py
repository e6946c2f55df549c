"""A member whose rate is far from the others': a thin margin, or many defects."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from core.jobs.findings.shifts import chance_of
from core.jobs.findings.story import Figures, Story
from core.jobs.findings.subject import is_one_of, member_name
from core.jobs.findings.survey import Survey
from core.plan.words.phrases import Phrase
from schemas.expression import Column, Named
from schemas.kinds import Cell
from schemas.message import msg
from schemas.plan import Aggregate, Filter, Sort
from schemas.trees import call

FEWEST_ROWS = 10
LEAST_SHARE = 0.02
LEAST_GAP = 0.3  # of the others' rate
LEAST_POINTS = 0.1  # is a gap too, between percentages


def gap_stories(survey: Survey, allowed: float) -> Iterator[Story]:
    subject = survey.subject
    if subject.kind != "rate" or not (subject.is_percent or subject.better):  # prices do differ
        return
    sums = {by: _by_member(survey, by) for by in survey.dimensions}
    tried = {
        by: own[(own["rows"] >= FEWEST_ROWS) & (own["base"] >= LEAST_SHARE * own["base"].sum())]
        for by, own in sums.items()
    }
    each = allowed / max(1, sum(map(len, tried.values())))
    found = [
        (size, by, member)
        for by, members in tried.items()
        for member, (_, own) in zip(members.index.tolist(), members.iterrows(), strict=True)
        if pd.notna(member) and (size := _gap(survey, own, sums[by].sum() - own, each))
    ]
    if found:
        size, by, member = max(found, key=lambda each: abs(each[0]))
        yield _story(survey, by, member, size, tried[by].index.dropna().tolist())


def _by_member(survey: Survey, by: str) -> pd.DataFrame:
    return survey.sums(by).drop(columns="place").groupby("member", dropna=False).sum()


def _gap(survey: Survey, own: pd.Series, rest: pd.Series, allowed: float) -> float:
    """As a share of the others' rate, or 0. Only a gap the bad way is a story, where one is bad."""
    if rest["rows"] < FEWEST_ROWS or rest["base"] <= 0 or not rest["amount"]:
        return 0
    (rate, variance), (usual, other_variance) = _rate(own), _rate(rest)
    gap, subject = rate - usual, survey.subject
    t = gap / np.sqrt(variance + other_variance + 1e-18)
    is_large = abs(gap) >= LEAST_GAP * abs(usual) or (
        subject.is_percent and abs(gap) >= LEAST_POINTS
    )
    is_sure = chance_of(t, min(own["rows"], rest["rows"]) - 1) <= allowed
    return gap / abs(usual) if is_large and is_sure and gap * subject.better <= 0 else 0


def _rate(sums: pd.Series) -> tuple[float, float]:
    """A ratio of totals, and its variance from the rows' scatter around it."""
    rate = sums["amount"] / sums["base"]
    scatter = sums["squares"] - 2 * rate * sums["product"] + rate**2 * sums["base_squares"]
    return rate, max(scatter, 0) / sums["base"] ** 2 * sums["rows"] / (sums["rows"] - 1)


def _story(survey: Survey, by: str, member: Cell, size: float, members: list[Cell]) -> Story:
    subject, name, test = survey.subject, member_name(by, member), is_one_of(by, member)
    own = Named(name, subject.figure(test))
    rest = Named(msg("The rest"), subject.figure(call("not", test)))
    title = msg("{figure} is low for {member}", figure=subject.name, member=name)
    if size > 0:
        title = msg("{figure} is high for {member}", figure=subject.name, member=name)

    def words(figures: Figures) -> list[Phrase]:
        others = msg("{figure} for the rest", figure=figures.cite(rest))
        now = figures.cite(own)
        return [msg("{headline}: {now}, against {then}", headline=title, now=now, then=others)]

    rate = Named(subject.name, subject.figure())
    steps = Aggregate((rate,), (Column(by),)), Sort(rate, descending=size > 0)
    table = subject.plan(Filter(is_one_of(by, *members)), *steps)
    figures = subject.plan(Aggregate((own, rest)))
    return Story("gap", 2.2 + min(abs(size), 1), title, figures, words, table, "bar", subject.where)
