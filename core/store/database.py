"""The SQLite database, its format version and its migrations."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from core.store.files import DiskFullError
from core.store.format_1 import migrate_format_1
from schemas.message import SheetproofError, msg

# Step n, SQL or a function, takes format n to n + 1. A released step is never edited: append one.
MIGRATIONS: list[str | Callable[[Callable[..., list[Any]]], None]] = [
    """
    CREATE TABLE workspaces (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        used_at REAL NOT NULL,
        scratch INTEGER NOT NULL
    );
    CREATE INDEX workspaces_by_owner ON workspaces (owner, used_at);
    CREATE TABLE documents (
        position INTEGER PRIMARY KEY,
        scope TEXT NOT NULL,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        body TEXT NOT NULL,
        UNIQUE (scope, kind, key)
    );
    CREATE TABLE questions_asked (owner TEXT NOT NULL, asked_at REAL NOT NULL);
    CREATE INDEX questions_by_owner ON questions_asked (owner, asked_at);
    """,
    migrate_format_1,
]


class NewerFormatError(SheetproofError):
    pass


class Database:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        path.touch(mode=0o600)  # it may hold a model's key
        self._lock = RLock()
        self._connection = sqlite3.connect(
            path, timeout=30, isolation_level=None, check_same_thread=False
        )
        # With the default rollback journal, this leaves no trace of deleted rows on disk.
        self.execute("PRAGMA secure_delete = ON")
        try:
            self._migrate()
        except Exception:
            self.close()
            raise

    def execute(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return self._connection.execute(statement, values).fetchall()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
                    raise DiskFullError.plain() from error
                raise

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock, self._connection:
            self.execute("BEGIN IMMEDIATE")
            yield
            self.execute("COMMIT")

    def close(self) -> None:
        self._connection.close()

    def _migrate(self) -> None:
        with self.transaction():
            [(version,)] = self.execute("PRAGMA user_version")
            if version > len(MIGRATIONS):
                raise NewerFormatError(
                    msg("This data folder was saved by a newer Sheetproof. Upgrade to open it.")
                )
            for number, step in enumerate(MIGRATIONS[version:], start=version + 1):
                if isinstance(step, str):
                    for statement in step.split(";"):
                        self.execute(statement)
                else:
                    step(self.execute)
                self.execute(f"PRAGMA user_version = {number}")
