"""A practice position, with the answer that the player has chosen so far."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lafortuna.game.sudoku.board import NO_NOTES, Board
from lafortuna.game.sudoku.grid import DIGITS, cell_name
from lafortuna.game.sudoku.learn.practice import Exercise
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.themes import Theme
from lafortuna.game.ui.widgets.grid.board import Marks, draw_grid
from lafortuna.game.ui.widgets.grid.cell import digit_place, draw_digit
from lafortuna.game.ui.widgets.grid.notes import note_place
from lafortuna.game.ui.widgets.parts import draw_key
from lafortuna.game.ui.widgets.proof.diagram import FULL_GRID, draw_border
from lafortuna.game.ui.widgets.proof.marks import Role, draw_mark
from lafortuna.game.ui.widgets.proof.rulers import draw_rulers


class Choice(NamedTuple):
    cell: int
    digit: int
    complete: bool  # The digit is one that the cell can be asked about.


def draw_exercise(
    canvas: Canvas, theme: Theme, exercise: Exercise, choice: Choice, region: frozenset[int]
) -> None:
    position, (cell, digit, complete) = exercise.position, choice
    killer, box = position.puzzle.killer, FULL_GRID.cells[cell]
    canvas.fill(canvas.box, theme.panel)
    board = Board(
        position.puzzle, position.cells, position.candidates if exercise.removes else NO_NOTES
    )
    draw_grid(canvas, theme, FULL_GRID, board, Marks(cursor=cell, peers=region, digit=digit))
    draw_border(canvas, region, theme.entry)
    canvas.outline(box.inset(-2), theme.cursor, 2)
    draw_rulers(canvas, theme, FULL_GRID.cells, cell_name(cell))
    if complete and exercise.removes:
        draw_mark(canvas, theme, note_place(box, digit, killer), digit, Role.FALSE)
    elif complete:
        draw_digit(canvas, digit_place(box, killer), digit, theme.cursor, given=True)


def draw_digit_keys(
    canvas: Canvas, theme: Theme, room: Box, chosen: int, choose: Callable[[int], object]
) -> None:
    """They stand at the bottom of the room, so that they stay put when the words change."""
    if canvas.portrait:
        keys = Box(room.x - 1, room.bottom - 22, room.width + 2, 20).tiles(9, 1, 2)
    else:
        keys = Box(room.x - 1, room.bottom - 75, room.width + 1, 70).tiles(3, 3, 2)
    for digit, key in zip(DIGITS, keys, strict=True):
        draw_key(canvas, theme, key, chosen=digit == chosen)
        canvas.digit(digit, key, 12, theme.entry, bold=True)
        canvas.hotspot(key, partial(choose, digit))
