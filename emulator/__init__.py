"""A LaFortuna in a window, with its EEPROM in a file.

The names below are public. The modules they come from are private.
"""

from pathlib import Path

from lafortuna.device import Device, Eeprom

from .eeprom_file import EepromFile

__all__ = ["EepromFile", "open_emulator"]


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
