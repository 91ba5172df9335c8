"""Notes, each digit in its own fixed place in the cell."""

from ..sudoku.grid import digits_in
from .box import Box
from .canvas import Canvas
from .themes import Theme

_SMALLEST_FOR_DIGITS = 18  # below that, a note is a dot in its place


def note_place(cell: Box, digit: int) -> Box:
    """The 3 by 5 pixels of a note."""
    row, column = divmod(digit - 1, 3)
    middle, pitch = cell.centred(3, 5), cell.height // 3
    return middle._replace(x=middle.x + (column - 1) * pitch, y=middle.y + (row - 1) * pitch)


def draw_notes(canvas: Canvas, theme: Theme, cell: Box, notes: int, highlighted: int) -> None:
    for digit in digits_in(notes):
        place = note_place(cell, digit)
        if cell.height < _SMALLEST_FOR_DIGITS:
            side = (1 if cell.height < 12 else 2) + (digit == highlighted)
            canvas.fill(
                place.centred(side, side), theme.entry if digit == highlighted else theme.note
            )
        elif digit == highlighted:
            canvas.fill(place.inset(-1), theme.entry)
            canvas.tiny_number(digit, place.x, place.y, theme.paper)
        else:
            canvas.tiny_number(digit, place.x, place.y, theme.note)
