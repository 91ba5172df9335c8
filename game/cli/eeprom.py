"""`lafortuna eeprom`, and the backups that precede any overwriting."""

import json
import zlib
from pathlib import Path
from typing import Any

import click

from ..storage.store import Contents, read_save
from ..sudoku.grid import grid_text
from .folders import data_folder, default_eeprom
from .messages import complain
from .options import FILE


@click.group()
def eeprom() -> None:
    """Work with saved EEPROM images."""


@eeprom.command()
@click.argument("file", type=FILE, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def show(file: Path | None, as_json: bool) -> None:
    """Say what FILE holds, by default the emulator's own. It only reads."""
    from lafortuna.emulator.eeprom_file import read_image

    report = _report(read_save(read_image(file or default_eeprom())))
    if as_json:
        print(json.dumps(report))
        return
    for key, value in report.items():
        for name, part in value.items() if isinstance(value, dict) else [(key, value)]:
            print(f"{name:<10} {'none' if part is None else part}")


def _report(contents: Contents) -> dict[str, Any]:
    if contents.condition.value not in ("sound", "blank"):
        complain(f"this EEPROM's data is {contents.condition.value}")
    game = contents.save.game if contents.save else None
    if game is None:
        return {"game": None}
    return {
        "game": {
            "givens": grid_text(game.puzzle.givens),
            "cells": grid_text(game.board.cells),
            "solved": game.board.solved,
            "level": game.level,
            "seconds": game.seconds,
        }
    }


def back_up(image: bytes) -> None:
    from lafortuna.emulator.eeprom_file import write_image

    path = data_folder() / "backups" / f"eeprom-{zlib.crc32(image):08x}.bin"
    write_image(path, image)
    complain(f"the EEPROM's earlier contents are backed up in {path}")
