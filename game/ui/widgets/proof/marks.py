"""The marks that a proof puts on candidates. Each kind has its own shape as well as its colour."""

from enum import Enum, auto

from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.colours import blend
from lafortuna.game.ui.graphics.themes import Theme


class Role(Enum):
    """In the order in which they are drawn."""

    PATTERN = auto()
    CONTRAST = auto()
    FALSE = auto()
    TRUE = auto()


def draw_mark(canvas: Canvas, theme: Theme, place: Box, digit: int, role: Role) -> None:
    chip, large = place.inset(-1), place.width > 3
    match role:
        case Role.TRUE:
            canvas.fill(chip.inset(-large, 0), theme.entry, 2 + large if large else 0)
            ink = theme.paper
        case Role.PATTERN:
            canvas.fill(chip.inset(-large, 0), blend(theme.paper, theme.entry, 0.38), 2 + large)
            ink = theme.given
        case Role.CONTRAST:
            canvas.fill(chip, blend(theme.paper, theme.cursor, 0.5))
            canvas.fill(Box(chip.x, chip.bottom, chip.width, 1), theme.given)
            ink = theme.given
        case Role.FALSE if canvas.fine:
            canvas.fill(chip, blend(theme.paper, theme.clash, 0.2), 1)
            stroke = (place.x - 0.8, place.bottom - 0.5), (place.right - 0.2, place.y - 0.5)
            canvas.curve(stroke, theme.clash, 0.5)
            ink = theme.clash
        case Role.FALSE:
            # The stroke stops short of the digit, which is too small to be read through one.
            low, high = (chip.x, chip.bottom - 1), (chip.right - 1, chip.y)
            canvas.fill(chip, blend(theme.paper, theme.clash, 0.2))
            canvas.line((low[0] - 1, low[1] + 1), (low[0] + large, low[1] - large), theme.clash)
            canvas.line((high[0] + 1, high[1] - 1), (high[0] - large, high[1] + large), theme.clash)
            ink = theme.clash
    canvas.small_digit(digit, place, ink)


def draw_ring(canvas: Canvas, theme: Theme, place: Box) -> None:
    """For a candidate that is only supposed to be true or false."""
    ring = place.inset(-4, -3) if place.width > 3 else place.inset(-3)
    canvas.outline(ring, theme.given, 1, ring.width // 2)
