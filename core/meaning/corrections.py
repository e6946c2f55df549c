"""What a person said about a table, kept for every table of its family."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from core.store.table import Table
from schemas.meaning import Code, Dated, Item, Link, Meaning, Measure, Status
from schemas.trees import columns_in

# These follow the file unless the person changed them: next month's may have a second currency.
FOLLOW_THE_FILE = ("moment", "newest_first", "unit", "unit_column", "sign", "void")
_LISTS = {"measure": "measures", "date": "dates", "status": "statuses", "link": "links"}


class Correction(BaseModel):
    item: Item  # a link names the other table's family
    untouched: list[str] = []  # fields that were left as inferred


class Corrected(BaseModel):
    corrections: list[Correction] = []

    def plus(self, items: Sequence[Item], now: Meaning, tables: Mapping[str, Table]) -> "Corrected":
        kept = {_subject(each.item): each for each in self.corrections}
        for item in items:
            before, earlier = _counterpart(item, now), kept.get(_subject(item))
            untouched = [
                name
                for name in (earlier.untouched if earlier else FOLLOW_THE_FILE)
                if name in type(item).model_fields
                and (before is None or getattr(before, name) == getattr(item, name))
            ]
            stored = _by_family(item, tables)
            kept[_subject(stored)] = Correction(item=stored, untouched=untouched)
        return Corrected(corrections=list(kept.values()))

    def without(self, items: Sequence[Item], tables: Mapping[str, Table]) -> "Corrected":
        subjects = {_subject(_by_family(item, tables)) for item in items}
        kept = [each for each in self.corrections if _subject(each.item) not in subjects]
        return Corrected(corrections=kept)

    def applied(self, meaning: Meaning, table: Table, others: Sequence[Table]) -> Meaning:
        for correction in self.corrections:
            item = correction.item
            if fits(item, table):
                inferred = _counterpart(item, meaning)
                followed = {n: getattr(inferred, n) for n in correction.untouched if inferred}
                for each in _by_name(item.model_copy(update=followed), others):
                    meaning = with_item(meaning, each.model_copy(update={"basis": "confirmed"}))
        return meaning


def with_item(meaning: Meaning, item: Item) -> Meaning:
    """In the place of the one about the same thing."""
    if isinstance(item, Code):
        measures = tuple(each for each in meaning.measures if each.column != item.column)
        codes = tuple(dict.fromkeys([*meaning.codes, item.column]))
        return meaning.model_copy(update={"measures": measures, "codes": codes})
    if item.kind not in _LISTS:
        return meaning.model_copy(update={item.kind: item})
    items = {_subject(each): each for each in (*getattr(meaning, _LISTS[item.kind]), item)}
    changes: dict[str, object] = {_LISTS[item.kind]: tuple(items.values())}
    if isinstance(item, Measure):
        changes["codes"] = tuple(code for code in meaning.codes if code != item.column)
    return meaning.model_copy(update=changes)


def fits(item: Item, table: Table) -> bool:
    """Whether the table has all the columns that the item names, and of the right kind."""
    columns = {column.name: column for column in table.info.columns}
    said = dict(item)
    named = [said.get(field) for field in ("column", "parent", "date", "default", "unit_column")]
    named += [*said.get("key", ()), *said.get("per", ())]
    if isinstance(item, Measure):
        named += columns_in([item.ratio.numerator, item.ratio.denominator]) if item.ratio else []
        named += columns_in(item.moment)
        named += [item.sign.column] if item.sign else []
    if not columns.keys() >= {name for name in named if name is not None}:
        return False
    if isinstance(item, Measure):
        return columns[item.column].is_numeric or columns[item.column].kind == "duration"
    return not isinstance(item, Dated) or columns[item.column].is_date


def _by_family(item: Item, tables: Mapping[str, Table]) -> Item:
    if isinstance(item, Link) and item.table in tables:
        return item.model_copy(update={"table": tables[item.table].info.family})
    return item


def _by_name(item: Item, others: Sequence[Table]) -> list[Item]:
    if not isinstance(item, Link):
        return [item]
    return [
        item.model_copy(update={"table": other.name})
        for other in others
        if other.info.family == item.table and item.other_column in other.arrow.column_names
    ]


def _subject(item: Item) -> tuple[str, ...]:
    if isinstance(item, Link):
        return (item.kind, item.column, item.table)
    if isinstance(item, Measure | Code):
        return ("measure", item.column)
    return (item.kind, item.column) if isinstance(item, Dated | Status) else (item.kind,)


def _counterpart(item: Item, meaning: Meaning) -> Item | None:
    items = getattr(meaning, _LISTS[item.kind]) if item.kind in _LISTS else ()
    return next((each for each in items if _subject(each) == _subject(item)), None)
