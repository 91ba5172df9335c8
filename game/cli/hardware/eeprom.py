"""`lafortuna eeprom`."""

import json
from pathlib import Path
from typing import Any

import click

from lafortuna.device import Eeprom
from lafortuna.device.internal import ERASED
from lafortuna.game.archive.archive import Archive
from lafortuna.game.archive.shelf import continues, worth_keeping
from lafortuna.game.cli.support.archive import shelf_option
from lafortuna.game.cli.support.backups import back_up
from lafortuna.game.cli.support.folders import default_archive, default_eeprom
from lafortuna.game.cli.support.messages import report
from lafortuna.game.cli.support.options import FILE, port_option
from lafortuna.game.storage.banks import Condition
from lafortuna.game.storage.store import Contents, SaveError, read_save
from lafortuna.game.sudoku.game import Game
from lafortuna.game.sudoku.grid import digits_in, grid_text

from .connection import connected


@click.group()
def eeprom() -> None:
    """Work with saved EEPROM images."""


@eeprom.command()
@click.argument("file", type=FILE, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def show(file: Path | None, as_json: bool) -> None:
    """Say what FILE holds, by default the emulator's own. It only reads."""
    from lafortuna.emulator.internal import read_image

    summary = _summary(read_save(read_image(file or default_eeprom())))
    if as_json:
        print(json.dumps(summary))
        return
    for key, value in summary.items():
        for name, part in value.items() if isinstance(value, dict) else [(key, value)]:
            if name == "notes":
                part = " ".join(digits or "." for digits in part) if any(part) else None
            elif name == "cages":
                part = json.dumps(part) if part else None
            print(f"{name:<10} {'none' if part is None else part}")


def _summary(contents: Contents) -> dict[str, Any]:
    if contents.condition in (Condition.FOREIGN, Condition.DAMAGED):
        report(f"this EEPROM's data is {contents.condition.value}")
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
            "cages": game.puzzle.cages,
            "notes": ["".join(map(str, digits_in(mask))) for mask in game.board.notes],
        }
    }


@eeprom.command()
@click.argument("file", type=FILE, required=False)
@port_option
@shelf_option
def pull(file: Path | None, port: str, shelf: Path | None) -> None:
    """Copy the board's EEPROM to FILE, by default the emulator's own."""
    from lafortuna.emulator import EepromFile

    with connected(port) as board:
        image = board.eeprom.read()
    file = file or default_eeprom()
    with EepromFile(file) as target:
        _overwrite(target, image, shelf)
    report(f"copied the board's EEPROM to {file}")


@eeprom.command()
@click.argument("file", type=FILE, required=False)
@port_option
@shelf_option
def push(file: Path | None, port: str, shelf: Path | None) -> None:
    """Copy FILE, by default the emulator's own, to the board's EEPROM. It takes up to 15 s."""
    from lafortuna.emulator.internal import read_image

    file = file or default_eeprom()
    image = read_image(file)
    with connected(port) as board:
        _overwrite(board.eeprom, image, shelf)
    report(f"copied {file} to the board's EEPROM")


def _overwrite(target: Eeprom, image: bytes, shelf: Path | None) -> None:
    old = target.read()
    if old not in (image, ERASED):
        save = read_save(old).save  # This refuses a newer version's save.
        back_up(old)
        if save and save.game:
            _shelve(save.game, image, shelf or default_archive())
    target.write(0, image)


def _shelve(game: Game, image: bytes, path: Path) -> None:
    """Shelve the game that an image replaces, unless the image holds a later state of it."""
    try:
        save = read_save(image).save
    except SaveError:
        save = None
    if not worth_keeping(game) or (save and save.game and continues(save.game, game)):
        return
    archive = Archive(path)
    if archive.shelf.add(game):
        report("the unfinished game that this replaces is on the shelf, under Load Game")
    elif problem := archive.database.problem:
        report(f"{path} {problem.value}, so the replaced game is only in the backup")
