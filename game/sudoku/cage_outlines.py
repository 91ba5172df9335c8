"""The shapes of cages as they are printed. Lengths are in cells, from the grid's top left."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .cages import UNSTATED, Cage

Point = tuple[float, float]

_HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_LETTERS = "abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRST"  # at most 40 cages can be scattered


class Outline(NamedTuple):
    """One connected piece of a cage."""

    lines: list[tuple[Point, Point]]
    cell: int  # where the label goes
    label: str  # the sum if it is stated, and a letter that ties a scattered cage together


def outlines(cages: Iterable[Cage], inset: float = 0.1) -> Iterator[Outline]:
    letters = iter(_LETTERS)
    for cage in cages:
        pieces = _pieces(cage)
        label = "" if cage.total == UNSTATED else str(cage.total)
        if len(pieces) > 1:
            label += next(letters)
        for piece in pieces:
            yield Outline(list(_outline(piece, inset)), min(piece), label)


def _pieces(cage: Cage) -> list[set[int]]:
    """The cage's cells, in groups that join side to side."""
    pieces: list[set[int]] = []
    for cell in cage.cells:
        earlier = {cell - 9, cell - 1} if cell % 9 else {cell - 9}
        joined = {cell}.union(*(piece for piece in pieces if piece & earlier))
        pieces = [piece for piece in pieces if not piece & earlier] + [joined]
    return pieces


def _outline(piece: set[int], inset: float) -> Iterator[tuple[Point, Point]]:
    """Each straight stretch whole, so that its dashes are even."""
    inside = {(cell % 9, cell // 9) for cell in piece}
    reach = 0.5 - inset
    for dx, dy in _HEADINGS:
        ox, oy = dy, -dx  # outwards, when going clockwise
        walled = {(x, y) for x, y in inside if (x + ox, y + oy) not in inside}
        for x, y in sorted(walled):
            if (x - dx, y - dy) in walled:
                continue
            run = 0
            while (x + (run + 1) * dx, y + (run + 1) * dy) in walled:
                run += 1
            # The line runs on into the next cell at an inner corner, and stops short otherwise.
            before = 1 - reach if (x - dx, y - dy) in inside else reach
            beyond = (x + (run + 1) * dx, y + (run + 1) * dy)
            after = run + (1 - reach if beyond in inside else reach)
            mx, my = x + 0.5 + ox * reach, y + 0.5 + oy * reach
            yield (mx - before * dx, my - before * dy), (mx + after * dx, my + after * dy)
