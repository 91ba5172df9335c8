"""A step of reasoning: drawn on a smaller grid, with its words beside it."""

from dataclasses import replace
from typing import NamedTuple

from lafortuna.game.sudoku.board import NO_NOTES, Board
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.logic.deduction import Candidate, Deduction
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas, paragraph_height
from lafortuna.game.ui.graphics.colours import Colour
from lafortuna.game.ui.graphics.themes import Theme

from .grid import GridLayout, Marks, digit_place, draw_digit, draw_grid
from .notes import draw_note, note_place
from .panel import PanelButton
from .widgets import draw_button

_GRID = GridLayout(Box(0, 0, 203, 203), 21)


class Caption(NamedTuple):
    title: str
    text: str
    buttons: list[PanelButton]
    controls: str


def draw_region(canvas: Canvas, theme: Theme, board: Board, region: frozenset[int]) -> None:
    """The player's board, with a border round where to look."""
    canvas.fill(canvas.box, theme.panel)
    if board.puzzle.killer:  # its notes would bury the border
        board = replace(board, notes=tuple(board.notes[cell] * (cell in region) for cell in CELLS))
    draw_grid(canvas, theme, _GRID, board, Marks(peers=region))
    boxes = _GRID.cells
    for cell in region if len(region) < len(CELLS) else ():
        box, (row, column) = boxes[cell].inset(-1), divmod(cell, 9)
        edges = {
            (row - 1, column): box.split_top(2)[0],
            (row + 1, column): box.split_top(-2)[1],
            (row, column - 1): box.split_left(2)[0],
            (row, column + 1): box.split_left(-2)[1],
        }
        for (next_row, next_column), edge in edges.items():
            if not 0 <= next_column < 9 or 9 * next_row + next_column not in region:
                canvas.fill(edge, theme.cursor)


def draw_step(canvas: Canvas, theme: Theme, position: Position, step: Deduction) -> None:
    """Each part that a candidate can play has its own shape, not only its own colour."""
    notes = list(position.candidates if step.eliminations or step.links else NO_NOTES)
    placed = {cell for cell, _ in step.placements}
    touched = step.region | step.cells | {c.cell for c in (*step.eliminations, *step.pattern)}
    for cell in CELLS:
        # A young Killer has nearly every candidate everywhere, which would bury the step.
        if cell in placed or (position.puzzle.killer and cell not in touched):
            notes[cell] = 0
    board = Board(position.puzzle, position.cells, tuple(notes))
    canvas.fill(canvas.box, theme.panel)
    draw_grid(canvas, theme, _GRID, board, Marks(peers=step.region, cells=step.cells))
    boxes, killer = _GRID.cells, position.puzzle.killer
    reach = -1 if killer else -2  # a Killer's notes stand closer

    def place(candidate: Candidate) -> Box:
        return note_place(boxes[candidate.cell], candidate.digit, killer)

    def mark(candidate: Candidate, fill: Colour, ink: Colour, radius: int = 0) -> Box:
        box = place(candidate)
        canvas.fill(box.inset(reach, -1), fill, radius)
        draw_note(canvas, box, candidate.digit, ink)
        return box.inset(reach, -1)

    for start, end, strong in step.links:
        canvas.line(place(start).middle, place(end).middle, theme.cursor, dotted=not strong)
    for candidate in step.pattern:
        if candidate.cell not in placed:
            mark(candidate, theme.entry, theme.paper, 2)
    for candidate in step.contrast:
        canvas.outline(mark(candidate, theme.paper, theme.given).inset(0, -1), theme.given)
    for candidate in step.eliminations:
        # Crossed out at its corners only, since a whole stroke would hide so small a digit.
        box = mark(candidate, theme.clash, theme.paper)
        for x, across in ((box.x, -1), (box.right - 1, 1)):
            for y, down in ((box.y, -1), (box.bottom - 1, 1)):
                canvas.line((x, y), (x - reach * across, y - reach * down), theme.clash)
    for cell, digit in step.placements:
        draw_digit(canvas, digit_place(boxes[cell], killer), digit, theme.entry, given=False)
        canvas.outline(boxes[cell].inset(-2), theme.cursor, 2)


def draw_caption(canvas: Canvas, theme: Theme, caption: Caption) -> None:
    if canvas.portrait:
        words, controls = Box(3, 205, 234, 102), Box(3, 307, 234, 13)
        buttons = Box(204, 2, 35, 36 * len(caption.buttons)).tiles(1, len(caption.buttons), 3)
    else:
        words, controls = Box(207, 3, 111, 236), Box(2, 227, 200, 13)
        buttons = Box(2, 206, 200, 20).tiles(len(caption.buttons), 1, 3)
    title, text = words.split_top(paragraph_height(caption.title, words.width, 18) + 1)
    canvas.paragraph(caption.title, title, 18, theme.entry, "left")
    canvas.paragraph(caption.text, text, 17, theme.text, "left")
    canvas.text(caption.controls, controls, 15, theme.muted)
    for (label, click, long_click, chosen), box in zip(caption.buttons, buttons, strict=True):
        draw_button(canvas, theme, box, label, click, long_click, chosen=chosen)
