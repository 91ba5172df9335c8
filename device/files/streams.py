"""Telling terminals and pipes from other streams."""

import os
import stat
import sys
from contextlib import suppress
from typing import IO, Any


def is_pipe(stream: IO[Any]) -> bool:
    with suppress(OSError):  # It may have no descriptor.
        return stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    return False


def is_terminal(stream: IO[Any]) -> bool:
    if sys.platform == "win32" and stream.isatty():
        # There `isatty` is true of every character device, NUL included.
        from .windows import is_console

        with suppress(OSError):  # An editor's own terminal may have no descriptor.
            return is_console(stream.fileno())
    return stream.isatty()
