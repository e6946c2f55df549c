"""A few members that make up much of a total."""

from collections.abc import Iterator
from math import ceil, sqrt

import pandas as pd

from core.jobs.findings.dimensions import is_party
from core.jobs.findings.shifts import chance_of
from core.jobs.findings.story import Figures, Story
from core.jobs.findings.subject import is_one_of, member_name
from core.jobs.findings.survey import Survey
from core.plan.words.phrases import Phrase, listed
from schemas.expression import Column, Figure, Named, Overall
from schemas.message import msg
from schemas.plan import Aggregate, Derive, Take
from schemas.trees import call, total

FEWEST_MEMBERS = 5
MOST_NAMED = 3
SHOWN = 10


def concentration_stories(survey: Survey, allowed: float) -> Iterator[Story]:
    if survey.subject.kind != "flow":
        return
    for by in survey.dimensions:
        sums = survey.sums(by).groupby("member")[["amount", "tamed", "squares"]].sum()
        sums = sums.sort_values("amount", ascending=False, kind="stable")
        is_filled = sums["amount"].sum() >= 0.8 * survey.sums(by)["amount"].sum() > 0
        if len(sums) < FEWEST_MEMBERS or not is_filled:
            continue
        if count := _leaders(sums, allowed / len(survey.dimensions)):
            yield _story(survey, by, sums["amount"], count)


def _leaders(sums: pd.DataFrame, allowed: float) -> int:
    """How many make the story, if rows dealt out at random would not give them so much."""
    members, shares = len(sums), sums["amount"].cumsum() / sums["amount"].sum()
    if shares.max() > 1.1:  # negative members make shares mean nothing
        return 0
    scatter = sqrt(sums["squares"].sum() / members) or 1
    lead = (sums["tamed"].max() - sums["tamed"].mean()) / scatter
    if chance_of(lead, 30) * members > allowed:
        return 0
    for count, least in ((1, 0.3), (2, 0.5), (3, 0.5), (5, 0.6), (ceil(members / 5), 0.75)):
        if count < members and shares.iloc[count - 1] >= max(least, 2.5 * count / members):
            return count
    return 0


def _story(survey: Survey, by: str, amounts: pd.Series, count: int) -> Story:
    subject, leaders = survey.subject, amounts.index[:count].tolist()
    part = call("share", subject.figure(is_one_of(by, *leaders)), subject.figure())
    share = Named(msg("Share"), part)
    everyone, few = (Figure("distinct", Column(by), w) for w in (None, is_one_of(by, *leaders)))
    things = subject.naming.things(Column(by))
    title = msg("a few {things} make up much of {figure}", figure=subject.name, things=things)

    def words(figures: Figures) -> list[Phrase]:
        who = listed(member_name(by, member) for member in leaders)
        if count > MOST_NAMED:
            who = msg("the largest {count}", count=figures.cite(few))
        return [
            msg(
                "of {count} {things}, {members} made up {share} of {figure}",
                count=figures.cite(everyone),
                things=things,
                members=who,
                share=figures.cite(share),
                figure=subject.name,
            )
        ]

    amount = Named(subject.name, subject.figure())
    shares = Derive((Named(msg("Share"), call("share", amount, Overall(total(amount)))),))
    table = subject.plan(Aggregate((amount,), (Column(by),)), shares, Take(SHOWN, amount))
    worth = 0.5 + is_party(subject, by) + amounts.iloc[0] / amounts.sum()
    figures = subject.plan(Aggregate((share, everyone, few)))
    return Story(
        "concentration",
        worth,
        title,
        figures,
        words,
        table,
        "bar",
        subject.where,
        marked=range(count),
    )
