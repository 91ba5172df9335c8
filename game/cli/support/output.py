"""Where `-o` leads: standard output, a stream, or a file that is replaced whole or not at all."""

import errno
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lafortuna.device.host.files import is_read_only

_DESCRIPTORS = ("/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def is_standard_output(path: Path) -> bool:
    return str(path) in ("-", "/dev/stdout")


def is_stream(path: Path) -> bool:
    """A pipe, a device, or a file that the shell has opened, must be added to and not replaced."""
    return str(path).startswith(_DESCRIPTORS) or (path.exists() and not path.is_file())


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft, which takes the file's place only if the block ends well."""
    real = Path(os.path.realpath(path))  # a link stays a link
    if real.exists() and is_read_only(real):
        raise PermissionError(errno.EACCES, "it is read-only")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no draft is left behind
    with tempfile.TemporaryDirectory(prefix=".lafortuna-", dir=real.parent) as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
