"""A hit in plain words: an example, how much it touches, and what would fix it."""

import hashlib
from dataclasses import replace

import numpy as np

from core.quality.cells import as_written, row_names, shown
from core.quality.effects import amounts, effect_of
from core.quality.hit import Hit
from core.quality.table_data import TableData
from core.quality.wording import ADVICE
from schemas.message import Message, counted, msg
from schemas.quality import Effect, Finding, FindingStatus

LONGEST_QUOTE = 60


def identity(hit: Hit) -> str:
    named = (hit.kind, hit.column, hit.topic, hit.severity == "note")
    return hashlib.sha256(repr(named).encode()).hexdigest()[:16]


def describe(data: TableData, hit: Hit, status: FindingStatus = "open") -> Finding:
    rows = [hit.total_row] if hit.total_row else data.table.row_numbers[hit.positions].tolist()
    example, effect = _example(data, hit), effect_of(data, hit)
    reach = _moves(hit, effect) if effect else _reach(data, hit)
    if status == "fixed":  # its positions are in the table as read, not in the cleaned one
        hit = replace(hit, positions=hit.positions[:0], suggested=None, twins=None)
    return Finding(
        id=identity(hit),
        kind=hit.kind,
        column=hit.column,
        rows=rows,
        severity=hit.severity,
        message=msg("{first} {second}", first=hit.message, second=example)
        if example
        else hit.message,
        headline=hit.message,
        remedy=hit.remedy if len(hit.positions) else None,
        advice=ADVICE[hit.kind],
        reach=reach,
        effect=effect,
        status=status,
        positions=hit.positions.tolist(),
        suggested=hit.suggested or [],
        twins=[] if hit.twins is None else hit.twins.tolist(),
        related=list(hit.related),
    )


def _example(data: TableData, hit: Hit) -> Message | None:
    if not len(hit.positions):
        return None
    position = int(hit.positions[0])
    [row] = row_names(data.table, [position])

    def quoted(name: str, text: str | None = None) -> str:
        value = shown(text or as_written(data.table, name, [position])[0], data.columns[name])
        return value if len(value) <= LONGEST_QUOTE else value[:LONGEST_QUOTE] + "…"

    if hit.twins is not None:
        [twin] = row_names(data.table, [int(hit.twins[0])])
        if hit.kind == "near_duplicate":
            return msg("Row {row} is like row {twin}.", row=row, twin=twin)
        if hit.kind == "conflict" and hit.column:
            other = shown(
                as_written(data.table, hit.column, [int(hit.twins[0])])[0], data.columns[hit.column]
            )
            both = {
                "row": row,
                "value": quoted(hit.column),
                "twin": twin,
                "other": other[:LONGEST_QUOTE],
            }
            return msg("Row {row} has “{value}”, and row {twin} has “{other}”.", **both)
        if hit.column is None:
            return msg("Row {row} repeats row {twin}.", row=row, twin=twin)
        value = quoted(hit.column)
        return msg("Rows {twin} and {row} both have “{value}”.", row=row, twin=twin, value=value)
    if hit.column is None or not (value := quoted(hit.column)):
        return counted("See row {row}.", "The first is in row {row}.", len(hit.positions), row=row)
    if hit.kind == "date_order":
        start = quoted(hit.related[0])
        return msg("Row {row} runs from {start} to {end}.", row=row, start=start, end=value)
    if hit.suggested and hit.suggested[0] and hit.topic not in ("minus", "spaces", "written"):
        cell = {"row": row, "value": value, "meant": quoted(hit.column, hit.suggested[0])}
        if hit.kind == "broken_formula":
            return msg("Row {row} has {value} in place of {meant}.", **cell)
        return msg("Row {row} has “{value}”, perhaps for “{meant}”.", **cell)
    return msg("Row {row} has “{value}”.", row=row, value=value)


def _moves(hit: Hit, effect: Effect) -> Message:
    return counted(
        "Fixing this row moves the total of “{column}” by {share}, from {before} to {after}.",
        "Fixing these {count} rows moves the total of “{column}” by {share},"
        " from {before} to {after}.",
        len(hit.positions),
        share=_percent(effect.share),
        column=effect.column,
        before=effect.total,
        after=effect.total + effect.change,
    )


def _percent(share: float) -> str:
    return f"{share:.1%}" if share >= 0.001 else "<0.1%"


def _reach(data: TableData, hit: Hit) -> Message | None:
    if not len(hit.positions):
        return None
    rows = counted(
        "It touches {count} row of {all}.",
        "It touches {count} rows of {all}.",
        len(hit.positions),
        all=data.size,
    )
    own = hit.column in amounts(data) and hit.kind not in ("missing", "wrong_type")
    name = hit.column if own else next(iter(amounts(data)), None)
    if name is None:
        return rows
    values = data.numbers(name)
    part, whole = float(np.nansum(values[hit.positions])), float(np.nansum(values))
    if not 0 < part <= whole:
        return rows
    return counted(
        "It touches {count} row of {all}, with {part} ({share}) of the total of “{column}”.",
        "It touches {count} rows of {all}, with {part} ({share}) of the total of “{column}”.",
        len(hit.positions),
        all=data.size,
        part=part,
        share=_percent(part / whole),
        column=name,
    )
