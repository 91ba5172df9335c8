"""Finding the board's serial port, and opening it."""

import errno
from typing import NamedTuple

import serial
from serial.tools import list_ports

from lafortuna.device.interface import DeviceError

USB_ID = (0x16C0, 0x27DD)
AUTO = "auto"
NO_BOARD = (
    "no board found: plug the LaFortuna in with a data cable, and run `make flash` once "
    "if its screen does not say that it is waiting for the PC"
)
READ_SECONDS = 0.02
_WRITE_SECONDS = 2


class Port(NamedTuple):
    path: str
    description: str


def find_ports() -> list[Port]:
    """The ports that have the shim's USB id. None is opened."""
    found = (port for port in list_ports.comports() if (port.vid, port.pid) == USB_ID)
    return sorted(Port(port.device, port.product or port.description) for port in found)


def resolve(port: str) -> str:
    if port != AUTO:
        return port
    paths = [found.path for found in find_ports()]
    if not paths:
        raise DeviceError(NO_BOARD)
    if len(paths) > 1:
        raise DeviceError(f"several boards found: choose one of {', '.join(paths)} with --port")
    return paths[0]


def open_port(path: str) -> serial.Serial:
    try:
        return serial.Serial(
            path, 115200, timeout=READ_SECONDS, write_timeout=_WRITE_SECONDS, exclusive=True
        )
    except (OSError, ValueError) as error:
        raise DeviceError(_explain(path, error)) from error


def _explain(path: str, error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows, pyserial has no number for the error, and "access denied" there means busy.
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        return f"no board at {path}: check the cable, or see `lafortuna ports`"
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return f"{path} is busy: close the other program that is using it"
    if code in (errno.EACCES, errno.EPERM):
        return (
            f"no permission to open {path}: install device/shim/70-lafortuna.rules, "
            "or join the dialout group and log in again"
        )
    return f"{path} is not a serial port that can be used ({error}): see `lafortuna ports`"
