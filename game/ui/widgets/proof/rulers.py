"""Row and column numbers along the grid's right and bottom edges, for reading names like r4c3."""

import re

from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.themes import Theme
from lafortuna.game.ui.widgets.grid.notes import draw_note
from lafortuna.game.ui.widgets.panel.layout import GRID_AREA

RULER = 9  # pixels that the numbers take from the panel


def draw_rulers(canvas: Canvas, theme: Theme, boxes: list[Box], text: str = "") -> None:
    """The numbers of the rows and columns that the text names stand out."""
    rows = re.findall(r"\br(\d)c\d", text) + _numbers("row", text)
    columns = re.findall(r"\br\dc(\d)", text) + _numbers("column", text)
    # A band keeps the numbers apart from the words beside them.
    band = Box(0, GRID_AREA.bottom, GRID_AREA.width, RULER)
    canvas.fill(band if canvas.portrait else Box(band.y, 0, RULER - 2, band.width), theme.paper)
    for index in range(9):
        number, (x, y) = index + 1, boxes[10 * index].middle
        # The grid fills the screen one way, so there the numbers stand on tabs in its frame.
        if canvas.portrait:
            _draw_tab(canvas, theme, Box(GRID_AREA.right - 4, y + 1, 4, 7), number, rows)
            _draw_number(canvas, theme, Box(x - 2, GRID_AREA.bottom + 1, 5, 7), number, columns)
        else:
            _draw_number(canvas, theme, Box(GRID_AREA.right + 1, y - 3, 5, 7), number, rows)
            _draw_tab(canvas, theme, Box(x + 2, GRID_AREA.bottom - 6, 5, 6), number, columns)


def _numbers(kind: str, text: str) -> list[str]:
    lists = re.findall(rf"\b{kind}(?: (\d)|s ((?:\d, )*\d and \d))", text, re.IGNORECASE)
    return re.findall(r"\d", "".join(one + several for one, several in lists))


def _draw_number(canvas: Canvas, theme: Theme, place: Box, number: int, named: list[str]) -> None:
    if chosen := str(number) in named:
        canvas.fill(place.inset(-1), theme.cursor)
    draw_note(canvas, place, number, theme.paper if chosen else theme.muted)


def _draw_tab(canvas: Canvas, theme: Theme, tab: Box, number: int, named: list[str]) -> None:
    canvas.fill(tab, theme.cursor if str(number) in named else theme.frame)
    canvas.tiny_number(number, tab.x + 1, tab.y + 1, theme.paper)
