"""Findings grouped by their cause, and the fixes that they propose, so a group is one decision."""

from collections.abc import Iterable, Mapping, Sequence
from uuid import uuid4

import numpy as np

from core.quality.cells import texts
from core.quality.placeholders import known_codes
from core.quality.review import Review
from schemas.message import Message, counted, msg
from schemas.quality import Finding, Kind, Step

Values = dict[str, dict[int, str | None]]  # by column and position


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """In the order of each group's first. Notes, and settled findings, stay on their own."""
    groups: dict[Kind | int, list[Finding]] = {}
    for index, finding in enumerate(findings):
        fault = finding.status == "open" and finding.severity != "note"
        groups.setdefault(finding.kind if fault else index, []).append(finding)
    return list(groups.values())


def proposed(findings: Iterable[Finding]) -> Values:
    """The cells for which a value is proposed. "" empties a cell."""
    values: Values = {}
    for finding in findings:
        for position, value in zip(finding.positions, finding.suggested, strict=False):
            if finding.column and value is not None:
                values.setdefault(finding.column, {})[position] = value
    return values


def setting_all(review: Review, values: Values) -> list[Step]:
    return _as_one([review.fixes.setting(column, cells) for column, cells in values.items()])


def moving_back(review: Review, finding: Finding, chosen: Mapping[int, str | None]) -> list[Step]:
    """A spilled value is put right in both columns at once."""
    own, other = finding.column or "", finding.related[0]
    halves = [
        f
        for f in review.findings()
        if (f.kind, f.column, f.related) == (finding.kind, other, [own])
    ]
    beside = {at: text for at, text in proposed(halves).get(other, {}).items() if at in chosen}
    return setting_all(review, {own: dict(chosen)} | ({other: beside} if beside else {}))


def merging(review: Review, finding: Finding, positions: Sequence[int]) -> list[Step]:
    """The earlier record stays, and takes from the later one what it lacks."""
    removal, data = review.fixes.removing(positions), review.data
    twin_of = dict(zip(finding.positions, finding.twins, strict=True))
    later, earlier = np.array(positions), np.array([twin_of[at] for at in positions])
    values: Values = {}
    for name in data.columns:
        lacking = data.empty(name) | (data.is_text(name) & (known_codes(data, name) < 0))
        gained = lacking[earlier] & (known_codes(data, name)[later] >= 0)
        if gained.any():
            taken = texts(data.table, name, later[gained].tolist())
            values[name] = dict(zip(earlier[gained].tolist(), taken, strict=True))
    return _as_one([*setting_all(review, values), removal])


def decisions_in(steps: Iterable[Step]) -> list[list[Step]]:
    """The steps that were made together, and are undone together."""
    batches: dict[str, list[Step]] = {}
    for step in steps:
        batches.setdefault(step.batch or step.id, []).append(step)
    return list(batches.values())


def summary_of(steps: Sequence[Step]) -> Message:
    if len(steps) == 1:
        return steps[0].summary
    rows = sum(len(edit.rows) for edit in steps[-1].edits)
    if steps[-1].action == "remove":
        return counted(
            "Merge {count} row into its twin", "Merge {count} rows into their twins", rows
        )
    cells = sum(len(edit.rows) for step in steps for edit in step.edits)
    return msg("Change {cells} cells in {columns} columns", cells=cells, columns=len(steps))


def _as_one(steps: list[Step]) -> list[Step]:
    batch = uuid4().hex
    return [step.model_copy(update={"batch": batch}) for step in steps]
