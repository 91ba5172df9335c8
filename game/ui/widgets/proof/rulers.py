"""Row and column numbers, in a margin beside and above the grid, for reading names like r4c3."""

import re

from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.themes import Theme

MARGIN = 10


def draw_rulers(canvas: Canvas, theme: Theme, boxes: list[Box], text: str = "") -> None:
    """The numbers of the rows and columns that the text names stand out."""
    rows = re.findall(r"\br(\d)c\d", text) + _numbers("row", text)
    columns = re.findall(r"\br\dc(\d)", text) + _numbers("column", text)
    left, top = boxes[0].x - MARGIN, boxes[0].y - MARGIN
    for number in range(1, 10):
        x, y = boxes[10 * (number - 1)].middle
        for place, named in ((Box(left, y - 3, 5, 7), rows), (Box(x - 2, top - 1, 5, 7), columns)):
            if chosen := str(number) in named:
                canvas.fill(place.inset(-2, -1), theme.cursor, 2)
            canvas.small_digit(number, place, theme.paper if chosen else theme.text)


def _numbers(kind: str, text: str) -> list[str]:
    lists = re.findall(rf"\b{kind}(?: (\d)|s ((?:\d, )*\d and \d))", text, re.IGNORECASE)
    return re.findall(r"\d", "".join(one + several for one, several in lists))
