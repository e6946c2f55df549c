"""Known kinds of file: those that come with the product, and those that a person has saved."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, count
from pathlib import PurePath

from pydantic import TypeAdapter

from core.ingest.vocabulary import squeeze
from core.store.shelf import Shelf
from core.store.table import Table
from schemas.table import ReadingChoices, TableInfo
from schemas.template import Template, TemplateColumn, TemplateMatch

SHARED_AT_LEAST = 0.6  # of the columns that the template and the file have between them
FEWEST_WHEN_CHANGED = 4  # "Date, Amount, Note" is not a changed "Date, Amount, Payee"


class Templates:
    def __init__(self, personal_shelf: Shelf) -> None:
        self._own = personal_shelf.drawer("template", Template)

    def own(self) -> list[Template]:
        """The latest first."""
        return self._own.all()[::-1]

    def all(self) -> list[Template]:
        return [*self.own(), *registered()]

    def save(self, template: Template) -> None:
        self._own.remove(template.name)
        self._own.put(template.name, template)

    def remove(self, name: str) -> None:
        self._own.remove(name)

    def keep_replies(self, info: TableInfo) -> None:
        """With the table's template; or with a new one, which settles nothing else."""
        if not info.header_rows:
            return
        known = {template.name: template for template in reversed(self.all())}
        stem = PurePath(info.file).stem
        numbered = (f"{stem} ({number})" for number in count(2))
        template = known.get(info.template or "") or Template(
            name=next(name for name in chain([stem], numbered) if name and name not in known),
            skiprows=info.header_rows[0] - 1,
            header_height=len(info.header_rows),
            columns=[TemplateColumn(name=c.name) for c in info.columns if not c.added],
            family=info.family,
        )
        replies = {doubt.key: doubt.reply for doubt in info.doubts if doubt.reply}
        self.save(template.model_copy(update={"replies": template.replies | replies}))

    def lookup_schema(self, header: Sequence[str]) -> Template | None:
        match = best_match(header, self.all())
        return match.template if match else None


@cache
def registered() -> list[Template]:
    listed = files("schemas").joinpath("data_schema.json").read_bytes()
    return TypeAdapter(list[Template]).validate_json(listed)


def best_match(header: Sequence[str], templates: Sequence[Template]) -> TemplateMatch | None:
    """The template with the fewest changes; in a tie, the first."""
    matches = filter(None, (_match(header, template) for template in templates))
    return min(matches, key=lambda match: len(match.added) + len(match.missing), default=None)


def _match(header: Sequence[str], template: Template) -> TemplateMatch | None:
    written = {squeeze(name): name for name in header}
    columns, missing = {}, []
    for column in template.columns:
        spellings = [key for key in map(squeeze, [column.name, *column.aliases]) if key in written]
        if spellings:
            columns[written.pop(spellings[0])] = column
        else:
            missing.append(column.name)
    added = list(written.values())
    share = len(columns) / (len(template.columns) + len(added))
    if share < 1 and (share < SHARED_AT_LEAST or len(columns) < FEWEST_WHEN_CHANGED):
        return None
    return TemplateMatch(template=template, columns=columns, added=added, missing=missing)


def template_from(
    table: Table,
    choices: ReadingChoices,
    name: str,
    earlier: Template | None = None,
    renamed: Mapping[str, str] | None = None,
) -> Template:
    """`renamed` gives, for a new column, the column of the `earlier` template that it replaces."""
    info, before = table.info, earlier or Template(name=name, columns=[TemplateColumn(name="")])
    known = {column.name: column for column in before.columns}
    columns = []
    for column in (column for column in info.columns if not column.added):
        own = column.name
        old = known.get((renamed or {}).get(own, own), TemplateColumn(name=own))
        empty = table.arrow[own].null_count == info.rows
        changes = {
            "type": old.type if empty else column.kind,
            "aliases": old.aliases + [own] * (own != old.name),
            "day_first": choices.day_first.get(own, old.day_first),
            "decimal_comma": choices.decimal_comma.get(own, old.decimal_comma),
        }
        columns.append(old.model_copy(update=changes))
    return Template(
        name=name,
        skiprows=info.header_rows[0] - 1,
        header_height=len(info.header_rows),
        columns=columns,
        notes=before.notes,
        family=info.family,
        replies=before.replies | choices.replies,
        keep_labels=sorted({*before.keep_labels, *info.kept_labels}),
        set_aside_labels=sorted(
            {row.label for row in info.set_aside if row.reason == "chosen"} - {""}
        ),
    )
