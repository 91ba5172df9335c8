"""Notes, each digit in its own fixed place in the cell."""

from functools import lru_cache

from lafortuna.game.sudoku.grid import digits_in
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.themes import Theme


@lru_cache(maxsize=2048)
def note_place(cell: Box, digit: int, killer: bool) -> Box:
    """The 3 by 5 pixels of a note. A Killer's notes keep below its sums, or else to their right."""
    row, column = divmod(digit - 1, 3)
    area = cell
    if killer:
        area = cell.inset(2, 0).split_top(6)[1] if cell.height >= 24 else cell.split_left(8)[1]
    middle, across, down = area.centred(3, 5), area.width // 3, area.height // 3
    return middle._replace(x=middle.x + (column - 1) * across, y=middle.y + (row - 1) * down)


def draw_notes(
    canvas: Canvas, theme: Theme, cell: Box, notes: int, highlighted: int, killer: bool
) -> None:
    for digit in digits_in(notes):
        place = note_place(cell, digit, killer)
        if cell.height < (21 if killer else 18):  # no room for digits, so a dot in each place
            side = (1 if cell.height < (17 if killer else 12) else 2) + (digit == highlighted)
            canvas.fill(
                place.centred(side, side), theme.entry if digit == highlighted else theme.note
            )
        elif digit == highlighted:
            canvas.fill(place.inset(-1), theme.entry)
            canvas.tiny_number(digit, place.x, place.y, theme.paper)
        else:
            canvas.tiny_number(digit, place.x, place.y, theme.note)
