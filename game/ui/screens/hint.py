"""A hint in three stages: where to look, why, and applying it."""

from collections.abc import Callable

from lafortuna.game.sudoku.hints import Hint
from lafortuna.game.sudoku.moves import Move
from lafortuna.game.ui.gestures import Arrow, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Screen, Stage
from lafortuna.game.ui.views.panel import PanelButton
from lafortuna.game.ui.views.step import Caption, draw_caption, draw_region, draw_step


class HintScreen(Screen):
    def __init__(self, stage: Stage, hint: Hint, play: Callable[[Move], None]) -> None:
        super().__init__(stage)
        self._hint, self._play = hint, play
        self._explained = False

    @property
    def timed(self) -> bool:
        return self.session.game.open

    def handle(self, gesture: Gesture) -> None:
        match gesture:
            case Select(False) | Typed("h"):
                self._go_on()
            case Turn(steps):
                self._explained = steps > 0
            case Select(True) | Arrow() | Typed("escape" | "backspace"):
                self.stage.pop()

    def _go_on(self) -> None:
        if self._explained:
            self.stage.pop()
            self._play(self._hint.move)
        self._explained = True

    def draw(self, canvas: Canvas) -> None:
        theme, (position, step, _) = self.session.theme, self._hint
        if self._explained:
            draw_step(canvas, theme, position, step)
            title, text, action = step.technique, step.why, "Apply"
        else:
            draw_region(canvas, theme, self.session.game.board, step.region)
            title, text, action = "Where to look", step.where, "Why"
        buttons = [
            PanelButton("Back", self.stage.pop),
            PanelButton(action, self._go_on, chosen=True),
        ]
        controls = f"Centre: {action.lower()}    Arrows: back"
        draw_caption(canvas, theme, Caption(title, text, buttons, controls))
