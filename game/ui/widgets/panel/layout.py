"""The panel beside or below the grid: level, clock, digits, buttons and a word on the controls."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from lafortuna.game.sudoku.board import COLOURS, Board
from lafortuna.game.sudoku.grid import DIGITS
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas, Handler, Icon, Sprite, new_sprite
from lafortuna.game.ui.graphics.themes import Theme
from lafortuna.game.ui.widgets.grid.colouring import draw_cell_colour
from lafortuna.game.ui.widgets.parts import TICK, draw_button, draw_key

from .cage_note import CageNote, draw_cage_note
from .chord_guide import ChordGuide, draw_chord_guide

GRID_AREA = Box(0, 0, 240, 240)
_CROSS = Icon(("#...#", ".#.#.", "..#..", ".#.#.", "#...#"), (((0, 0), (4, 4)), ((0, 4), (4, 0))))


class PanelButton(NamedTuple):
    label: str
    click: Handler
    long_click: Handler | None = None
    chosen: bool = False


class Palette(NamedTuple):
    """The four colours, shown in place of the clock."""

    chosen: int
    on_click: Callable[[int], object]


class Panel(NamedTuple):
    title: str
    figure: str
    digit: int
    on_digit: Callable[[int], object]
    buttons: list[PanelButton]
    controls: str
    on_menu: Handler
    on_long_digit: Callable[[int], object] | None = None
    name: str = ""  # A puzzle's own title. It stands above `title` where there is room.
    counted: Board | None = None  # The digits show how many of each it lacks.
    clashing: frozenset[int] = frozenset()  # These digits get a cross instead of a tick.
    sums: range | None = None  # These are offered in place of the digits.
    cage: CageNote | None = None
    on_controls: Handler | None = None  # A click on the controls does this instead of `on_menu`.
    offer: PanelButton | None = None  # The offer to finish takes the place of the controls.
    palette: Palette | None = None
    guide: ChordGuide | None = None  # This takes the place of the digits and all below them.


class _Layout(NamedTuple):
    title: Box
    figure: Box
    keys: Box
    buttons: Box
    controls: Box
    cage: Box = Box(0, 0, 0, 0)
    named: tuple[Box, Box, Box] | None = None  # the name, title and figure, when there is a name


# The keys say whether the screen is in portrait, and whether the puzzle is a Killer.
_LAYOUTS = {
    (False, False): _Layout(
        Box(243, 3, 74, 15),
        Box(243, 18, 74, 22),
        Box(243, 43, 74, 82),
        Box(242, 130, 76, 64),
        Box(241, 197, 78, 42),
        named=(Box(242, 1, 76, 13), Box(243, 14, 74, 11), Box(243, 25, 74, 17)),
    ),
    (False, True): _Layout(
        Box(242, 1, 76, 12),
        Box(243, 13, 74, 16),
        Box(243, 78, 74, 70),
        Box(242, 150, 76, 52),
        Box(241, 203, 78, 37),
        Box(242, 30, 76, 46),
    ),
    (True, False): _Layout(
        Box(2, 293, 76, 12),
        Box(2, 305, 76, 14),
        Box(2, 243, 236, 26),
        Box(2, 272, 236, 19),
        Box(80, 293, 158, 26),
    ),
    (True, True): _Layout(
        Box(2, 296, 76, 11),
        Box(2, 307, 76, 12),
        Box(2, 257, 236, 21),
        Box(2, 280, 236, 15),
        Box(80, 296, 158, 24),
        Box(2, 241, 236, 14),
    ),
}


def draw_panel(canvas: Canvas, theme: Theme, panel: Panel) -> None:
    portrait = canvas.portrait
    layout = _LAYOUTS[portrait, panel.cage is not None]
    if panel.cage:
        draw_cage_note(canvas, theme, panel.cage, layout.cage)
    if not (panel.guide and portrait):
        _draw_heading(canvas, theme, panel, layout)
    elif panel.palette and not panel.cage:
        _draw_palette(canvas, theme, panel.palette, layout.keys.split_top(15)[0].centred(76, 15))
    if panel.guide:
        draw_chord_guide(canvas, theme, panel.guide)
        return
    _draw_controls(canvas, theme, panel, layout.controls)
    if panel.sums:
        _draw_sums(canvas, theme, panel, layout.keys.tiles(*((11, 2) if portrait else (3, 7)), 1))
    else:
        _draw_digits(canvas, theme, panel, layout.keys.tiles(*((9, 1) if portrait else (3, 3)), 2))
    count = len(panel.buttons)
    boxes = layout.buttons.tiles(*((count, 1) if portrait else (2, count // 2)), 2)
    for (label, click, long_click, chosen), box in zip(panel.buttons, boxes, strict=False):
        draw_button(canvas, theme, box, label, click, long_click, chosen=chosen)


def _draw_heading(canvas: Canvas, theme: Theme, panel: Panel, layout: _Layout) -> None:
    title, figure, ink = layout.title, layout.figure, theme.text
    if panel.name and layout.named and not panel.palette:
        (name, title, figure), ink = layout.named, theme.muted
        canvas.text(panel.name, name, 17, theme.text, clip=True)
    canvas.text(panel.title, title, title.height + 3, ink)
    canvas.hotspot(layout.title, panel.on_menu)
    if panel.palette:
        _draw_palette(canvas, theme, panel.palette, layout.figure.inset(-1, 0))
    else:
        canvas.text(panel.figure, figure, figure.height + 6, theme.text)
        canvas.hotspot(layout.figure, panel.on_menu)


def _draw_palette(canvas: Canvas, theme: Theme, palette: Palette, box: Box) -> None:
    for colour, tile in zip(COLOURS, box.tiles(len(COLOURS), 1), strict=True):
        side = min(tile.width, tile.height + 1) - 1
        swatch = tile.centred(side, side)
        canvas.fill(swatch, theme.paper)
        draw_cell_colour(canvas, theme, swatch.inset(side // 12), colour)
        if colour == palette.chosen:
            canvas.outline(swatch, theme.entry, 1 + (side > 14))
        canvas.hotspot(tile, partial(palette.on_click, colour))


def _draw_controls(canvas: Canvas, theme: Theme, panel: Panel, box: Box) -> None:
    canvas.hotspot(box, panel.on_controls or panel.on_menu)
    words = panel.controls
    if offer := panel.offer:
        if canvas.portrait:
            box, button = box.split_left(-64)
            button = button.centred(64, 20)
            words = "Only singles left"
        else:
            button, box = box.inset(1, 0).split_top(-24)
            button, words = (
                button.inset(0, (button.height - 13) // 4),
                "Only singles\nHold: menu",
            )
        draw_button(canvas, theme, button, offer.label, offer.click, offer.long_click)
    canvas.paragraph(
        words.replace("\n", ", ", 1) if canvas.portrait else words, box, 15, theme.muted
    )


def _draw_digits(canvas: Canvas, theme: Theme, panel: Panel, keys: list[Box]) -> None:
    for digit, key in zip(DIGITS, keys, strict=True):
        remaining = panel.counted.remaining(digit) if panel.counted else None
        look = digit, remaining, digit == panel.digit, digit in panel.clashing
        canvas.sprite(_digit_key(theme, key, canvas.density, *look), key.inset(-1))
        held = partial(panel.on_long_digit, digit) if panel.on_long_digit else None
        canvas.hotspot(key, partial(panel.on_digit, digit), held, str(digit))


@lru_cache(maxsize=64)
def _digit_key(
    theme: Theme,
    place: Box,
    density: int,
    digit: int,
    remaining: int | None,
    chosen: bool,
    clashing: bool,
) -> Sprite:
    """It has a margin of a pixel, for the chosen key's border."""
    canvas, box = new_sprite(place.width + 2, place.height + 2, density)
    key = box.inset(1)
    draw_key(canvas, theme, key, chosen=chosen)
    face = key if remaining is None else key.split_top(-7)[0]
    x, y = key.middle[0], key.bottom - 8
    if remaining:
        canvas.tiny_number(remaining, x - 1, y, theme.muted)
    elif remaining == 0 and clashing:
        canvas.icon(_CROSS, x - 2, y, theme.clash)
    elif remaining == 0:
        canvas.icon(TICK, x - 3, y, theme.entry)
    colour = theme.muted if remaining == 0 and not clashing else theme.entry
    canvas.digit(digit, face, min(12, face.height - 6), colour, bold=True)
    return canvas.finished()


def _draw_sums(canvas: Canvas, theme: Theme, panel: Panel, keys: list[Box]) -> None:
    for total, key in zip(panel.sums or (), keys, strict=False):
        chosen = total == panel.digit
        canvas.fill(key, theme.entry if chosen else theme.paper, 2)
        canvas.text(str(total), key, 16, theme.paper if chosen else theme.entry)
        canvas.hotspot(key, partial(panel.on_digit, total))
