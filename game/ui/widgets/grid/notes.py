"""Notes, each digit in its own fixed place in the cell."""

from functools import lru_cache
from typing import NamedTuple

from lafortuna.game.sudoku.grid import digits_in, mask_of
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.colours import Colour
from lafortuna.game.ui.graphics.themes import Theme

from . import colouring

NoteColours = tuple[tuple[int, int], ...]  # Each is a digit and its colour.


class Notes(NamedTuple):
    """What one cell shows of its notes."""

    digits: int
    impossible: int = 0  # This is a mask, as `digits` is.
    colours: NoteColours = ()


@lru_cache(maxsize=2048)
def note_place(cell: Box, digit: int, killer: bool) -> Box:
    """The pixels of a note: 5 by 7 in a large classic cell, and down to 3 by 5 in others."""
    row, column = divmod(digit - 1, 3)
    area, (width, height) = cell, (3, 5)
    if killer:  # The notes keep to the right of the sum, and inside the cage's outline.
        area = Box(cell.x + 8, cell.y + 2, cell.width - 10, cell.height - 4)
        area = area.split_top(2)[1] if cell.height >= 24 else area
        area = area._replace(width=max(area.width, 12)) if cell.height >= 21 else area
    elif cell.height >= 21:
        width, height = (5, 7) if cell.height >= 24 else (4, 6)
    middle = area.centred(width, height)
    across, down = area.width // 3, (area.height + (killer and cell.height >= 21)) // 3
    return middle._replace(x=middle.x + (column - 1) * across, y=middle.y + (row - 1) * down)


def draw_notes(canvas: Canvas, theme: Theme, cell: Box, notes: Notes, killer: bool) -> None:
    colours = dict(notes.colours)
    if _dotted(cell, killer):
        for digit in digits_in(notes.digits):
            ink = colouring.ink(theme, colours[digit]) if digit in colours else theme.note
            ink = theme.clash if notes.impossible & mask_of(digit) else ink
            _draw_dot(canvas, cell, digit, killer, ink, large=ink is not theme.note)
        return
    for digit, colour in notes.colours:
        colouring.draw_note_colour(canvas, theme, note_place(cell, digit, killer), colour)
    for digit in digits_in(notes.digits):
        place, impossible = note_place(cell, digit, killer), notes.impossible & mask_of(digit)
        ink = theme.clash if impossible else theme.given if digit in colours else theme.note
        canvas.small_digit(digit, place, ink)
        if impossible:
            _strike(canvas, place, theme.clash)


def highlight_note(
    canvas: Canvas, theme: Theme, cell: Box, digit: int, killer: bool, impossible: bool
) -> None:
    """This covers the plain note."""
    ground = theme.clash if impossible else theme.entry
    if _dotted(cell, killer):
        _draw_dot(canvas, cell, digit, killer, ground, large=True)
        return
    place = note_place(cell, digit, killer)
    canvas.fill(place.inset(-1), ground, 2 if place.width > 3 or canvas.fine else 0)
    canvas.small_digit(digit, place, theme.paper)
    if impossible:
        _strike(canvas, place, theme.paper)


def _strike(canvas: Canvas, place: Box, ink: Colour) -> None:
    """A stroke shows a fault to those who cannot tell the colours apart."""
    canvas.line((place.x - 1, place.bottom - 1), (place.right, place.y), ink)


def _dotted(cell: Box, killer: bool) -> bool:
    """A small cell has no room for digits, so each note is a dot in its place."""
    return cell.height < (21 if killer else 18)


def _draw_dot(
    canvas: Canvas, cell: Box, digit: int, killer: bool, ink: Colour, *, large: bool
) -> None:
    side = (1 if cell.height < (17 if killer else 12) else 2) + large
    canvas.fill(note_place(cell, digit, killer).centred(side, side), ink)
