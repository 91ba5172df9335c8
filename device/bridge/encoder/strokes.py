"""Encoding one tile's pixels as the strokes, fills and raw pixels of protocol 1.

Inside this module a pixel is one character, so that `re` and `str` can do the scanning.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

Palette = dict[int, bytes]  # by ink; ink 0 is the paper

_FILL, _RAW, _INK = 0xC0, 0xE0, 0xF0
_MAX_GAP, _MAX_FILL, _MAX_RAW = 191, 8192, 16
_MIN_FILL = 12
_MAX_CACHED = 4096  # bytes, which holds the cache to a few megabytes
_PAPER = "\0"

# A fill of paper, a fill of another colour, a stroke, or the last few pixels.
_PIECE = re.compile(
    rf"(\0{{{_MAX_GAP + 1},{_MAX_FILL}}}"
    rf"|([^\0])\2{{{_MIN_FILL - 1},{_MAX_FILL - 1}}})"
    rf"|(\0{{0,{_MAX_GAP}}})(.{{4}})|(.+)"
)


class Encoded(NamedTuple):
    needs: Palette
    instructions: list[bytes]
    leaves: Palette
    shape: bytes = b""  # the instructions in one piece, if they are all strokes


def set_ink(ink: int, colour: bytes) -> bytes:
    return bytes((_INK | ink,)) + colour


def encode_tile(pixels: bytes) -> Encoded:
    """The same small tiles come up again and again, so results are shared: do not change them."""
    return _encode_cached(pixels) if len(pixels) <= _MAX_CACHED else _encode(pixels)


def _encode(pixels: bytes) -> Encoded:
    count = len(pixels) // 2
    if pixels == pixels[:2] * count:
        parts = (min(_MAX_FILL, count - at) for at in range(0, count, _MAX_FILL))
        return Encoded({}, [_fill(part, pixels[:2]) for part in parts], {})
    return _Encoder(pixels).encode()


_encode_cached = lru_cache(maxsize=1024)(_encode)


class _Encoder:
    def __init__(self, pixels: bytes) -> None:
        text = _characters(pixels)
        self._paper = Counter(text[:: len(text) // 64 | 1]).most_common(1)[0][0]
        self._pieces = _PIECE.findall(text.replace(self._paper, _PAPER))
        # Every stroke's four pixels, to see which ink can best be spared.
        self._quads = "".join([piece[3] for piece in self._pieces])
        # In order, so that tiles of the same colours agree on their inks.
        self._inks = [_PAPER, *sorted([*dict.fromkeys(self._quads.replace(_PAPER, ""))][:3])]
        self._instructions: list[bytes] = []

    def encode(self) -> Encoded:
        needs, add = self._palette(), self._instructions.append
        codes: dict[str, int] = {}  # of the quads met since an ink last changed
        ahead = 0
        for run, _, gap, quad, rest in self._pieces:
            if not quad:
                if run:
                    add(_fill(len(run), self._colours(run[0])))
                else:
                    self._add_raw(rest)
                continue
            ahead += 4
            code = codes.get(quad)
            if code is None:
                missing = [pixel for pixel in dict.fromkeys(quad) if pixel not in self._inks]
                if missing:
                    if len({_PAPER, *quad}) > 4 or (len(missing) > 1 and not gap):
                        self._add_paper(len(gap))
                        self._add_raw(quad)
                        continue
                    for pixel in missing:
                        self._load(pixel, quad, ahead)
                    codes.clear()
                a, b, c, d = map(self._inks.index, quad)
                code = codes[quad] = a << 6 | b << 4 | c << 2 | d
            add(bytes((len(gap), code)))
        whole = b"".join(self._instructions)
        only_strokes = max(whole[::2]) < _FILL
        return Encoded(needs, self._instructions, self._palette(), whole if only_strokes else b"")

    def _load(self, pixel: str, quad: str, ahead: int) -> None:
        """Replace the ink that is not wanted again for longest."""

        def next_use(ink: int) -> int:
            found = self._quads.find(self._inks[ink], ahead, ahead + 256)
            return len(self._quads) if found < 0 else found

        ink = max((ink for ink in (1, 2, 3) if self._inks[ink] not in quad), key=next_use)
        self._inks[ink] = pixel
        self._instructions.append(set_ink(ink, self._colours(pixel)))

    def _add_paper(self, count: int) -> None:
        if count >= 4:
            self._instructions.append(bytes((count - 4, 0)))
        elif count:
            self._add_raw(_PAPER * count)

    def _add_raw(self, text: str) -> None:
        colours, instructions = self._colours(text), self._instructions
        last = instructions[-1] if instructions else b"\0"
        if _RAW <= last[0] < _RAW + _MAX_RAW - len(text):
            colours = instructions.pop()[1:] + colours
        instructions.append(bytes((_RAW + len(colours) // 2 - 1,)) + colours)

    def _palette(self) -> Palette:
        return dict(enumerate(map(self._colours, self._inks)))

    def _colours(self, text: str) -> bytes:
        wide = text.replace(_PAPER, self._paper).encode("utf-32-le")
        return memoryview(wide).cast("H")[::2].tobytes()


def _characters(pixels: bytes) -> str:
    """Unicode's plane 1 has a character for each colour, with no surrogates or line ends."""
    wide = bytearray(b"\0\0\1\0") * (len(pixels) // 2)
    wide[0::4], wide[1::4] = pixels[0::2], pixels[1::2]
    return wide.decode("utf-32-le")


def _fill(count: int, colour: bytes) -> bytes:
    return bytes((_FILL | (count - 1) >> 8, (count - 1) & 0xFF)) + colour
