"""Finding what changed, and cutting it into tiles of few colours.

Pixels are bytes, two to a pixel. Whole rows are compared as big integers, because a Python loop
over pixels would take longer than the board does to draw them.
"""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

_WORTH_SKIPPING = 20  # pixels; fewer are quicker to draw again than to step over
_SMALL_TILE = 1024  # pixels; left whole if its colours fit the inks
_SHORTEST_EDGE = 16
_DEEPEST = 6
_CHANGED = re.compile(rb"[^\0]+(?:\0[^\0]+)*")  # one byte of a changed pixel may be the same


class Rectangle(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def moved(self, across: int, down: int) -> "Rectangle":
        return Rectangle(self.x + across, self.y + down, self.width, self.height)


Tile = tuple[Rectangle, bytes]


def _crop(pixels: bytes, width: int, area: Rectangle) -> bytes:
    pitch, size = 2 * width, 2 * area.width
    start = area.y * pitch + 2 * area.x
    end = start + area.height * pitch
    if size == pitch:
        return pixels[start:end]
    return b"".join([pixels[at : at + size] for at in range(start, end, pitch)])


def changed_tiles(old: bytes, new: bytes, width: int) -> list[Tile]:
    """Tiles of `new` that cover every changed pixel, and do not overlap."""
    pitch = 2 * width
    pairs = ((old[at : at + pitch], new[at : at + pitch]) for at in range(0, len(new), pitch))
    rows = [0 if was == now else _number(was) ^ _number(now) for was, now in pairs]
    tiles = [
        (part.moved(area.x, area.y), pixels)
        for area in _changes(rows, Rectangle(0, 0, width, len(rows)), _DEEPEST)
        for part, pixels in cut_tiles(_crop(new, width, area), area.width)
    ]
    # A change in the shape of an L, say, has unchanged tiles inside its rectangle.
    return [(area, pixels) for area, pixels in tiles if pixels != _crop(old, width, area)]


def _changes(rows: list[int], area: Rectangle, depth: int) -> Iterator[Rectangle]:
    """Split at unchanged rows, then at unchanged columns, and so on. `rows` are the area's."""
    changed_rows = [match.span() for match in re.finditer(b"\1+", bytes(map(bool, rows)))]
    for top, bottom in _join(changed_rows, area.width):
        band = rows[top:bottom]
        merged = reduce(or_, band).to_bytes(2 * area.width, "little")
        columns = [(m.start() // 2, (m.end() + 1) // 2) for m in _CHANGED.finditer(merged)]
        spans = _join(columns, len(band))
        for left, right in spans:
            part = Rectangle(area.x + left, area.y + top, right - left, bottom - top)
            if len(spans) == 1 or not depth:
                yield part
            else:
                shift, mask = 16 * left, (1 << 16 * part.width) - 1
                inner = [row >> shift & mask for row in band]
                yield from (part,) if all(inner) else _changes(inner, part, depth - 1)


def _join(spans: list[tuple[int, int]], breadth: int) -> list[tuple[int, int]]:
    joined = spans[:1]
    for start, end in spans[1:]:
        if (start - joined[-1][1]) * breadth < _WORTH_SKIPPING:
            joined[-1] = joined[-1][0], end
        else:
            joined.append((start, end))
    return joined


def cut_tiles(pixels: bytes, width: int, depth: int = _DEEPEST) -> list[Tile]:
    """Cut along straight edges, so that a line or a border does not break every row in two."""
    height = len(pixels) // 2 // width
    # Low bytes tell nearly all colours apart, and a missed edge only costs time.
    shades = pixels[::2]
    if not depth or (len(shades) <= _SMALL_TILE and _fits_inks(shades)):
        return [(Rectangle(0, 0, width, height), pixels)]
    if cuts := _upright_edges(shades, width):
        parts = [Rectangle(a, 0, b - a, height) for a, b in pairwise([0, *cuts, width])]
    elif cuts := _level_edges(shades, width):
        parts = [Rectangle(0, a, width, b - a) for a, b in pairwise([0, *cuts, height])]
    else:
        return [(Rectangle(0, 0, width, height), pixels)]
    return [
        (tile.moved(part.x, part.y), content)
        for part in parts
        for tile, content in cut_tiles(_crop(pixels, width, part), part.width, depth - 1)
    ]


def _fits_inks(shades: bytes) -> bool:
    for _ in range(4):
        shades = shades.translate(None, shades[:1])
    return not shades


def _upright_edges(shades: bytes, width: int) -> list[int]:
    height = len(shades) // width
    if height < _SHORTEST_EDGE:
        return []
    steps = _differences(shades, 1)
    return _edges([steps[x::width].count(0) for x in range(width - 1)], height)


def _level_edges(shades: bytes, width: int) -> list[int]:
    if width < _SHORTEST_EDGE:
        return []
    steps = _differences(shades, width)
    return _edges([steps.count(0, at, at + width) for at in range(0, len(steps), width)], width)


def _edges(alike: list[int], length: int) -> list[int]:
    """Where a line differs from the one before for most of its length. Noise has no edges."""
    cuts = [index for index, count in enumerate(alike, 1) if 3 * count < length]
    return cuts if len(cuts) <= max(4, len(alike) // 2) else []


def _differences(shades: bytes, distance: int) -> bytes:
    """Zero for each pixel that is like the one `distance` further on."""
    difference = _number(shades[distance:]) ^ _number(shades[:-distance])
    return difference.to_bytes(len(shades) - distance, "little")


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")
