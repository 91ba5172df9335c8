"""The player's four colours. Each has a shape too, so they differ for every eye."""

from functools import lru_cache

from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.colours import Colour, blend
from lafortuna.game.ui.graphics.themes import Theme

SQUARE, CIRCLE, TRIANGLE, BARS = 1, 2, 3, 4
NAMES = {SQUARE: "Yellow", CIRCLE: "Green", TRIANGLE: "Purple", BARS: "Cyan"}
_HUES = {SQUARE: (255, 205, 0), CIRCLE: (0, 190, 70), TRIANGLE: (190, 70, 255), BARS: (0, 195, 225)}


@lru_cache(maxsize=64)
def tint(theme: Theme, colour: int) -> Colour:
    """Digits stay readable on this."""
    return blend(theme.paper, _HUES[colour], 0.45 if sum(theme.paper) > 384 else 0.38)


@lru_cache(maxsize=64)
def ink(theme: Theme, colour: int) -> Colour:
    """This stands out against the paper."""
    return blend(_HUES[colour], theme.given, 0.3)


def draw_cell_colour(canvas: Canvas, theme: Theme, cell: Box, colour: int) -> None:
    """A large shape, to go behind the cell's digit or notes."""
    box, fill = cell.inset(1 + cell.width // 20), tint(theme, colour)
    if colour == TRIANGLE:
        box = cell.inset(1)
        bottom, right = box.bottom - 1, box.right - 1
        canvas.polygon([(box.x, bottom), (box.middle[0], box.y), (right, bottom)], fill)
    elif colour == BARS:
        height = max(1, box.height // 4)
        for bar in (box.split_top(height)[0], box.centred(box.width, height)):
            canvas.fill(bar, fill)
        canvas.fill(box.split_top(-height)[1], fill)
    else:
        canvas.fill(box, fill, box.width // 2 if colour == CIRCLE else 0)


def draw_note_colour(canvas: Canvas, theme: Theme, place: Box, colour: int) -> None:
    """The same shapes as near as a note's size allows, to go behind the note."""
    box = place.inset(-2, -1 if place.width > 3 else -2)
    fill, line = tint(theme, colour), ink(theme, colour)
    if colour == TRIANGLE:
        bottom, right = box.bottom - 1, box.right - 1
        apex = box.middle[0], box.y - 1
        canvas.polygon([(box.x - 1, bottom), apex, (right + 1, bottom)], blend(fill, line, 0.2))
        canvas.line((box.x - 1, bottom), (right + 1, bottom), line)
    elif colour == BARS:
        canvas.fill(box.inset(2, 0), fill)
        canvas.fill(box.split_top(1)[0], line)
        canvas.fill(box.split_top(-1)[1], line)
    else:
        radius = 4 if colour == CIRCLE else 0
        canvas.fill(box, fill, radius)
        canvas.outline(box, line, 1, radius)
