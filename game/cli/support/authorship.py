"""Telling the files that a command wrote, and may replace, from those that hold a user's work."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from lafortuna.device.files.writing import save_bytes

from .folders import data_folder


def remember(path: Path, maker: str) -> None:
    """`maker` names the command and, where two could want one file, what it was made from."""
    with suppress(OSError):  # The file is then taken for the user's, which is the safe mistake.
        save_bytes(_receipt(path), _fingerprint(path, maker))


def is_ours(path: Path, maker: str) -> bool:
    """Whether this maker wrote the file, and nobody has changed it since."""
    with suppress(OSError):
        return _receipt(path).read_bytes() == _fingerprint(path, maker)
    return False


def _receipt(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:24]
    return data_folder() / "written" / name


def _fingerprint(path: Path, maker: str) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha256(maker.encode())).digest()
