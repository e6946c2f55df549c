"""Labels whose values change what a row counts for: it is void, or only a plan."""

from core.meaning.infer.columns import Columns, Field
from core.meaning.vocabulary import cell_senses, senses_of
from schemas.kinds import Cell
from schemas.meaning import Scenario, Status

MOST_STATES = 12


def statuses_of(columns: Columns, has_money: bool) -> tuple[Status, ...]:
    found = []
    for field in (*columns.labels, *columns.figures):
        void = _flags(field, columns) or _void_values(field, columns, has_money)
        if void or (field.holds("status") and _states(field, columns)):
            found.append(Status(column=field.name, void=void))
    return tuple(found)


def scenario_of(columns: Columns) -> Scenario:
    for label in (label for label in columns.labels if not label.holds("status")):
        senses = [cell_senses(value, "scenarios") for value in _states(label, columns)]
        known = [each for each in senses if each]
        is_mostly = len(known) > len(senses) / 2 or label.says("scenario")
        if len(set().union(*known)) > 1 and is_mostly:
            is_all = len(known) == len(senses)
            return Scenario(column=label.name, basis="shown" if is_all else "guessed")
        if label.says("scenario") and senses[1:] and (known or label.header.words[1:] == ()):
            return Scenario(column=label.name)
    return Scenario()


def _states(field: Field, columns: Columns) -> list[str]:
    if field.column.kind != "text" or columns.cells.sample.groups(field.name).count > MOST_STATES:
        return []
    return columns.cells.values(field.name)


def _void_values(field: Field, columns: Columns, has_money: bool) -> tuple[Cell, ...]:
    if field.is_a("entities") or field.holds("reason"):
        return ()
    wanted = {"void", "void_payment"} if has_money and field.holds("status") else {"void"}
    return tuple(value for value in _states(field, columns) if cell_senses(value) & wanted)


def _flags(field: Field, columns: Columns) -> tuple[Cell, ...]:
    """A column headed "Cancelled", of yes and no."""
    if not field.says("voided") or len(values := columns.cells.values(field.name)) > 3:
        return ()
    if field.role == "figure" and not set(values) <= {0, 1}:
        return ()
    return tuple(value for value in values if value == 1 or "yes" in senses_of(str(value)))
