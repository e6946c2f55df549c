"""Finds the Plans in chats, pins and taught words. All else in a document stays as it was."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from core.store.format_1.nodes import Json
from core.store.format_1.plans import Columns, converted
from core.store.format_1.terms import Terms

log = logging.getLogger(__name__)
Execute = Callable[..., list[Any]]


def migrate_format_1(execute: Execute) -> None:
    # It left a removed file's rows under artifacts/, so the next sweep tidies everywhere.
    execute(
        "INSERT INTO documents (scope, kind, key, body)"
        " SELECT 'workspace:' || id, 'untidy', '', '{}' FROM workspaces"
    )
    for (scope,) in execute("SELECT DISTINCT scope FROM documents"):
        columns = _columns(_tables(execute, scope))
        for position, kind, document in _documents(
            execute, scope, "answer:*", "pin*", "glossary:*"
        ):
            if kind.startswith("glossary:"):
                document = _taught_word(document)
            else:  # a pin knows its tables as they were
                known = columns | _columns(document.get("tables", ()))
                _migrate_answer(document.get("answer", document), known)
            body = json.dumps(document, ensure_ascii=False)
            execute("UPDATE documents SET body = ? WHERE position = ?", body, position)


def _documents(execute: Execute, scope: str, *kinds: str) -> Iterator[tuple[int, str, Json]]:
    """One at a time, since a chat can be large. A damaged one is left as it is."""
    listing = "SELECT position, kind FROM documents WHERE scope = ? AND kind GLOB ?"
    for position, kind in (row for each in kinds for row in execute(listing, scope, each)):
        reading = "SELECT body FROM documents WHERE position = ? AND json_valid(body)"
        yield from ((position, kind, json.loads(body)) for (body,) in execute(reading, position))


def _tables(execute: Execute, scope: str) -> Iterator[Json]:
    for _, _, document in _documents(execute, scope, "file", "stacks"):
        yield from document.get("info", document).get("tables", ())


def _columns(tables: Iterable[Json]) -> dict[str, dict[str, Json]]:
    return {table["name"]: {each["name"]: each for each in table["columns"]} for table in tables}


def _migrate_answer(answer: Json, columns: Columns) -> None:
    """Of a file that was removed, only the columns that the answer used are known."""
    used = {s["table"]: {c: dict[str, Any]() for c in s["columns"]} for s in answer["sources"]}
    for holder in filter(None, [answer["program"], *answer["options"]]):
        if not holder.get("plan"):
            continue
        try:
            holder["plan"] = converted(holder["plan"], used | dict(columns), answer["language"])
        except LookupError:  # an answer still has its code to run, and an option its words to ask
            log.warning("A stored Plan is left out: its table is gone")
            holder["plan"] = None


def _taught_word(old: Json) -> Json:
    return {"word": old["word"], "column": old["column"], "test": Terms().test(old["filters"])}
