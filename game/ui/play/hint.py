"""A hint in three stages: where to look, why, and applying it."""

from collections.abc import Callable

from lafortuna.game.sudoku.hints import Hint
from lafortuna.game.sudoku.learn.lessons import lessons
from lafortuna.game.sudoku.moves import Move
from lafortuna.game.ui.gestures import Arrow, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.learn.example import show_lesson
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.widgets.caption import Caption, Pager, draw_caption
from lafortuna.game.ui.widgets.panel.layout import PanelButton
from lafortuna.game.ui.widgets.proof.diagram import draw_region
from lafortuna.game.ui.widgets.proof.screen import ProofScreen

_WHERE = -1  # comes before the first sentence


class HintScreen(ProofScreen):
    def __init__(self, stage: Stage, hint: Hint, play: Callable[[Move], object]) -> None:
        super().__init__(stage)
        self._hint, self._play = hint, play
        self.index = _WHERE

    @property
    def timed(self) -> bool:
        return self.session.game.open

    def handle(self, gesture: Gesture) -> None:
        match gesture:
            case Select(False) | Typed("h"):
                self._go_on()
            case Turn(steps):
                self.turn(steps)
            case Typed("l"):
                self._open_lesson()
            case Select(True) | Arrow() | Typed("escape" | "backspace"):
                self.stage.pop()

    def turn(self, steps: int) -> None:
        step = self._hint.step
        index = min(max(self.index + steps, _WHERE), len(step.proof.sentences) - 1)
        self.show(step, index, grow=index > self.index)

    def _go_on(self) -> None:
        if self.index == _WHERE:
            self.turn(1)
        else:
            self.stage.pop()
            self._play(self._hint.move)

    def _open_lesson(self) -> None:
        if lesson := lessons().get(self._hint.step.technique):
            show_lesson(self.stage, lesson)

    def draw(self, canvas: Canvas) -> None:
        theme, step = self.session.theme, self._hint.step
        if self.index == _WHERE:
            draw_region(canvas, theme, self.session.game.board, step.region, step.where)
            title, text, action, pager = "Where to look", step.where, "Why", None
        else:
            self.draw_proof(canvas, self._hint.position, step)
            sentences = step.proof.sentences
            title, text, action = step.technique, sentences[self.index].text, "Apply"
            pager = Pager(self.index, len(sentences), self.turn)
        buttons = [
            PanelButton("Back", self.stage.pop),
            PanelButton(action, self._go_on, chosen=True),
        ]
        first = "Wheel: step" if pager and pager.pages > 1 else "Arrows: back"
        controls = first, f"Centre: {action.lower()}"
        on_title = self._open_lesson if pager else None
        draw_caption(
            canvas, theme, Caption(title, text, buttons, controls, pager, on_title=on_title)
        )
