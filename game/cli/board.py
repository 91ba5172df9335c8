"""The commands that look after a real board, and opening one for the others."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from lafortuna.device import Device, DeviceError, open_board

from .backups import keep_image
from .messages import complain
from .options import FILE, port_option


@contextmanager
def connected(port: str) -> Iterator[Device]:
    """A board whose unsaved writes, if it is gone for good, are kept on the PC."""
    from lafortuna.device.bridge.board import UnsavedError

    board = open_board(port, report=complain)
    try:
        with board:
            yield board
    except UnsavedError as error:
        path = keep_image(board.eeprom.read())
        raise DeviceError(f"{error}; to restore them, run: lafortuna eeprom push {path}") from error


@click.command()
def ports() -> None:
    """List the serial ports that have the shim's USB id, without opening any."""
    from lafortuna.device.bridge.ports import NO_BOARD, find_ports

    found = find_ports()
    for path, description in found:
        print(f"{path}\t{''.join(filter(str.isprintable, description))}")
    if not found:
        complain(NO_BOARD)


@click.command()
@click.argument("firmware", metavar="FILE.hex", type=FILE)
@port_option
@click.option(
    "--wait", type=click.IntRange(0), default=60, metavar="SECONDS", help="For the bootloader."
)
def flash(firmware: Path, port: str, wait: int) -> None:
    """Put a program on the board; `make flash` does this with the shim. The EEPROM is kept."""
    from lafortuna.device.bridge.flash import flash as flash_board
    from lafortuna.emulator.avr.hexfile import read_flash

    read_flash(firmware)  # a bad file must be found out before the board is erased
    flash_board(firmware, port, wait, complain)
