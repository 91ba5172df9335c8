"""An SQLite file that the game can rely on even when the file cannot be used.

A file that is damaged, newer, locked or read-only is left exactly as it is. Changes then wait in a
queue in case it recovers, and reading is done from a stand-in in memory that has them.
"""

import os
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from enum import Enum
from itertools import chain
from pathlib import Path
from typing import TypeVar

from .schema import APPLICATION_ID, MIGRATIONS

Statement = tuple[str, Sequence[object]]
_Row = TypeVar("_Row")

_LOCK_SECONDS = 0.25  # long enough for another copy of the game to finish a write


class Problem(Enum):
    """Each value completes the words "The file ..."."""

    DAMAGED = "is damaged"
    FOREIGN = "is not one of ours"
    NEWER = "is from a newer version"
    LOCKED = "is locked by another program"
    READ_ONLY = "is read-only"
    FULL = "is on a full disk"
    UNREACHABLE = "cannot be opened or written"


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


# A value that SQLite cannot see to be damaged raises one of the last three in its row's reader.
_FAULTS = (_Refused, sqlite3.Error, OSError, ValueError, TypeError, OverflowError)


class Database:
    """Without a path there is only the stand-in. The file is created by the first change."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.problem: Problem | None = None
        self._queued: dict[Hashable, Sequence[Statement]] = {}
        self._stand_in: sqlite3.Connection | None = None
        self._damaged: object = None  # the file's fingerprint when damage was found in it

    def __del__(self) -> None:
        self._drop_stand_in()

    @property
    def behind(self) -> bool:
        """Whether some changes have not reached the file."""
        return bool(self._queued)

    def read(self, into: Callable[..., _Row], query: str, *values: object) -> list[_Row]:
        """`into` is called with each row's values. An error in it means that they are damaged."""
        if self.problem is Problem.LOCKED:
            self.sync()
        # Each failure leaves less of the file to be read: then a copy of it, and then nothing.
        for _ in range(2):
            try:
                with self._reader() as connection:
                    return [into(*row) for row in connection.execute(query, values)]
            except _FAULTS as fault:
                self._fail(fault)
        with self._reader() as connection:
            return [into(*row) for row in connection.execute(query, values)]

    def write(self, *statements: Statement, replacing: Hashable = None) -> bool:
        """Make the changes, all or none. Returns whether every change so far is safe.

        They take the place of queued changes that were given the same `replacing`.
        """
        if self.path is None:
            with self._reader() as connection:
                _execute(connection, statements)
            return True
        self._queued.pop(replacing, None)
        self._queued[replacing or object()] = statements
        if not self.sync() and self._stand_in:
            try:
                _execute(self._stand_in, statements)
            except sqlite3.Error as fault:
                self._fail(fault)
        return not self._queued

    def sync(self) -> bool:
        """Write what is queued, and learn whether the file can be written."""
        try:
            if self.path and (self._queued or self.path.exists()):
                self._write_queued(self.path)
            self.problem = None
        except _FAULTS as fault:
            self._fail(fault)
        return not self._queued

    def _write_queued(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with self._file(path) as file:
            file.execute("BEGIN IMMEDIATE")
            _identify(file)
            if self._queued:
                _migrate(file)
                _execute(file, chain(*self._queued.values()))
                file.execute("COMMIT")
            elif not os.access(path, os.W_OK):
                raise _Refused(Problem.READ_ONLY)
        if self._queued or self.problem:
            self._queued.clear()
            self._drop_stand_in()

    def _fail(self, fault: Exception) -> None:
        problem = Problem.UNREACHABLE if isinstance(fault, OSError) else Problem.DAMAGED
        problem = _PROBLEMS.get(getattr(fault, "sqlite_errorcode", 0) & 0xFF, problem)
        problem = fault.problem if isinstance(fault, _Refused) else problem
        if problem is Problem.DAMAGED and self.path:
            self._damaged = _fingerprint(self.path)
        if problem is not self.problem:
            self._drop_stand_in()
        self.problem = problem

    @contextmanager
    def _reader(self) -> Iterator[sqlite3.Connection]:
        if self.path and not self._stand_in and not self.problem and self.path.exists():
            with self._file(self.path) as file:
                if _identify(file) == len(MIGRATIONS):
                    yield file
                    return
        self._stand_in = self._stand_in or self._copy()
        yield self._stand_in

    def _copy(self) -> sqlite3.Connection:
        """What can be read of the file, brought up to date."""
        if self.path and self.path.is_file():
            with suppress(*_FAULTS), self._file(self.path) as file:
                file.execute("BEGIN")  # The lock is taken here, since `backup` would wait for ever.
                _identify(file)
                file.backup(copy := _connect(":memory:"))
                return self._updated(copy)
            if not self.problem:
                raise _Refused(Problem.DAMAGED)
        return self._updated(_connect(":memory:"))

    def _updated(self, copy: sqlite3.Connection) -> sqlite3.Connection:
        _migrate(copy)
        _execute(copy, chain(*self._queued.values()))
        return copy

    def _drop_stand_in(self) -> None:
        if self._stand_in:
            self._stand_in.close()
            self._stand_in = None

    def _file(self, path: Path) -> closing[sqlite3.Connection]:
        """Each use opens it afresh, so that it can be moved away or replaced at any time."""
        if path.exists() and not path.is_file():
            raise _Refused(Problem.UNREACHABLE)
        if self._damaged and self._damaged == _fingerprint(path):
            raise _Refused(Problem.DAMAGED)
        # It is made absolute so that a file called ":memory:" is still a file. A lock that has
        # outlasted one wait is not waited for again, which would delay every move.
        return closing(_connect(path.absolute(), _LOCK_SECONDS * (not self.problem)))


def _fingerprint(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _connect(name: Path | str, timeout: float = 0) -> sqlite3.Connection:
    # Only the game's main thread uses a connection, but any thread may collect it as garbage.
    connection = sqlite3.connect(
        name, timeout=timeout, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _identify(file: sqlite3.Connection) -> int:
    """The version of a file that this program may use."""
    application, version = _pragma(file, "application_id"), _pragma(file, "user_version")
    if application != APPLICATION_ID and (
        application or version or _pragma(file, "schema_version")
    ):
        raise _Refused(Problem.FOREIGN)
    if version > len(MIGRATIONS):
        raise _Refused(Problem.NEWER)
    return version


def _migrate(connection: sqlite3.Connection) -> None:
    version = _pragma(connection, "user_version")
    for reached, migration in enumerate(MIGRATIONS[version:], version + 1):
        migration(connection)
        connection.execute(f"PRAGMA user_version = {reached}")


def _execute(connection: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    for query, values in statements:
        connection.execute(query, values)


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])
