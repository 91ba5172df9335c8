"""Opening the file that holds the shelf and the history."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

import click

from lafortuna.device import DeviceError
from lafortuna.game.archive.archive import Archive

from .backups import keep_image
from .messages import report
from .options import FILE

shelf_option = click.option(
    "--shelf", type=FILE, metavar="FILE", help="Keep the shelf and the history in this file."
)


def open_archive(
    path: Path | None, read_eeprom: Callable[[], bytes], day: date | None = None
) -> Archive:
    """Without a path nothing is read or kept. A game that the file refuses goes to a backup."""

    def rescue() -> None:
        if path is None:
            return
        try:
            kept = keep_image(read_eeprom())
        except DeviceError as error:
            report(f"the replaced game is kept only until you quit: {error}")
        else:
            report(f"the replaced game could not be shelved, and is kept in {kept}")

    archive = Archive(path, (lambda: day) if day else date.today, rescue)
    if problem := archive.database.problem:
        report(f"{path} {problem.value}: it is left alone, so the shelf and history are not saved")
    return archive


def close_archive(archive: Archive) -> None:
    """Make a last try at any changes that the file has refused."""
    database = archive.database
    if database.path and not database.sync() and database.problem:
        report(f"{database.path} {database.problem.value}: this run's changes are not saved in it")
