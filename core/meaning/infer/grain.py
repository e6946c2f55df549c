"""What one row is, and what tells it from every other."""

from core.meaning.infer.columns import Columns, Field
from core.meaning.infer.parents import is_document
from core.meaning.infer.repeats import is_one_event
from core.meaning.infer.snapshots import is_regular, series_of, time_of
from core.meaning.vocabulary import is_a
from schemas.meaning import Basis, Grain, Measure

ENOUGH_ROWS = 8  # in fewer, any column may happen not to repeat
MOSTLY_FULL = 0.8


def grain_of(columns: Columns, measures: tuple[Measure, ...]) -> Grain:
    cells = columns.cells
    if cells.rows < 2:
        return Grain()
    parent = _parent(columns, measures)
    own = _own_key(columns)
    if own:
        is_sure = own.is_identifier and cells.rows >= ENOUGH_ROWS and own is columns.names[0]
        return Grain(
            key=(own.name,),
            noun=noun_of(own),
            parent=parent and parent.name,
            basis="shown" if is_sure else "guessed",
        )
    if parent:
        lines = [f for f in columns.labels if f.says("line_numbers") or f.says("of_a_line")]
        lines += [f for f in columns.names if f.holds("product")]
        line = next((f for f in lines if cells.is_unique(parent.name, f.name)), None)
        key = (parent.name, line.name) if line and line is not parent else ()
        is_sure = not key and any(m.per == (parent.name,) and m.basis == "shown" for m in measures)
        is_sure |= bool(key and line and line.column.is_numeric)  # its lines are numbered
        basis: Basis = "shown" if is_sure else "guessed"
        return Grain(key=key, noun=noun_of(parent), parent=parent.name, basis=basis)
    first = next(iter(columns.names), None)
    if first and first.is_identifier and cells.groups(first.name).count > 0.9 * cells.rows:
        return Grain(noun=noun_of(first))  # but for a few rows that were entered twice
    return _grid(columns)


def noun_of(field: Field) -> str | None:
    named = [c for c in field.concepts if is_a(c, "records", "entities", "attributes")]
    named.sort(key=lambda concept: concept == "name")
    return next((concept for concept in named if concept != "id"), None)


def _own_key(columns: Columns) -> Field | None:
    """A name or a number of the row's own. A counterparty may only happen not to repeat."""
    is_log = bool(time_of(columns))
    candidates = [
        field
        for field in columns.names
        if not field.says("contact")
        and (field.is_identifier or field.is_a("records") or field is columns.names[0])
        and (field.is_identifier or field.is_a("records") or not is_log or field.position == 0)
    ]
    return next((field for field in candidates if columns.cells.is_unique(field.name)), None)


def _parent(columns: Columns, measures: tuple[Measure, ...]) -> Field | None:
    cells = columns.cells
    owners = [columns.all[m.per[0]] for m in measures if m.adds == "once"]
    if shown := next(filter(is_document, owners), None):
        return shown
    for field in (field for field in columns.names if field.is_a("records")):
        sample = cells.sample
        groups = sample.groups(field.name)
        has_lines = sample.rows / 20 <= groups.count <= 0.9 * sample.rows
        is_whole = groups.count > 1 and not cells.arrow[field.name].null_count
        if has_lines and is_whole and is_one_event(groups, columns.dates, sample):
            return field
    return None


def _grid(columns: Columns) -> Grain:
    """One row for each month and store, say."""
    cells = columns.cells
    time = time_of(columns)
    when = tuple(field.name for field in time)
    per = series_of(when, columns)
    if per is None or not (key := (*when, *per)):
        return Grain()
    is_a_series = not time or time[0].role != "date" or is_regular(time[0], columns)
    if not per and not (is_a_series and (cells.rows >= ENOUGH_ROWS or not columns.names)):
        return Grain()
    places = cells.groups(*when).count * cells.groups(*per).count
    if when and cells.rows < MOSTLY_FULL * places:
        return Grain()
    is_full = bool(when and per) and cells.rows == places and cells.rows >= ENOUGH_ROWS
    return Grain(key=key, basis="shown" if is_full else "guessed")
