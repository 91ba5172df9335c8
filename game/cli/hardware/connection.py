"""Connecting to a board, real or simulated, for the commands that use one."""

from collections.abc import Iterator
from contextlib import contextmanager

from lafortuna.device import Device, DeviceError
from lafortuna.game.cli.support.backups import keep_image
from lafortuna.game.cli.support.messages import report


@contextmanager
def connected(port: str) -> Iterator[Device]:
    """A board whose unsaved writes are kept on the PC, whatever goes wrong."""
    from lafortuna.device.bridge import SerialDevice, UnsavedError

    device = SerialDevice(port, report)
    try:
        with device:
            yield device
    except UnsavedError as error:
        raise DeviceError(f"{error}; {_keep(device)}") from error
    except BaseException:  # such as a second Ctrl-C, while the last writes are on their way
        if device.has_unsaved_writes:
            report(f"the board lacks the last writes; {_keep(device)}")
        raise


def _keep(device: Device) -> str:
    return f"to restore them, run: lafortuna eeprom push {keep_image(device.eeprom.read())}"
