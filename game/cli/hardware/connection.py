"""Connecting to a real board, for the commands that use one."""

from collections.abc import Iterator
from contextlib import contextmanager

from lafortuna.device import Device, DeviceError, open_board
from lafortuna.game.cli.support.backups import keep_image
from lafortuna.game.cli.support.messages import report


@contextmanager
def connected(port: str) -> Iterator[Device]:
    """A board whose unsaved writes, if it is gone for good, are kept on the PC."""
    from lafortuna.device.bridge import UnsavedError

    board = open_board(port, report=report)
    try:
        with board:
            yield board
    except UnsavedError as error:
        path = keep_image(board.eeprom.read())
        raise DeviceError(f"{error}; to restore them, run: lafortuna eeprom push {path}") from error
