"""Turning the change between two frames into DRAW payloads. docs/drawing.md has the format."""

from ..frame import Frame, Orientation
from .strokes import Palette, encode_tile, set_ink
from .tiles import Rectangle, changed_rectangles, crop, cut_tiles

_MAX_PAYLOAD = 121
_COLUMNS, _TOP, _ORIENT = 0xF4, 0xF8, 0xFA
_MADCTL = {
    Orientation.LANDSCAPE: 0xE8,
    Orientation.PORTRAIT: 0x48,
    Orientation.LANDSCAPE_FLIPPED: 0x28,
    Orientation.PORTRAIT_FLIPPED: 0x88,
}


def draw_payloads(old: Frame | None, new: Frame) -> list[bytes]:
    """What turns a panel showing `old` into `new`. A session's first call must pass None."""
    width, height = new.size
    stream = _Stream()
    if old is None or old.orientation is not new.orientation:
        stream.instructions.append(bytes((_ORIENT, _MADCTL[new.orientation])))
        rectangles = [Rectangle(0, 0, width, height)]
    else:
        rectangles = changed_rectangles(old.pixels, new.pixels, width)
    for area in rectangles:
        for tile, pixels in cut_tiles(crop(new.pixels, width, area), area.width):
            stream.draw(tile.moved(area.x, area.y), pixels)
    return _pack(stream.instructions)


class _Stream:
    """Instructions, and the state in which they leave the shim, so as not to set it twice."""

    def __init__(self) -> None:
        self.instructions: list[bytes] = []
        self._inks: Palette = {}
        self._columns: tuple[int, int] | None = None
        self._row: int | None = None

    def draw(self, tile: Rectangle, pixels: bytes) -> None:
        add = self.instructions.append
        left, right = columns = tile.x, tile.x + tile.width - 1
        if columns != self._columns:
            add(bytes((_COLUMNS | left >> 8 << 1 | right >> 8, left & 0xFF, right & 0xFF)))
        if (columns, tile.y) != (self._columns, self._row):
            add(bytes((_TOP | tile.y >> 8, tile.y & 0xFF)))
        self._columns, self._row = columns, tile.y + tile.height

        needs, instructions, leaves = encode_tile(pixels)
        for ink, colour in needs.items():
            if self._inks.get(ink) != colour:
                add(set_ink(ink, colour))
        self.instructions += instructions
        self._inks.update(leaves)


def _pack(instructions: list[bytes]) -> list[bytes]:
    """An instruction never straddles two payloads."""
    payloads, payload = [], b""
    for instruction in instructions:
        if len(payload) + len(instruction) > _MAX_PAYLOAD:
            payloads.append(payload)
            payload = b""
        payload += instruction
    return [*payloads, payload] if payload else payloads
