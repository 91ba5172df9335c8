"""Killer's cages: a tint each, a dashed outline, and the sum."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.grid import BESIDE, digits_in
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.colours import Colour, blend
from lafortuna.game.ui.graphics.pixel_digits import Bitmap
from lafortuna.game.ui.graphics.themes import Theme

from .notes import note_place
from .outlines import Neighbours, edges, neighbours

_FINE_PERIOD = 2.75  # from one dash to the next
_HUES = ((60, 120, 255), (255, 190, 0), (0, 190, 90), (255, 70, 130), (150, 90, 255), (0, 190, 210))


@lru_cache(maxsize=16)
def tints(theme: Theme) -> list[Colour]:
    return [blend(theme.paper, hue, 0.15) for hue in _HUES]


@lru_cache(maxsize=256)
def shaded(theme: Theme, tint: Colour) -> Colour:
    """A tint under the cursor's cross-hair."""
    return blend(tint, theme.given, 0.07)


@lru_cache(maxsize=8)
def cage_tints(theme: Theme, puzzle: Puzzle) -> dict[int, Colour]:
    """By cell. Cages that touch get different tints, as far as the tints go."""
    chosen: dict[int, Colour] = {}
    for cage in puzzle.cages:
        around = [chosen.get(other) for cell in cage.cells for other in BESIDE[cell]]
        chosen |= dict.fromkeys(cage.cells, min(tints(theme), key=around.count))
    return chosen


class CageCell(NamedTuple):
    """What one cell shows of its cage."""

    joined: Neighbours
    total: int  # This is 0 except in the cell that carries the sum.
    scattered: bool  # The cage goes on elsewhere, so its sum is underlined.


@lru_cache(maxsize=8)
def cage_cells(puzzle: Puzzle) -> dict[int, CageCell]:
    return {
        cell: CageCell(
            neighbours(cell, cage.cells),
            cage.total if cell in _corners(cage) else 0,
            len(_corners(cage)) > 1,
        )
        for cage in puzzle.cages
        for cell in cage.cells
    }


def draw_dashes(canvas: Canvas, box: Box, cage: CageCell, colour: Colour, notes: int) -> None:
    """The part of a cage's outline that lies in one cell, a pixel inside the grid's lines.

    A dash that would touch one of the notes in this mask is left out.
    """
    if not canvas.fine:
        canvas.bitmap(_dashed_outline(box.width, cage.joined, notes), box.x, box.y, colour)
        return
    # They stand alike in every cell, and meet at its corners.
    period = (box.width - 3) / round((box.width - 3) / _FINE_PERIOD)
    for edge in edges(box, cage.joined, 1, reach=1):
        across = edge.width > edge.height
        first, last = (edge.x, edge.right - 1) if across else (edge.y, edge.bottom - 1)
        for index in range(round((first - 1) / period), round((last - 1) / period) + 1):
            middle = 1 + index * period
            start, end = max(middle - period / 4, first), min(middle + period / 4, last)
            ends = ((start, edge.y), (end, edge.y)) if across else ((edge.x, start), (edge.x, end))
            canvas.hairline(ends[0], ends[1], colour)


@lru_cache(maxsize=512)
def _dashed_outline(size: int, joined: Neighbours, notes: int) -> Bitmap:
    places = [note_place(Box(0, 0, size, size), digit, killer=True) for digit in digits_in(notes)]
    rows = [["."] * size for _ in range(size)]
    for dash in _dashes(size, joined):
        if not any(_touch(dash, place) for place in places):
            for row in rows[max(dash.y, 0) : dash.bottom]:
                for x in range(max(dash.x, 0), min(dash.right, size)):
                    row[x] = "#"
    return tuple("".join(row) for row in rows)


def _touch(a: Box, b: Box) -> bool:
    return a.x <= b.right and b.x <= a.right and a.y <= b.bottom and b.y <= a.bottom


def draw_cage(
    canvas: Canvas, boxes: list[Box], cells: Collection[int], colour: Colour, total: int = 0
) -> None:
    """A solid outline in place of the dashed one. With a total, it keeps clear of the sum."""
    for cell in cells:
        box = boxes[cell]
        corner = sum_place(box, total).inset(-1) if total and cell == min(cells) else None
        for edge in edges(box, neighbours(cell, cells), 1, reach=1):
            if corner and edge.height == 1 and edge.y < corner.bottom:
                edge = edge.split_left(corner.right - edge.x)[1]
            elif corner and edge.width == 1 and edge.x < corner.right:
                edge = edge.split_top(corner.bottom - edge.y)[1]
            canvas.fill(edge, colour)


def sum_place(cell: Box, total: int) -> Box:
    return Box(cell.x + 1, cell.y + 1, 4 * len(str(total)) - 1, 5)


def draw_sum(canvas: Canvas, box: Box, cage: CageCell, ink: Colour, ground: Colour | None) -> None:
    """It goes into a cell's sprite, and breaks the outline so that no dash touches it."""
    place = sum_place(box, cage.total)
    corner = Box(box.x, box.y, place.width + 2, 7 + 2 * cage.scattered)
    if ground:
        canvas.fill(corner, ground)
    else:
        canvas.erase(corner)
    canvas.tiny_number(cage.total, place.x, place.y, ink)
    if cage.scattered:
        canvas.fill(Box(place.x, place.bottom + 1, place.width, 1), ink)


def _dashes(size: int, joined: Neighbours) -> list[Box]:
    """Dashes of two pixels stand alike in every cell, and meet at its corners."""
    gaps = round((size - 4) / 4)
    starts = [1 + round(index * (size - 4) / gaps) for index in range(gaps + 1)]
    dashes = []
    for edge in edges(Box(0, 0, size, size), joined, 1):
        across = edge.width > edge.height
        first, end = (edge.x, edge.right) if across else (edge.y, edge.bottom)
        whole = [(start, 2) for start in starts if first <= start and start + 2 <= end]
        dashes += [
            Box(start, edge.y, length, 1) if across else Box(edge.x, start, 1, length)
            for start, length in whole or [(first, end - first)]
        ]
    return dashes


@lru_cache(maxsize=256)
def _corners(cage: Cage) -> list[int]:
    """The first cell of each connected piece."""
    corners, left = [], set(cage.cells)
    while left:
        corners.append(min(left))
        reached = {min(left)}
        while reached:
            left -= reached
            reached = {other for cell in reached for other in BESIDE[cell]} & left
    return corners
