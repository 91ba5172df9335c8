"""Putting tiles in order, and adding their windows, inks and cached shapes."""

import re
import struct
from collections import Counter
from functools import partial

from lafortuna.device.bridge.packets import MAX_PAYLOAD
from lafortuna.device.frame import Frame, Orientation

from .shape_cache import ShapeCache
from .tiles import Tile, TileCutter

# These are from shim/core/instructions.h.
_SHAPE, _INK, _COLUMNS, _TOP, _STORE, _ORIENT = 0x2B, 0x30, 0x38, 0x3C, 0x3E, 0x3F
_END = b"\0"
_MADCTL = {
    Orientation.LANDSCAPE: 0xE8,
    Orientation.PORTRAIT: 0x48,
    Orientation.LANDSCAPE_FLIPPED: 0x28,
    Orientation.PORTRAIT_FLIPPED: 0x88,
}
_QUAD_INKS = 4
_WITH_ADDRESS = struct.Struct("<BH")
_STORE_HEADER = struct.Struct("<BHB")
# As many whole instructions of a tile's code as there are: the long gap, run, ink and raw
# instructions have operands.
_WHOLE_INSTRUCTIONS = re.compile(
    rb"(?:[^\x28-\x2a\x30-\x37]+|\x28.|[\x29\x30-\x37]..|\x2a.{8})*", re.DOTALL
)

_CACHED_SIZES = range(12, 400)  # bytes; less is not worth a lookup, and more crowds others out
_LARGE_UPDATE_PIXELS, _NEW_SCREEN_PIXELS = 16_000, 240 * 320 // 2
_LARGE_UPDATE_WEIGHT = 8
_STRONG_CONTRAST = 64


class Encoder:
    """Keeps track of the shim's drawing state, so every payload must be sent, and in order."""

    def __init__(self) -> None:
        self._cutter = TileCutter()
        self._cache = ShapeCache()
        self._inks = b""  # the colours of as many inks as are known, from ink 0
        self._columns: tuple[int, int] | None = None
        self._row: int | None = None  # where the next pixel would go
        self._payloads: list[bytearray] = []

    def encode(self, frame: Frame) -> list[bytes]:
        """The payloads that turn the last frame into this one."""
        self._payloads = [bytearray()]
        if self._cutter.turns(frame):
            self._add(bytes((_ORIENT, _MADCTL[frame.orientation])))
            self._columns = None
        tiles = self._cutter.cut(frame)
        shapes = [tile.code for tile in tiles if len(tile.code) in _CACHED_SIZES]
        pixels = sum(tile.width * tile.height for tile in tiles)
        # Only large updates are slow enough to notice. So their shapes deserve the cache most, but
        # they have no time to spare for storing one that they use only once.
        large = _LARGE_UPDATE_PIXELS <= pixels < _NEW_SCREEN_PIXELS
        weight, min_uses = (_LARGE_UPDATE_WEIGHT, 2) if large else (1, 1)
        self._cache.begin_frame(shapes, weight, new_screen=pixels >= _NEW_SCREEN_PIXELS)
        worth_storing = {shape for shape, uses in Counter(shapes).items() if uses >= min_uses}
        for tile in sorted(tiles, key=partial(_drawing_order, frame.focus)):
            self._add(self._set_window(tile) + self._set_inks(tile))
            self._add_code(tile.code, store=tile.code in worth_storing)
        # A full packet is exactly two USB packets, which the chip can receive while it draws. A
        # shorter one would put all that follow out of step, and the shim would wait for each.
        *full, last = self._payloads
        padded = [bytes(payload.ljust(MAX_PAYLOAD, _END)) for payload in full]
        return [*padded, bytes(last)] if last else padded

    def _set_window(self, tile: Tile) -> bytes:
        code = b""
        left, right = columns = tile.x, tile.x + tile.width - 1
        if columns != self._columns:
            code = bytes((_COLUMNS | left >> 8 << 1 | right >> 8, left & 0xFF, right & 0xFF))
        if code or tile.y != self._row:
            code += bytes((_TOP | tile.y >> 8, tile.y & 0xFF))
        self._columns, self._row = columns, tile.y + tile.height
        return code

    def _set_inks(self, tile: Tile) -> bytes:
        code, wanted, known = b"", tile.inks, self._inks
        if not known.startswith(wanted):
            for at in range(0, len(wanted), 2):
                if wanted[at : at + 2] != known[at : at + 2]:
                    code += bytes((_INK + at // 2,)) + wanted[at : at + 2]
            self._inks = wanted + known[len(wanted) :]
        if tile.sets_inks:
            self._inks = self._inks[: 2 * _QUAD_INKS]
        return code

    def _add(self, instructions: bytes) -> None:
        """Add a few instructions, all to one payload."""
        if len(self._payloads[-1]) + len(instructions) > MAX_PAYLOAD:
            self._payloads.append(bytearray())
        self._payloads[-1] += instructions

    def _add_code(self, code: bytes, *, store: bool) -> None:
        if (address := self._cache.addresses.get(code)) is not None:
            self._add(_WITH_ADDRESS.pack(_SHAPE, address))
        elif store and (address := self._cache.add(code)) is not None:
            self._add_in_pieces(code, address)
        elif len(self._payloads[-1]) + len(code) <= MAX_PAYLOAD:
            self._payloads[-1] += code
        else:
            self._add_in_pieces(code, None)

    def _add_in_pieces(self, code: bytes, address: int | None) -> None:
        """Fill payloads with whole instructions, and have them stored if there is an address."""
        header_size = 0 if address is None else _STORE_HEADER.size
        start = 0
        while start < len(code):
            payload = self._payloads[-1]
            room = max(0, MAX_PAYLOAD - len(payload) - header_size)
            fitting = _WHOLE_INSTRUCTIONS.match(code, start, start + room)
            if fitting and (piece := fitting[0]):
                if address is not None:
                    payload += _STORE_HEADER.pack(_STORE, address + start, len(piece))
                payload += piece
                start += len(piece)
            if start < len(code):
                self._payloads.append(bytearray())


def _drawing_order(
    focus: tuple[int, int, int, int] | None, tile: Tile
) -> tuple[bool, bytes, int, int]:
    """The frame's focus comes first. If it has none, the strong changes do, which catch the eye.

    After that, tiles with the same inks or the same columns go together, which saves setting them.
    """
    x, y, width, height = focus or (0, 0, 0, 0)
    in_focus = x - tile.width < tile.x < x + width and y - tile.height < tile.y < y + height
    first = in_focus if focus else tile.contrast >= _STRONG_CONTRAST
    return not first, tile.inks[: 2 * _QUAD_INKS], tile.x, tile.y
