"""The back end for a real board; docs/protocol.md describes the link. Internal API."""

from .advice import NO_BOARD
from .flash import SHIPPED_SHIM, flash_board, is_shim
from .ports import find_ports
from .serial_device import SerialDevice, UnsavedError

__all__ = [
    "NO_BOARD",
    "SHIPPED_SHIM",
    "SerialDevice",
    "UnsavedError",
    "find_ports",
    "flash_board",
    "is_shim",
]
