"""Writing files without harm to the ones that are there."""

import os
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """A full disk or a power cut leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_read_only(path: Path) -> bool:
    """Root may write to anything, but a read-only file is still a wish to respect."""
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
