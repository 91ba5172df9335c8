"""The celebration."""

import random

from lafortuna.game.ui.gestures import Gesture, Select
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.views.panel import GRID_AREA
from lafortuna.game.ui.views.widgets import clock_text

from .dialog import Dialog
from .menu import Item

_CONFETTI_MS = 3000
_FRAME_MS = 40
_PIECES = 70
_DEAF_MS = 1000  # the centre press that was meant to check the board must not close this


class WinScreen(Dialog):
    veils = False

    def __init__(self, stage: Stage) -> None:
        game = stage.session.game
        text = f"{game.category.name} in {clock_text(game.seconds)}"
        super().__init__(
            stage, "Solved!", text, [Item("See the board"), Item("Main menu", stage.home)]
        )
        self._began = self._drawn = stage.now

    @property
    def due(self) -> int | None:
        return self._drawn + _FRAME_MS if self._drawn < self._began + _CONFETTI_MS else None

    def tick(self) -> None:
        self._drawn = self.stage.now

    def handle(self, gesture: Gesture) -> None:
        if gesture != Select() or self.stage.now >= self._began + _DEAF_MS:
            super().handle(gesture)

    def area(self, canvas: Canvas) -> Box:
        return GRID_AREA

    def draw(self, canvas: Canvas) -> None:
        theme, chance = self.session.theme, random.Random(self._began)
        colours = (theme.entry, theme.cursor, theme.clash, (255, 200, 40), (40, 190, 120))
        progress = (self._drawn - self._began) / _CONFETTI_MS
        for piece in range(_PIECES if progress < 1 else 0):
            # Thrown up from the middle, and below the screen by the end.
            across, up = chance.uniform(-420, 420), chance.uniform(350, 900)
            x, y = 120 + across * progress**0.6, 120 - up * progress + 1150 * progress**2
            flutter = 2 + (piece + int(progress * 24)) % 5
            canvas.fill(
                Box(round(x), round(y), 8 - flutter, flutter), colours[piece % len(colours)]
            )
        super().draw(canvas)
