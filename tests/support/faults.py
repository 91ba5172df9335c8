"""Ways in which the shelf's file cannot be written, for as long as a block lasts."""

import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch


@contextmanager
def locked(path, kind="EXCLUSIVE"):
    path.parent.mkdir(parents=True, exist_ok=True)
    with (
        patch("lafortuna.game.archive.database._LOCK_SECONDS", 0.001),
        closing(sqlite3.connect(path, isolation_level=None)) as other,
    ):
        other.execute(f"BEGIN {kind}")
        yield


class _FullConnection(sqlite3.Connection):
    def execute(self, query, *values):
        if query == "COMMIT":
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error
        return super().execute(query, *values)


@contextmanager
def full_disk(_):
    """A real one needs a file system of its own. The command's tests limit the size of files."""
    connect = sqlite3.connect
    with patch("sqlite3.connect", lambda *a, **k: connect(*a, **k, factory=_FullConnection)):
        yield
