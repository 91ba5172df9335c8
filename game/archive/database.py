"""An SQLite file that the game can rely on even when the file cannot be used.

All reading is done from a copy in memory. A change is made to that copy and queued for the file.
If the file is damaged, newer, locked or read-only, it is left exactly as it is. The change then
lasts for this run, and stays queued in case the file recovers.
"""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from enum import Enum
from pathlib import Path
from typing import Any

from .schema import APPLICATION_ID, MIGRATIONS

Statement = tuple[str, Sequence[object]]

SIZE_LIMIT = 64 * 2**20  # about 500,000 finished games
_LOCK_SECONDS = 0.25  # long enough for another copy of the game to finish a write


class Problem(Enum):
    """Each value completes the words "The file ..."."""

    DAMAGED = "is damaged"
    FOREIGN = "is not one of ours"
    NEWER = "is from a newer version"
    TOO_LARGE = f"is larger than {SIZE_LIMIT // 2**20} MiB"
    LOCKED = "is locked by another program"
    READ_ONLY = "is read-only"
    FULL = "is on a full disk"
    UNREACHABLE = "cannot be opened"


_PROBLEMS = {
    sqlite3.SQLITE_BUSY: Problem.LOCKED,
    sqlite3.SQLITE_LOCKED: Problem.LOCKED,
    sqlite3.SQLITE_READONLY: Problem.READ_ONLY,
    sqlite3.SQLITE_PERM: Problem.READ_ONLY,
    sqlite3.SQLITE_FULL: Problem.FULL,
    sqlite3.SQLITE_CANTOPEN: Problem.UNREACHABLE,
    sqlite3.SQLITE_IOERR: Problem.UNREACHABLE,
}


class _Refused(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Database:
    """Without a path there is only the copy in memory. The file is created by the first change."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.problem: Problem | None = None
        self._queued: list[Statement] = []
        self._fingerprint: object = None  # of the file, when the copy last matched it
        self._copy = _connect(":memory:")
        _migrate(self._copy)
        self.sync()

    def __del__(self) -> None:
        self._copy.close()

    def read(self, query: str, *values: object) -> list[Any]:
        return self._copy.execute(query, values).fetchall()

    def write(self, *statements: Statement) -> bool:
        """Make the changes, all or none. Returns whether they have reached the file."""
        _execute(self._copy, statements)
        if self.path:
            self._queued += statements
        return self.sync()

    def sync(self) -> bool:
        """Write what is queued, and take in what other copies of the game have written."""
        if self.path is None:
            return False
        try:
            self._sync(self.path)
            self.problem = None
        except _Refused as refusal:
            self.problem = refusal.problem
        except (sqlite3.Error, UnicodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            self.problem = _PROBLEMS.get(code, Problem.DAMAGED)
        except OSError:
            self.problem = Problem.UNREACHABLE
        return not self._queued

    def _sync(self, path: Path) -> None:
        if not path.exists():
            if not self._queued:
                return
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.is_file():
            raise _Refused(Problem.UNREACHABLE)
        elif path.stat().st_size > SIZE_LIMIT:
            raise _Refused(Problem.TOO_LARGE)
        unchanged = path.exists() and _fingerprint(path) == self._fingerprint
        with closing(_connect(path)) as file:
            if not unchanged:
                self._copy_from(file)
            file.execute("BEGIN IMMEDIATE")  # even with nothing to write, to learn of a lock early
            if self._queued:
                _identify(file)  # again, now that no other program can change it
                _migrate(file)
                _execute(file, self._queued)
                file.execute("COMMIT")
                self._queued.clear()
            elif not os.access(path, os.W_OK):
                raise _Refused(Problem.READ_ONLY)
        self._fingerprint = _fingerprint(path)

    def _copy_from(self, file: sqlite3.Connection) -> None:
        """Replace the copy in memory, but only with one that is whole."""
        copy = _connect(":memory:")
        try:
            file.execute("BEGIN")
            _migrate(copy, _identify(file))
            whole = file.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
            if not whole or not _tables(copy) <= _tables(file):
                raise _Refused(Problem.DAMAGED)
            for table, _ in _tables(copy):
                rows = file.execute(f"SELECT * FROM {table} ORDER BY rowid")
                marks = ", ".join("?" * len(rows.description))
                copy.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
            file.execute("ROLLBACK")
            _migrate(copy)
            _execute(copy, self._queued)
            self._copy, copy = copy, self._copy
        finally:
            copy.close()


def _fingerprint(path: Path) -> tuple[object, ...]:
    """It changes when the file does: the header holds a count of SQLite's transactions."""
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        return file.read(100), status.st_size, status.st_mtime_ns


def _connect(path: Path | str) -> sqlite3.Connection:
    # A Path is made absolute so that a file called ":memory:" is still a file.
    name = path.absolute() if isinstance(path, Path) else path
    # Only the game's main thread uses a connection, but any thread may collect it as garbage.
    connection = sqlite3.connect(
        name, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _identify(file: sqlite3.Connection) -> int:
    """The version of a file that this program may use."""
    application, version = _pragma(file, "application_id"), _pragma(file, "user_version")
    empty = not _tables(file) and (application, version) == (0, 0)
    if application != APPLICATION_ID and not empty:
        raise _Refused(Problem.FOREIGN)
    if version > len(MIGRATIONS):
        raise _Refused(Problem.NEWER)
    return version


def _migrate(connection: sqlite3.Connection, target: int | None = None) -> None:
    version = _pragma(connection, "user_version")
    for reached, statements in enumerate(MIGRATIONS[version:target], version + 1):
        for statement in (*statements, f"PRAGMA user_version = {reached}"):
            connection.execute(statement)


def _execute(connection: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    for query, values in statements:
        connection.execute(query, values)


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _tables(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
