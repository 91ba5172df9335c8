"""The panel beside or below the grid: level, clock, digits, buttons and a word on the controls."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..sudoku.board import Board
from ..sudoku.grid import DIGITS
from .box import Box
from .canvas import Canvas, Handler
from .themes import Theme
from .widgets import draw_button, draw_key

GRID_AREA = Box(0, 0, 240, 240)


class PanelButton(NamedTuple):
    label: str
    click: Handler
    long_click: Handler | None = None
    chosen: bool = False


class Panel(NamedTuple):
    title: str
    figure: str
    digit: int
    on_digit: Callable[[int], object]
    buttons: list[PanelButton]
    controls: str
    on_menu: Handler
    on_long_digit: Callable[[int], object] | None = None
    counted: Board | None = None  # to show how many of each digit remain


def draw_panel(canvas: Canvas, theme: Theme, panel: Panel) -> None:
    if canvas.portrait:
        title, figure = Box(4, 272, 70, 14), Box(4, 286, 70, 18)
        keys = Box(2, 243, 236, 27).tiles(9, 1, 2)
        buttons = Box(78, 276, 159, 25).tiles(len(panel.buttons), 1, 2)
        controls = Box(2, 305, 236, 14)
        canvas.text(panel.controls.replace("\n", "   "), controls, 15, theme.muted)
    else:
        title, figure = Box(243, 5, 74, 16), Box(243, 21, 74, 24)
        keys = Box(243, 49, 74, 88).tiles(3, 3, 2)
        buttons = Box(242, 142, 76, 48).tiles(2, 2, 2)
        controls = Box(241, 193, 78, 46)
        canvas.paragraph(panel.controls, controls, 15, theme.muted)
    for box in (title, figure, controls):
        canvas.hotspot(box, panel.on_menu)
    canvas.text(panel.title, title, 18, theme.text)
    canvas.text(panel.figure, figure, figure.height + 6, theme.text)
    for digit, key in zip(DIGITS, keys, strict=True):
        draw_key(canvas, theme, key, chosen=digit == panel.digit)
        face, colour = key, theme.entry
        if panel.counted:
            remaining, face = panel.counted.remaining(digit), key.split_top(-8)[0]
            colour = theme.entry if remaining else theme.muted
            canvas.tiny_number(remaining, key.middle[0] - 1, key.bottom - 9, theme.muted)
        canvas.digit(digit, face, 12, colour, bold=True)
        held = partial(panel.on_long_digit, digit) if panel.on_long_digit else None
        canvas.hotspot(key, partial(panel.on_digit, digit), held)
    for (label, click, long_click, chosen), box in zip(panel.buttons, buttons, strict=False):
        draw_button(canvas, theme, box, label, click, long_click, chosen=chosen)
