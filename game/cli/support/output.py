"""The target of `-o`: standard output, another stream, or a file that is replaced atomically."""

import signal
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO

from lafortuna.device.host.files import atomic_write

_DESCRIPTORS = ("/dev/stderr", "/dev/fd/", "/proc/self/fd/", "//./")  # the last is for Windows


def is_standard_output(path: Path) -> bool:
    return path.as_posix() in ("-", "/dev/stdout")


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or an open descriptor, which must never be replaced."""
    return path.as_posix().startswith(_DESCRIPTORS) or (path.exists() and not path.is_file())


def replacing(path: Path) -> AbstractContextManager[BinaryIO]:
    """An atomic write that also removes its temporary file when the command is terminated."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return atomic_write(path)
