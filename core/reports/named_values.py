"""The cell values that a pinned question names, and how another table writes them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import pyarrow.compute as pc
from pydantic import BaseModel

from core.language.values import value_index
from core.meaning.hints import is_code
from core.reports.literals import Literals
from core.reports.plan_literals import PlanLiterals
from core.store.table import Table
from schemas.message import Message, msg
from schemas.table import Column

TEXT_KINDS = ("text", "id")


class NamedValue(BaseModel):
    """A value that was in the data when the question was pinned."""

    column: str
    value: str | int
    spellings: list[str] = []  # as the cells had it then
    apart: list[str] = []  # those of them that the question took for another value
    is_part: bool = False  # it is looked for inside the cells
    is_cased: bool = False  # and only as it is written


@dataclass
class Match:
    respelled: dict[str, dict[str, str]] = field(default_factory=dict)  # column, new, as pinned
    obstacles: list[Message] = field(default_factory=list)


def named_values(
    table: Table, columns: Sequence[Column], texts: Collection[str], code: Literals | PlanLiterals
) -> Iterator[NamedValue]:
    for column in columns:
        name = column.name
        if column.kind == "integer":
            codes = [n for n in code.compared_with(name) if is_code(name, [n])]
            yield from (
                each for n in codes if _holds(table, each := NamedValue(column=name, value=n))
            )
        elif column.kind in TEXT_KINDS:
            searched = dict(code.searched_in(name))
            for text in _texts_for(name, columns, texts, code):
                if text not in searched and (found := value_index(table).spellings(name, text)):
                    apart = [each for each in found if each not in texts and text in found]
                    yield NamedValue(column=name, value=text, spellings=found, apart=apart)
            for text, is_cased in searched.items():
                part = NamedValue(column=name, value=text, is_part=True)
                if _holds(table, part):  # where case told cells apart then, it was meant to
                    part.is_cased = is_cased and not _in_other_case(table, part)
                    yield part


def _texts_for(
    name: str, columns: Sequence[Column], texts: Collection[str], code: Literals | PlanLiterals
) -> list[str]:
    """All but those that are plainly tested against other columns only."""
    elsewhere = {value for column in columns for value in code.compared_with(column.name)}
    return [text for text in texts if text not in elsewhere - {*code.compared_with(name)}]


def assumed_values(
    columns: Sequence[Column], code: Literals | PlanLiterals
) -> Iterator[NamedValue]:
    """Without the table that a question was pinned on, all that it tests for must be found."""
    for column in columns:
        name = column.name
        for value in code.compared_with(name):
            if column.kind in TEXT_KINDS if isinstance(value, str) else is_code(name, [value]):
                yield NamedValue(column=name, value=value)
        for text, is_cased in code.searched_in(name):
            yield NamedValue(column=name, value=text, is_part=True, is_cased=is_cased)


def match_values(
    table: Table, columns: Sequence[Column], texts: Collection[str], named: Sequence[NamedValue]
) -> Match:
    """A text that was not in the pinned data is respelled too, but is not missed."""
    match = Match(obstacles=[told for each in named for told in _obstacles(table, each)])
    for column in (column.name for column in columns if column.kind in TEXT_KINDS):
        before = {each.value: each.spellings for each in named if each.column == column}
        for text in texts:
            known = before.get(text) or [text]
            for spelling in value_index(table).spellings(column, text):
                if spelling not in known and (spelling not in texts or text in before):
                    as_pinned = text if text in known else known[0]
                    match.respelled.setdefault(column, {}).setdefault(spelling, as_pinned)
    return match


def renamed_in_part(part: Table, named: Sequence[NamedValue], earlier: Sequence[Table]) -> Match:
    """A stack still has a value from its earlier months, though the new one calls it otherwise."""
    lacking = [each for each in named if _has_new_values(part, each.column, earlier)]
    return Match(obstacles=[told for each in lacking for told in _obstacles(part, each)])


def _has_new_values(part: Table, column: str, earlier: Sequence[Table]) -> bool:
    if column not in part.arrow.column_names or part.info.column(column).kind not in TEXT_KINDS:
        return False
    fresh = value_index(part).values(column)
    for table in earlier:
        if any(c.name == column and c.kind in TEXT_KINDS for c in table.info.columns):
            fresh = fresh.filter(pc.invert(pc.is_in(fresh, value_index(table).values(column))))
    return len(fresh) > 0


def _obstacles(table: Table, named: NamedValue) -> Iterator[Message]:
    value, column = str(named.value), named.column
    if not _holds(table, named):
        yield msg("The column “{column}” has no “{value}” any more.", column=column, value=value)
    elif named.is_cased and (other := _in_other_case(table, named)):
        yield msg(
            "The column “{column}” has “{other}”, which a search for “{value}” would miss.",
            column=column,
            other=other[0],
            value=value,
        )


def _holds(table: Table, named: NamedValue) -> bool:
    if isinstance(named.value, int):
        return bool((table.frame[named.column] == named.value).any())
    if not named.is_part:
        return bool({*value_index(table).spellings(named.column, named.value)} - {*named.apart})
    return bool(_containing(table, named, ignore_case=True))


def _in_other_case(table: Table, part: NamedValue) -> list[str]:
    loosely, exactly = (_containing(table, part, ignore_case) for ignore_case in (True, False))
    return sorted(loosely - exactly)


def _containing(table: Table, part: NamedValue, ignore_case: bool) -> set[str]:
    cells = pc.unique(table.arrow[part.column]).drop_null().cast("large_string")
    found = pc.match_substring(cells, str(part.value), ignore_case=ignore_case)
    return set(cells.filter(found).to_pylist())
