"""The back end for a real board; docs/protocol.md describes the link. Internal API."""

from .flash import flash_board
from .ports import NO_BOARD, find_ports
from .serial_device import UnsavedError

__all__ = ["NO_BOARD", "UnsavedError", "find_ports", "flash_board"]
