"""The rectangles in which two frames differ, as the C in src/ finds and encodes them."""

import struct
from typing import Any, NamedTuple

from lafortuna.device.frame import Frame

from ._encoder import ffi, lib

_TILE = struct.Struct("=4H2I16sB?H")  # `struct tile` in src/encoder.h


class Tile(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    code: bytes  # drawing instructions
    inks: bytes  # the colours that the code expects, two bytes each, from ink 0
    sets_inks: bool  # whether the code changes inks 4 to 7
    contrast: int  # the largest change of any pixel, from 0 to 255


class TileCutter:
    """Remembers the last frame, and owns the C code's working memory."""

    def __init__(self) -> None:
        self._shown: Frame | None = None
        self._result: Any = ffi.new("struct encoding *")

    def turns(self, frame: Frame) -> bool:
        """Whether the display's orientation must be set, and all of it drawn, for this frame."""
        return self._shown is None or self._shown.orientation is not frame.orientation

    def cut(self, frame: Frame) -> list[Tile]:
        """Tiles that cover every pixel that differs from the last frame's."""
        before = ffi.NULL
        if self._shown and not self.turns(frame):
            before = ffi.from_buffer("uint16_t[]", self._shown.pixels)
        result = self._result
        lib.encode_changes(before, ffi.from_buffer("uint16_t[]", frame.pixels), *frame.size, result)
        self._shown = frame
        code = ffi.buffer(result.code)
        records = _TILE.iter_unpack(ffi.buffer(result.tiles, _TILE.size * result.tile_count))
        return [
            Tile(x, y, width, height, code[start : start + size], inks[: 2 * used], sets, contrast)
            for x, y, width, height, start, size, inks, used, sets, contrast in records
        ]
