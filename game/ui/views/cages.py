"""Killer's cages: a tint each, an outline, and the sum."""

from collections.abc import Iterator
from functools import lru_cache

from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.grid import BESIDE
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.colours import Colour, blend
from lafortuna.game.ui.graphics.themes import Theme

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


def draw_outlines(canvas: Canvas, theme: Theme, boxes: list[Box], puzzle: Puzzle) -> None:
    """On the grid's own lines: strong round a cage and faint within. Boxes still show by width."""
    cage_of, tint_of = puzzle.cage_of, cage_tints(theme, puzzle)
    walls = []
    for cell, other, gap in _gaps(boxes):
        if cage_of.get(cell) != cage_of.get(other):
            walls.append(gap.inset(0, -1) if other == cell + 1 else gap.inset(-1, 0))
        elif cell in cage_of:  # between cells with no cage, the plain grid stays
            share = 0.1 if min(gap.width, gap.height) == 1 else 0.45
            canvas.fill(gap, _faint(tint_of[cell], theme.given, share))
    for wall in walls:
        canvas.fill(wall, theme.text)


def draw_sums(
    canvas: Canvas, theme: Theme, boxes: list[Box], puzzle: Puzzle, impossible: frozenset[Cage]
) -> None:
    for cage in puzzle.cages:
        corners = _corners(cage)
        for cell in corners if cage.total else ():
            x, y, width = boxes[cell].x + 1, boxes[cell].y + 1, 4 * len(str(cage.total))
            if cage in impossible:
                canvas.fill(Box(x - 1, y - 1, width + 1, 7), theme.clash)
            canvas.tiny_number(
                cage.total, x, y, theme.paper if cage in impossible else theme.cage_sum
            )
            if len(corners) > 1:  # underlined: the cage goes on elsewhere
                canvas.fill(Box(x, y + 6, width - 1, 1), theme.cage_sum)


_faint = lru_cache(maxsize=64)(blend)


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


def _gaps(boxes: list[Box]) -> Iterator[tuple[int, int, Box]]:
    for cell, box in enumerate(boxes):
        if cell % 9 < 8:
            yield cell, cell + 1, Box(box.right, box.y, boxes[cell + 1].x - box.right, box.height)
        if cell < 72:
            yield cell, cell + 9, Box(box.x, box.bottom, box.width, boxes[cell + 9].y - box.bottom)
