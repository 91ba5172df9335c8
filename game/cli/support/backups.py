"""Copies of EEPROM images and other files, made before anything is written over them."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lafortuna.emulator.internal import write_image

from .authorship import is_ours, remember
from .folders import data_folder
from .messages import report
from .output import is_standard_output, is_stream


def keep_image(image: bytes) -> Path:
    path = data_folder() / "backups" / f"eeprom-{hashlib.sha256(image).hexdigest()[:12]}.bin"
    write_image(path, image)
    return path


def back_up(image: bytes) -> None:
    report(f"the EEPROM's earlier contents are backed up in {keep_image(image)}")


@contextmanager
def recording_to(path: Path) -> Iterator[None]:
    """A recording cannot be compared with the file that it replaces, so a user's file is copied."""
    if is_standard_output(path) or is_stream(path):
        yield
        return
    if path.stat().st_size and not is_ours(path, "run"):
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        copy = data_folder() / "backups" / f"{digest}-{path.name}"
        copy.parent.mkdir(parents=True, exist_ok=True)
        report(f"the earlier {path} is backed up in {shutil.copyfile(path, copy)}")
    try:
        yield
    finally:
        remember(path, "run")
