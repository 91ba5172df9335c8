"""The drawing stream of protocol 1, for boards that still run the first release's shim."""

from collections import Counter, defaultdict

from lafortuna.device.bridge.packets import MAX_PAYLOAD, Kind
from lafortuna.device.frame import Frame

from .strokes import Encoded, Palette, encode_tile, set_ink
from .tiles import MADCTL, Tile, TileCutter

_COLUMNS, _TOP, _ORIENT, _SHAPE, _STAMP = 0xF4, 0xF8, 0xFA, 0xFB, 0xFC
_SHAPE_STROKES = range(10, 60)  # fewer are not worth storing, and more do not fit


class Protocol1Encoder:
    packet_kind = Kind.DRAW_1

    def __init__(self) -> None:
        self._cutter = TileCutter()

    def encode(self, frame: Frame) -> list[bytes]:
        """The payloads that turn the last frame into this one."""
        orient = [bytes((_ORIENT, MADCTL[frame.orientation]))] if self._cutter.turns(frame) else []
        encoded = [(area, encode_tile(_crop(frame, area))) for area in self._cutter.cut(frame)]
        return _pack(orient + _instructions(encoded))


def _crop(frame: Frame, area: Tile) -> bytes:
    pitch = 2 * frame.size[0]
    start = area.y * pitch + 2 * area.x
    rows = range(start, start + area.height * pitch, pitch)
    return b"".join([frame.pixels[at : at + 2 * area.width] for at in rows])


def _instructions(encoded: list[tuple[Tile, Encoded]]) -> list[bytes]:
    """This shim holds one shape, so tiles that differ only in their inks are drawn together."""
    stream = _Stream()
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
    return stream.instructions


class _Stream:
    """Instructions, and the state in which they leave the shim, so as not to set it twice."""

    def __init__(self) -> None:
        self.instructions: list[bytes] = []
        self._inks: Palette = {}
        self._columns: tuple[int, int] | None = None
        self._row: int | None = None

    def draw(self, area: Tile, tile: Encoded, instructions: list[bytes]) -> None:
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
        if len(payload) + len(instruction) > MAX_PAYLOAD:
            payloads.append(payload)
            payload = b""
        payload += instruction
    return [*payloads, payload] if payload else payloads
