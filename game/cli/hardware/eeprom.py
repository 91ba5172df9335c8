"""`lafortuna eeprom`."""

import json
from pathlib import Path
from typing import Any

import click

from lafortuna.device import Eeprom, MemoryEeprom
from lafortuna.device.internal import ERASED
from lafortuna.emulator import EepromFile
from lafortuna.emulator.internal import read_image
from lafortuna.game.archive.archive import Archive
from lafortuna.game.archive.keeper import Keeper, Loss, UnkeptError
from lafortuna.game.cli.support.archive import shelf_option
from lafortuna.game.cli.support.backups import back_up
from lafortuna.game.cli.support.folders import default_archive, default_eeprom
from lafortuna.game.cli.support.games import game_fields
from lafortuna.game.cli.support.messages import report
from lafortuna.game.cli.support.options import FILE, port_option
from lafortuna.game.storage.banks import Condition
from lafortuna.game.storage.save import SetStatistics
from lafortuna.game.storage.statistics import merged
from lafortuna.game.storage.store import Contents, SaveError, Store, read_save

from .connection import connected

_force_option = click.option(
    "--force", is_flag=True, help="Make an exact copy, even if something is lost by it."
)


@click.group()
def eeprom() -> None:
    """Work with saved EEPROM images."""


@eeprom.command()
@click.argument("file", type=FILE, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def show(file: Path | None, as_json: bool) -> None:
    """Say what FILE holds, by default the emulator's own. It only reads."""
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
    return {"game": {**game_fields(game), "solved": game.board.solved}}


@eeprom.command()
@click.argument("file", type=FILE, required=False)
@port_option
@shelf_option
@_force_option
def pull(file: Path | None, port: str, shelf: Path | None, force: bool) -> None:
    """Copy the board's EEPROM to FILE, by default the emulator's own."""
    with connected(port) as board:
        image = board.eeprom.read()
    file = file or default_eeprom()
    with EepromFile(file) as target:
        _overwrite(target, image, "the board's EEPROM", shelf, force)
    report(f"copied the board's EEPROM to {file}")


@eeprom.command()
@click.argument("file", type=FILE, required=False)
@port_option
@shelf_option
@_force_option
def push(file: Path | None, port: str, shelf: Path | None, force: bool) -> None:
    """Copy FILE, by default the emulator's own, to the board's EEPROM. It takes up to 15 s."""
    file = file or default_eeprom()
    image = read_image(file)
    with connected(port) as board:
        _overwrite(board.eeprom, image, str(file), shelf, force)
    report(f"copied {file} to the board's EEPROM")


def _overwrite(target: Eeprom, image: bytes, source: str, shelf: Path | None, force: bool) -> None:
    if target.read() in (image, ERASED):
        target.write(0, image)
        return
    store = Store(target, 0)  # This refuses to replace a newer version's save.
    keeper = Keeper(store, Archive(shelf or default_archive()), back_up)
    if force:
        keeper.waive(*Loss)
    else:
        image = _with_statistics_of(store, image, source)
    try:
        store.overwrite(image)
    except UnkeptError as error:
        raise SaveError(f"{error}; nothing was copied, and --force would go on") from error


def _with_statistics_of(store: Store, image: bytes, source: str) -> bytes:
    """The game and the drafts that an image replaces go to the shelf, but the statistics cannot."""
    condition, save, _ = read_save(image)
    blank = condition is Condition.BLANK
    if blank or (save is None and store.condition is not Condition.FOREIGN):
        holds = "is blank" if blank else "holds no save that can be read"
        raise SaveError(f"{source} {holds}, so nothing was copied; --force would copy it anyway")
    copy = Store(MemoryEeprom(image), 0)
    copy.commit(SetStatistics(merged(copy.save.statistics, store.save.statistics)))
    return copy.eeprom.read()
