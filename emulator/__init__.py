"""A LaFortuna in a window, with its EEPROM in a file.

The names below are public. The modules they come from are private.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from lafortuna.device import Device, Eeprom

from .eeprom_file import EepromFile

if TYPE_CHECKING:
    from .avr.board import SimulatedBoard
else:

    def __getattr__(name: str) -> type:
        """The simulator is loaded only when it is asked for, so that a game starts quickly."""
        if name != "SimulatedBoard":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .avr.board import SimulatedBoard

        return SimulatedBoard


__all__ = ["EepromFile", "SimulatedBoard", "open_emulator"]


def open_emulator(
    eeprom: Eeprom | None = None,
    *,
    title: str = "LaFortuna",
    scale: int | None = None,
    screenshots: Path | None = None,
    state_file: Path | None = None,
) -> Device:
    """Open the window. F12 saves the frame in `screenshots`, by default the working folder.

    With a `state_file`, the window opens at the size that the user last gave it, unless there is
    a `scale`.
    """
    from .window import Emulator  # loads pygame

    return Emulator(eeprom, title, scale, screenshots or Path.cwd(), state_file)
