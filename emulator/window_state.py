"""The window's size and its way of drawing, kept in a small file from one start to the next."""

import json
from contextlib import suppress
from pathlib import Path

from lafortuna.device import Orientation
from lafortuna.device.files.text import TextFileError, read_text
from lafortuna.device.files.writing import save_bytes

from .geometry import Point

_VERSION = 1
_SIZE_LIMIT = 4096
_SHAPES = {Orientation.LANDSCAPE.size: "landscape", Orientation.PORTRAIT.size: "portrait"}


class WindowState:
    """A size for each shape of the LCD. A file that cannot be read or written is ignored."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._saved = _read(path) if path else {}
        if self._saved.get("version", _VERSION) != _VERSION:
            self._path, self._saved = None, {}  # A newer version's file is left as it is.
        self._changes: dict[str, object] = {}

    @property
    def full_screen(self) -> bool:
        return (self._saved | self._changes).get("full_screen") is True

    @full_screen.setter
    def full_screen(self, on: bool) -> None:
        self._changes["full_screen"] = on

    @property
    def true_pixels(self) -> bool:
        return (self._saved | self._changes).get("true_pixels") is True

    @true_pixels.setter
    def true_pixels(self, on: bool) -> None:
        self._changes["true_pixels"] = on

    def size(self, lcd: Point) -> Point | None:
        match (self._saved | self._changes).get(_SHAPES[lcd]):
            case [int(width), int(height)]:
                return width, height
        return None

    def set_size(self, lcd: Point, size: Point) -> None:
        self._changes[_SHAPES[lcd]] = list(size)

    def save(self) -> None:
        if self._path and self._changes:
            state = {"version": _VERSION} | self._saved | self._changes
            with suppress(OSError):
                save_bytes(self._path, f"{json.dumps(state)}\n".encode())


def _read(path: Path) -> dict[str, object]:
    try:
        state = json.loads(read_text(path, _SIZE_LIMIT))
    except (TextFileError, ValueError, RecursionError):
        return {}
    return state if isinstance(state, dict) else {}
