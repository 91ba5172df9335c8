"""Drawing the grid."""

from dataclasses import dataclass
from functools import cached_property

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.colours import Colour
from lafortuna.game.ui.graphics.themes import Theme

from .cages import cage_tints, draw_outlines, draw_sums, shaded
from .notes import draw_notes


@dataclass(frozen=True)
class GridLayout:
    """Cells are a pixel apart, and boxes two, so 25-pixel cells make a grid of 239."""

    area: Box
    cell_size: int

    @property
    def box(self) -> Box:
        side = 9 * self.cell_size + 14
        return self.area.centred(side, side)

    @cached_property
    def cells(self) -> list[Box]:
        size, (left, top, _, _) = self.cell_size, self.box
        offsets = [2 + index * (size + 1) + index // 3 for index in range(9)]
        return [Box(left + x, top + y, size, size) for y in offsets for x in offsets]


@dataclass(frozen=True)
class Marks:
    """What is shown on a board besides its digits."""

    cursor: int | None = None
    clashes: frozenset[int] = frozenset()
    peers: frozenset[int] = frozenset()
    digit: int = 0  # stands out wherever it is
    cells: frozenset[int] = frozenset()  # stand out as well
    impossible: frozenset[Cage] = frozenset()


def draw_grid(canvas: Canvas, theme: Theme, layout: GridLayout, board: Board, marks: Marks) -> None:
    boxes = layout.cells
    # The largest grid is a pixel short of the screen, and a stray line would show.
    flush = layout.box.width == layout.area.width - 1
    canvas.fill(layout.area if flush else layout.box, theme.frame)
    span = 3 * layout.cell_size + 2
    for corner in (0, 3, 6, 27, 30, 33, 54, 57, 60):
        canvas.fill(boxes[corner]._replace(width=span, height=span), theme.line)
    tints = cage_tints(theme, board.puzzle)
    for cell in CELLS:
        canvas.fill(boxes[cell], _fill(theme, board, marks, cell, tints.get(cell)))
        _draw_contents(canvas, theme, boxes[cell], board, marks, cell)
    if board.puzzle.killer:
        draw_outlines(canvas, theme, boxes, board.puzzle)
    if marks.cursor is not None:
        width = 2 if layout.cell_size < 20 else 3
        reach = 2 if layout.cell_size < 12 or board.puzzle.killer else 1
        canvas.outline(boxes[marks.cursor].inset(-reach), theme.cursor, width)
    draw_sums(canvas, theme, boxes, board.puzzle, marks.impossible)


def digit_place(cell: Box, killer: bool) -> Box:
    """A Killer's digit keeps clear of the sum in the corner."""
    margin = 4 * killer
    return Box(cell.x + margin, cell.y + margin, cell.width - margin, cell.height - margin)


def draw_digit(canvas: Canvas, box: Box, digit: int, colour: Colour, given: bool) -> None:
    # The same parity as the cell, so that the digit stands exactly in its middle.
    canvas.digit(digit, box, box.height - 2 * round(box.height * 0.2), colour, bold=given)


def _fill(theme: Theme, board: Board, marks: Marks, cell: int, tint: Colour | None) -> Colour:
    if cell in marks.clashes or board.puzzle.cage_of.get(cell) in marks.impossible:
        return theme.clash_fill
    if cell in marks.cells or (not tint and marks.digit and board.cells[cell] == marks.digit):
        return theme.match_fill
    if tint:
        return shaded(theme, tint) if cell in marks.peers else tint
    return theme.peer_fill if cell in marks.peers else theme.paper


def _draw_contents(
    canvas: Canvas, theme: Theme, box: Box, board: Board, marks: Marks, cell: int
) -> None:
    if digit := board.cells[cell]:
        given = board.is_given(cell)
        colour = theme.given if given else theme.clash if cell in marks.clashes else theme.entry
        place = digit_place(box, board.puzzle.killer)
        draw_digit(canvas, place, digit, colour, given)
        if digit == marks.digit and cell in board.puzzle.cage_of:  # a fill would hide the cage
            canvas.fill(place.inset(place.width // 5, 0).split_top(-2)[1], theme.entry)
    else:
        draw_notes(canvas, theme, box, board.notes[cell], marks.digit, board.puzzle.killer)
    if cell in marks.clashes:
        side, right = max(2, box.width // 3), box.right - 1
        canvas.polygon([(right - side, box.y), (right, box.y), (right, box.y + side)], theme.clash)
