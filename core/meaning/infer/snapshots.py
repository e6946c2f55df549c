"""Stock, headcount and balances that no movement proves: whether the same things recur in time."""

from itertools import combinations, permutations

import numpy as np

from core.meaning.hints import says
from core.meaning.infer.columns import Columns, Field
from core.meaning.infer.moments import moment_of, sorts
from core.meaning.infer.names import is_held, names_what_is_held
from core.meaning.infer.ratios import is_difference
from schemas.meaning import Measure

MOSTLY_FULL = 0.6  # of all pairs of a date and a thing, for the dates to be counts of everything
_OWED_ON = ("invoice", "contract", "order")


def with_time(measure: Measure, field: Field, amounts: list[Field], columns: Columns) -> Measure:
    """In a list with one row for each item or invoice, these simply add up."""
    time = time_of(columns)
    is_named = is_held(field)
    if not time or not (is_named or _is_perhaps_held(field, time, columns)):
        return measure
    if _is_a_list(columns) or _is_a_remainder(field, amounts, columns):
        return measure
    cells = columns.cells
    when = tuple(each.name for each in time)
    if cells.groups(*when).count < 2:
        return measure
    per = series_of(when, columns)
    moments = cells.groups(*when).count
    is_panel = per is not None and cells.rows >= MOSTLY_FULL * moments * cells.groups(*per).count
    if is_panel and not per and time[0].role == "date":
        is_panel = is_regular(time[0], columns)
    if not is_panel and (not is_named or field.holds("headcount")):  # guests at each event add up
        return measure
    if per is None or not is_panel:
        per = _holders(columns)
    moment = moment_of(time, columns) if is_panel and not sorts(time, columns) else None
    date = when[-1] if moment or sorts(time, columns) else None
    is_running = not is_panel or date is None
    if is_running and time[0].role != "date" and _falls(time[0], columns):
        date = None  # the rows' order tells
    changes = {
        "adds": "latest",
        "per": per,
        "date": date,
        "moment": moment,
        "running": is_running,
        "newest_first": is_running and _falls(time[0], columns),
        "opening": field.says("opening"),
        "basis": "shown" if not is_running and is_named and moments > 2 else "guessed",
    }
    return measure.model_copy(update=changes)


def time_of(columns: Columns) -> list[Field]:
    """The date of each row, or else the labels that give its period."""
    roles = ("birth_date", "due_date", "side_date", "start_date")
    dates = [d for d in columns.dates if d.says("snapshot_date") or not any(map(d.says, roles))]
    return sorted(dates, key=lambda date: not date.says("snapshot_date"))[:1] or columns.periods[:2]


def series_of(when: tuple[str, ...], columns: Columns) -> tuple[str, ...] | None:
    """The fewest labels that tell the rows of one date apart."""
    cells = columns.cells
    names = [label.name for label in columns.names if not cells.is_unique(label.name)]
    for size in range(4):
        found = [per for per in combinations(names[:6], size) if cells.is_unique(*when, *per)]
        if found:
            return min(found, key=lambda per: cells.groups(*per).count)
    return None


def _is_perhaps_held(field: Field, time: list[Field], columns: Columns) -> bool:
    """A bare “Qty” is, beside a snapshot's date or on a sheet called Stock."""
    info = columns.table.info
    titles = filter(None, (info.title, info.sheet, info.file))
    is_a_count = any(says(title, "stock_sheet") and not says(title, "ledger") for title in titles)
    is_moved = says(field.name.replace(" in ", " "), "moved")  # "Qty in", but not "Qty in Store"
    is_plain = set(field.concepts) <= {"amount", "quantity", "headcount"} and not is_moved
    is_bare = len(field.header.words) <= 2 and bool(field.concepts)
    is_counted = time[0].says("counted_at") and (is_bare or not field.concepts)
    is_implied = is_plain and (is_counted or (is_bare and is_a_count))
    if is_implied or not names_what_is_held(field.name, "perhaps_held"):
        return is_implied
    days = columns.cells.sample.numbers(time[0].name) if time[0].role == "date" else np.zeros(1)
    is_daily = (np.diff(np.unique(days)) < 7).any()
    return not (is_daily and field.says("visitors"))  # each day's customers do add up


def _is_a_list(columns: Columns) -> bool:
    """Each thing has one row, and its date is only one more fact about it."""
    cells = columns.cells
    is_ledger = any(_moves_both_ways(figure, columns) for figure in columns.figures)
    kinds = ("holders",) if is_ledger else ("holders", "entities", "attributes")
    things = [
        label.name
        for label in columns.names
        if (label.is_a(*kinds) and label.concepts != ("id",))
        or (
            not is_ledger
            and (label.holds(*_OWED_ON) or not (label.concepts or label.is_identifier))
        )
    ]
    if is_ledger:
        things = [name for name in things if not columns.all[name].holds("supplier", "customer")]
    if any(cells.groups(name).count > 0.9 * cells.rows for name in things):
        return True
    owned = [name for name in things if columns.all[name].is_a("holders")]
    return any(cells.is_unique(*pair) for pair in combinations(owned, 2))


def _moves_both_ways(field: Field, columns: Columns) -> bool:
    numbers = columns.cells.sample.numbers(field.name)
    is_signed = field.holds("amount") and (numbers < 0).mean() > 0.2
    return bool(is_signed) or field.holds("debit", "credit")


def _is_a_remainder(field: Field, amounts: list[Field], columns: Columns) -> bool:
    """An amount less what was paid of it, all in one row."""
    others = [other.name for other in columns.beside(field, amounts) if not is_held(other)][:4]
    return any(is_difference(columns.cells, field.name, *pair) for pair in permutations(others, 2))


def _holders(columns: Columns) -> tuple[str, ...]:
    """The counterparties on a statement have no balance of their own."""
    cells = columns.cells
    recurring = [f for f in columns.names if 1 < cells.groups(f.name).count < cells.rows]
    own = [
        f.name for f in recurring if f.holds("account", "product", "warehouse", "currency", "asset")
    ]
    has_movements = any(
        f.holds("debit", "credit", "amount") and not is_held(f) for f in columns.figures
    )
    others = [f.name for f in recurring if f.is_a("holders", "entities") and not has_movements]
    chosen: list[str] = []
    for name in own or others:  # a product's name adds nothing to its code
        if not chosen or not cells.groups(*chosen).determines(cells.groups(name)):
            chosen.append(name)
    return tuple(chosen)


def is_regular(date: Field, columns: Columns) -> bool:
    gaps = np.diff(np.unique(columns.cells.numbers(date.name)))
    return bool(np.nanmax(gaps, initial=0) <= 1.2 * np.nanmin(gaps, initial=np.inf) + 3)


def _falls(time: Field, columns: Columns) -> bool:
    if time.column.kind == "text":
        years = [text[:4] for text in columns.cells.values(time.name) if text[:4].isdigit()]
        return bool(years) and years[0] > years[-1]
    steps = np.diff(columns.cells.numbers(time.name))
    return bool((steps < 0).sum() > (steps > 0).sum())
