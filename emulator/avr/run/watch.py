"""Noticing that a firmware file has been rebuilt."""

import time
from pathlib import Path

_INTERVAL_SECONDS = 0.1

_Stamp = tuple[int, int, int] | None


class FileWatcher:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._loaded = self._seen = self._stamp()
        self._next_look = 0.0

    def changed(self) -> bool:
        """True once for each new version, when it has stayed the same since the last look.

        A linker takes a moment to write its output, and `make clean` removes it altogether.
        """
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + _INTERVAL_SECONDS
        before, self._seen = self._seen, self._stamp()
        if self._seen in (None, self._loaded) or self._seen != before:
            return False
        self._loaded = self._seen
        return True

    def _stamp(self) -> _Stamp:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return (status.st_mtime_ns, status.st_size, status.st_ino) if status.st_size else None
