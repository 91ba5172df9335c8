"""Turning the change between two frames into DRAW payloads. docs/drawing.md has the format."""

from collections import Counter, defaultdict

from lafortuna.device.frame import Frame, Orientation

from .strokes import Encoded, Palette, encode_tile, set_ink
from .tiles import Rectangle, changed_tiles, cut_tiles

_MAX_PAYLOAD = 121
_COLUMNS, _TOP, _ORIENT, _SHAPE, _STAMP = 0xF4, 0xF8, 0xFA, 0xFB, 0xFC
_SHAPE_STROKES = range(10, 60)  # fewer do not repay a window of their own, and more do not fit
_MADCTL = {
    Orientation.LANDSCAPE: 0xE8,
    Orientation.PORTRAIT: 0x48,
    Orientation.LANDSCAPE_FLIPPED: 0x28,
    Orientation.PORTRAIT_FLIPPED: 0x88,
}


def draw_payloads(old: Frame | None, new: Frame) -> list[bytes]:
    """What turns a panel showing `old` into `new`. A session's first call must pass None."""
    stream = _Stream()
    if old is None or old.orientation is not new.orientation:
        stream.instructions.append(bytes((_ORIENT, _MADCTL[new.orientation])))
        tiles = cut_tiles(new.pixels, new.size[0])
    else:
        tiles = changed_tiles(old.pixels, new.pixels, new.size[0])

    # The shim holds one shape, so tiles that differ only in their inks are drawn together.
    encoded = [(area, encode_tile(pixels)) for area, pixels in tiles]
    uses = Counter(tile.shape for _, tile in encoded)
    alike = defaultdict(list)
    for area, tile in encoded:
        if uses[tile.shape] > 1 and len(tile.shape) // 2 in _SHAPE_STROKES:
            alike[tile.shape].append((area, tile))
        else:
            stream.draw(area, tile, tile.instructions)
    for shape, group in alike.items():
        stream.instructions.append(bytes((_SHAPE, len(shape) // 2)) + shape)
        for area, tile in sorted(group, key=lambda item: [*item[1].needs.values()]):
            stream.draw(area, tile, [bytes((_STAMP,))])
    return _pack(stream.instructions)


class _Stream:
    """Instructions, and the state in which they leave the shim, so as not to set it twice."""

    def __init__(self) -> None:
        self.instructions: list[bytes] = []
        self._inks: Palette = {}
        self._columns: tuple[int, int] | None = None
        self._row: int | None = None

    def draw(self, area: Rectangle, tile: Encoded, instructions: list[bytes]) -> None:
        add = self.instructions.append
        left, right = columns = area.x, area.x + area.width - 1
        if columns != self._columns:
            add(bytes((_COLUMNS | left >> 8 << 1 | right >> 8, left & 0xFF, right & 0xFF)))
        if (columns, area.y) != (self._columns, self._row):
            add(bytes((_TOP | area.y >> 8, area.y & 0xFF)))
        self._columns, self._row = columns, area.y + area.height

        for ink, colour in tile.needs.items():
            if self._inks.get(ink) != colour:
                add(set_ink(ink, colour))
        self.instructions += instructions
        self._inks.update(tile.leaves)


def _pack(instructions: list[bytes]) -> list[bytes]:
    """An instruction never straddles two payloads."""
    payloads, payload = [], b""
    for instruction in instructions:
        if len(payload) + len(instruction) > _MAX_PAYLOAD:
            payloads.append(payload)
            payload = b""
        payload += instruction
    return [*payloads, payload] if payload else payloads
