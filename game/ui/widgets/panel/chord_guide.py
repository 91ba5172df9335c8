"""What the arrows and the wheel do while centre is held. It stands in for part of the panel."""

from typing import NamedTuple

from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas, Direction
from lafortuna.game.ui.graphics.themes import Theme
from lafortuna.game.ui.widgets.parts import draw_key

_UP, _DOWN, _LEFT, _RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)


class ChordGuide(NamedTuple):
    labels: dict[Direction, str]
    lit: Direction | None
    wheel: str


class _Layout(NamedTuple):
    keys: dict[Direction, Box]
    arrows: dict[Direction, Box]
    words: Box


_LANDSCAPE = _Layout(
    {
        _UP: Box(257, 89, 46, 20),
        _LEFT: Box(242, 133, 37, 20),
        _RIGHT: Box(281, 133, 37, 20),
        _DOWN: Box(257, 168, 46, 20),
    },
    {
        _UP: Box(275, 111, 10, 10),
        _LEFT: Box(255, 121, 10, 10),
        _RIGHT: Box(295, 121, 10, 10),
        _DOWN: Box(275, 155, 10, 10),
    },
    Box(241, 195, 78, 42),
)
_PORTRAIT = _Layout(
    {
        _UP: Box(56, 260, 46, 18),
        _LEFT: Box(4, 280, 46, 18),
        _RIGHT: Box(108, 280, 46, 18),
        _DOWN: Box(56, 300, 46, 18),
    },
    {
        _UP: Box(74, 278, 10, 10),
        _LEFT: Box(54, 284, 10, 10),
        _RIGHT: Box(94, 284, 10, 10),
        _DOWN: Box(74, 289, 10, 10),
    },
    Box(158, 268, 80, 42),
)


def draw_chord_guide(canvas: Canvas, theme: Theme, guide: ChordGuide) -> None:
    layout = _PORTRAIT if canvas.portrait else _LANDSCAPE
    for direction, label in guide.labels.items():
        draw_key(canvas, theme, layout.keys[direction], chosen=direction == guide.lit)
        canvas.text(label, layout.keys[direction].inset(2, 0), 16, theme.text)
        canvas.arrow(layout.arrows[direction], direction, theme.entry)
    canvas.paragraph(f"Centre is held\nWheel: {guide.wheel}", layout.words, 15, theme.muted)
