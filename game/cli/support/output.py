"""The target of `-o`: standard output, another stream, or a file."""

from pathlib import Path

_DESCRIPTORS = ("/dev/stderr", "/dev/fd/", "/proc/self/fd/", "//./")  # the last is for Windows


def is_standard_output(path: Path) -> bool:
    return path.as_posix() in ("-", "/dev/stdout")


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or an open descriptor, which must never be replaced."""
    return path.as_posix().startswith(_DESCRIPTORS) or (path.exists() and not path.is_file())
