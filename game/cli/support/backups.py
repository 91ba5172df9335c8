"""Copies of EEPROM images, made before anything is written over them."""

import hashlib
from pathlib import Path

from .folders import data_folder
from .messages import report


def keep_image(image: bytes) -> Path:
    from lafortuna.emulator.internal import write_image

    path = data_folder() / "backups" / f"eeprom-{hashlib.sha256(image).hexdigest()[:12]}.bin"
    write_image(path, image)
    return path


def back_up(image: bytes) -> None:
    report(f"the EEPROM's earlier contents are backed up in {keep_image(image)}")
