"""Runs every test on a table, and ranks what they find."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from core.jobs.findings.concentration import concentration_stories
from core.jobs.findings.faults import fault_stories
from core.jobs.findings.gaps import gap_stories
from core.jobs.findings.move_stories import member_stories, trend_stories
from core.jobs.findings.outliers import outlier_stories
from core.jobs.findings.story import Kind, Story
from core.jobs.findings.subject import Subject
from core.jobs.findings.survey import Survey
from core.plan.errors import PlanError

# Each test, what it finds, and how often it may find something in a table that has nothing.
TESTS: list[tuple[Callable[[Survey, float], Iterator[Story]], tuple[Kind, ...], float]] = [
    (trend_stories, ("trend",), 0.03),
    (member_stories, ("falling", "rising"), 0.04),
    (outlier_stories, ("outlier",), 0.01),
    (gap_stories, ("gap",), 0.005),
    (concentration_stories, ("concentration",), 0.005),
]
MAIN_SHARE = 0.7  # of that allowance goes to the main figure, where there are several


def find_stories(rows: Subject, surveys: list[Survey], only: Kind | None = None) -> list[Story]:
    """The best of each kind, and the best first."""
    found: list[Story] = []
    for number, survey in enumerate(surveys):
        others = len(surveys) - 1
        share = (1 - MAIN_SHARE) / others if number else MAIN_SHARE if others else 1
        for test, kinds, allowed in TESTS:
            if only in (None, *kinds) or (only == "fault" and "outlier" in kinds):
                with suppress(PlanError):  # the checker has refused this way of adding it up
                    stories = test(survey, allowed * share)
                    found += [replace(s, worth=s.worth - 0.3 * bool(number)) for s in stories]
    if only in (None, "fault"):
        found += fault_stories(rows, any(story.kind == "outlier" for story in found))
    best: dict[Kind, Story] = {}
    for story in sorted(found, key=lambda story: -story.worth):
        best.setdefault(story.kind, story)
    return [story for story in best.values() if only in (None, story.kind)]
