"""Raw input events. A program works out long presses and repeats for itself."""

from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path


class Button(Enum):
    """Arrows are named as they point when the last frame is held upright."""

    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"
    CENTRE = "centre"


@dataclass(frozen=True)
class Event:
    """Programs should ignore kinds of event that they do not know."""

    time: int  # milliseconds on the device's clock


@dataclass(frozen=True)
class _WithModifiers(Event):
    """Emulator only: whether Shift and Ctrl (Command on a Mac) were held at the time.

    They take no part in comparing or printing events, so a program can ignore them completely.
    """

    shift: bool = field(default=False, kw_only=True, compare=False, repr=False)
    ctrl: bool = field(default=False, kw_only=True, compare=False, repr=False)


@dataclass(frozen=True)
class Press(_WithModifiers):
    button: Button


@dataclass(frozen=True)
class Release(Event):
    button: Button


@dataclass(frozen=True)
class Wheel(Event):
    steps: int  # clockwise is positive


@dataclass(frozen=True)
class Quit(Event):
    """The user wants to stop. The device still works, so the program can save."""


@dataclass(frozen=True)
class Disconnected(Event):
    """The board is gone. Frames and EEPROM writes are kept until it is back."""


@dataclass(frozen=True)
class Reconnected(Event):
    """The board is back, and shows the newest frame."""


@dataclass(frozen=True)
class Key(Event):
    """Emulator only: a key that is no button, such as "5", "shift+5", "ctrl+z" or "escape"."""

    name: str


@dataclass(frozen=True)
class PointerDown(_WithModifiers):
    """Emulator only: a mouse button went down on this pixel of the frame."""

    x: int
    y: int
    secondary: bool = False


@dataclass(frozen=True)
class PointerMove(Event):
    """Emulator only: between a PointerDown and its PointerUp, the mouse moved to this pixel.

    A quick move skips pixels. Outside the frame, the nearest pixel of its edge is reported.
    """

    x: int
    y: int


@dataclass(frozen=True)
class PointerUp(Event):
    """Emulator only: the mouse button came up again."""


@dataclass(frozen=True)
class Focus(Event):
    """Emulator only: the window gained or lost the keyboard."""

    gained: bool


@dataclass(frozen=True)
class Drop(Event):
    """Emulator only: a file was dropped on the window."""

    path: Path


@dataclass(frozen=True)
class Paste(Event):
    """Emulator only: text was pasted, or dropped on the window."""

    text: str
