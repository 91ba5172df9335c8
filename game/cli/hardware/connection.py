"""Connecting to a board, real or simulated, for the commands that use one."""

import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Literal

from lafortuna.device import Device, DeviceError
from lafortuna.game.cli.support.backups import keep_image
from lafortuna.game.cli.support.messages import report
from lafortuna.game.cli.support.options import SIMULATOR

Window = Literal["never", "if possible", "always"]


@contextmanager
def connected(
    port: str,
    *,
    window: Window = "never",
    scale: int | None = None,
    eeprom: Path | None = None,
) -> Iterator[Device]:
    """The keyword arguments are for the simulated board, and a real one ignores them."""
    if port != SIMULATOR:
        with _serial_device(port, port) as device:
            yield device
        return
    from .simulated import SimulatedDevice, board_front, simulated_board

    with ExitStack() as opened:
        board = opened.enter_context(simulated_board(eeprom))
        try:
            front = None if window == "never" else opened.enter_context(board_front(board, scale))
        except DeviceError:
            if window == "always":
                raise
            front = None
        link = opened.enter_context(_serial_device(board.port, port))
        yield SimulatedDevice(link, board, front)


@contextmanager
def _serial_device(path: str, port_option: str) -> Iterator[Device]:
    """A board whose unsaved writes are kept on the PC, whatever goes wrong."""
    from lafortuna.device.bridge import SerialDevice, UnsavedError

    device = SerialDevice(path, report)
    try:
        with device:
            yield device
    except UnsavedError as error:
        raise DeviceError(f"{error}; {_keep(device, port_option)}") from error
    except BaseException:  # such as a second Ctrl-C, while the last writes are on their way
        if device.has_unsaved_writes:
            report(f"the board lacks the last writes; {_keep(device, port_option)}")
        raise


def _keep(device: Device, port: str) -> str:
    words = ["lafortuna", "eeprom", "push", str(keep_image(device.eeprom.read())), "--port", port]
    command = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    return f"to restore them, run: {command}"
