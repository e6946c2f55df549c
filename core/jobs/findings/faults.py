"""The review's open fault that would move a total most."""

from collections.abc import Iterator

from core.jobs.findings.story import Figures, Story
from core.jobs.findings.subject import Subject
from core.plan.words.phrases import Phrase
from schemas.expression import Column, Named
from schemas.message import msg
from schemas.plan import Aggregate, Derive, Plan
from schemas.quality import Finding
from schemas.trees import call, total

LEAST_SHARE = 0.002


def fault_stories(rows: Subject, has_outlier: bool) -> Iterator[Story]:
    """An extra zero is told as the outlying row that it makes. A stray minus may be a credit."""
    for fault in rows.catalog.faults(rows.table):
        if not fault.effect or fault.effect.share < LEAST_SHARE:
            continue
        if fault.kind != "outlier" or (fault.effect.change < 0 and not has_outlier):
            yield _story(rows, fault)


def _story(rows: Subject, fault: Finding) -> Story:
    effect = fault.effect
    assert effect
    now = Named(msg("As it stands"), total(effect.column))
    fixed = Named(msg("With the review's fix"), call("plus", now, round(effect.change, 6)))
    change = Named(msg("Change"), call("growth", fixed, now))

    def words(figures: Figures) -> list[Phrase]:
        said = msg(
            "fixing that would move the total of “{column}” by {share}, from {now} to {fixed}",
            column=effect.column,
            share=figures.cite(change, signed=False),
            now=figures.cite(now),
            fixed=figures.cite(fixed),
        )
        return [fault.headline, said]

    # The review counts every row. Naming the statuses keeps the void ones in.
    every = [Derive((Column(s.column),)) for s in rows.meaning.statuses if s.left_out]
    figures = Plan(rows.table, (*every, Aggregate((now, fixed, change))))
    title = msg("a fault in the data moves the total of “{column}”", column=effect.column)
    sketch = Plan(rows.table, (*every, Aggregate((now, fixed))))
    worth = 1.7 + min(30 * effect.share, 2)
    return Story(
        "fault",
        worth,
        title,
        figures,
        words,
        figures,
        None,
        sketch=sketch,
        marked=range(1, 2),
        fault=fault.id,
    )
