"""The panel beside or below the grid: level, clock, digits, buttons and a word on the controls."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.grid import DIGITS
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas, Handler
from lafortuna.game.ui.graphics.themes import Theme

from .widgets import draw_button, draw_key

GRID_AREA = Box(0, 0, 240, 240)


class PanelButton(NamedTuple):
    label: str
    click: Handler
    long_click: Handler | None = None
    chosen: bool = False


class CageNote(NamedTuple):
    """What the panel says of the cursor's cage."""

    heading: str
    combinations: Sequence[int] = ()  # each written as one number
    fault: str = ""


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
    sums: range | None = None  # offered in place of the digits
    cage: CageNote | None = None


class _Layout(NamedTuple):
    title: Box
    figure: Box
    keys: Box
    buttons: Box
    controls: Box
    cage: Box = Box(0, 0, 0, 0)


# By portrait, and by whether there is a cage to tell of.
_LAYOUTS = {
    (False, False): _Layout(
        Box(243, 5, 74, 16),
        Box(243, 21, 74, 24),
        Box(243, 49, 74, 88),
        Box(242, 142, 76, 48),
        Box(241, 193, 78, 46),
    ),
    (False, True): _Layout(
        Box(242, 1, 76, 14),
        Box(243, 15, 74, 18),
        Box(243, 86, 74, 76),
        Box(242, 164, 76, 38),
        Box(241, 203, 78, 37),
        Box(242, 34, 76, 50),
    ),
    (True, False): _Layout(
        Box(4, 272, 70, 14),
        Box(4, 286, 70, 18),
        Box(2, 243, 236, 27),
        Box(78, 276, 159, 25),
        Box(2, 305, 236, 14),
    ),
    (True, True): _Layout(
        Box(2, 284, 76, 12),
        Box(4, 296, 70, 12),
        Box(2, 260, 236, 23),
        Box(80, 286, 158, 20),
        Box(2, 308, 236, 12),
        Box(2, 242, 236, 16),
    ),
}


def draw_panel(canvas: Canvas, theme: Theme, panel: Panel) -> None:
    portrait = canvas.portrait
    layout = _LAYOUTS[portrait, panel.cage is not None]
    canvas.text(panel.title, layout.title, layout.title.height + 3, theme.text)
    canvas.text(panel.figure, layout.figure, layout.figure.height + 6, theme.text)
    controls = panel.controls.replace("\n", ", ") if portrait else panel.controls
    canvas.paragraph(controls, layout.controls, 15, theme.muted)
    for box in (layout.title, layout.figure, layout.controls):
        canvas.hotspot(box, panel.on_menu)
    if panel.sums:
        _draw_sums(canvas, theme, panel, layout.keys.tiles(*((11, 2) if portrait else (3, 7)), 1))
    else:
        _draw_digits(canvas, theme, panel, layout.keys.tiles(*((9, 1) if portrait else (3, 3)), 2))
    if panel.cage:
        _draw_cage(canvas, theme, panel.cage, layout.cage)
    boxes = layout.buttons.tiles(*((4, 1) if portrait else (2, 2)), 2)
    for (label, click, long_click, chosen), box in zip(panel.buttons, boxes, strict=False):
        draw_button(canvas, theme, box, label, click, long_click, chosen=chosen)


def _draw_digits(canvas: Canvas, theme: Theme, panel: Panel, keys: list[Box]) -> None:
    for digit, key in zip(DIGITS, keys, strict=True):
        draw_key(canvas, theme, key, chosen=digit == panel.digit)
        face, colour = key, theme.entry
        if panel.counted:
            remaining, face = panel.counted.remaining(digit), key.split_top(-7)[0]
            colour = theme.entry if remaining else theme.muted
            canvas.tiny_number(remaining, key.middle[0] - 1, key.bottom - 8, theme.muted)
        canvas.digit(digit, face, min(12, face.height - 6), colour, bold=True)
        held = partial(panel.on_long_digit, digit) if panel.on_long_digit else None
        canvas.hotspot(key, partial(panel.on_digit, digit), held)


def _draw_sums(canvas: Canvas, theme: Theme, panel: Panel, keys: list[Box]) -> None:
    for total, key in zip(panel.sums or (), keys, strict=False):
        chosen = total == panel.digit
        canvas.fill(key, theme.entry if chosen else theme.paper, 2)
        canvas.text(str(total), key, 16, theme.paper if chosen else theme.entry)
        canvas.hotspot(key, partial(panel.on_digit, total))


def _draw_cage(canvas: Canvas, theme: Theme, note: CageNote, box: Box) -> None:
    canvas.fill(box, theme.clash_fill if note.fault else theme.paper, 3)
    heading, rest = box.split_left(44) if canvas.portrait else box.split_top(13)
    canvas.text(note.heading, heading, 15, theme.text)
    canvas.paragraph(note.fault, rest, 16, theme.clash)
    count, length = len(note.combinations), len(str(max(note.combinations, default=0)))
    columns = rest.width // (6 * length + 5)
    if count <= columns * (rest.height // 12):
        for digits, tile in zip(
            note.combinations,
            rest.tiles(max(1, min(columns, count)), rest.height // 12),
            strict=False,
        ):
            canvas.text(str(digits), tile, 15, theme.entry)
        return
    tiles = rest.tiles(rest.width // (4 * length + 4), rest.height // 8)
    for digits, tile in zip(note.combinations, tiles, strict=False):
        canvas.tiny_number(digits, *tile.centred(4 * length - 1, 5)[:2], theme.entry)
