"""Watching a puzzle being solved, a reason at a time."""

from functools import partial

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.logic.deduction import Deduction
from lafortuna.game.sudoku.logic.engine import next_step
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.puzzle import CancelCheck
from lafortuna.game.ui.gestures import Arrow, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Screen, Stage
from lafortuna.game.ui.views.panel import PanelButton
from lafortuna.game.ui.views.step import Caption, draw_caption, draw_region, draw_step

from .busy import compute

_GLANCE_MS = 500
_MS_A_LETTER = 12


class WatchScreen(Screen):
    """Steps are worked out only as they are reached, so a hard puzzle starts at once."""

    def __init__(self, stage: Stage, start: Position) -> None:
        super().__init__(stage)
        self._start = start
        self._steps: list[tuple[Position, Deduction]] = []
        self._count = 0  # of the step on the screen; 0 is the puzzle as it was set
        self._playing = True
        self._since = stage.now

    @property
    def _finished(self) -> bool:
        return 0 not in _after(self._start, self._steps[: self._count]).cells

    @property
    def due(self) -> int | None:
        letters = len(self._steps[self._count - 1][1].why) if self._count else 0
        return self._since + _GLANCE_MS + _MS_A_LETTER * letters if self._playing else None

    def tick(self) -> None:
        self._go(1, playing=True)

    def handle(self, gesture: Gesture) -> None:
        match gesture:
            case Turn(steps) | Arrow(steps, 0):
                self._go(steps)
            case Select(False):
                self._toggle()
            case Select(True) | Typed("escape" | "end"):
                self.stage.pop()

    def _toggle(self) -> None:
        if self._finished:
            self.stage.pop()
        self._playing, self._since = not self._playing, self.stage.now

    def _go(self, steps: int, *, playing: bool = False) -> None:
        count, known = max(0, self._count + steps), list(self._steps)

        def extend(check_cancelled: CancelCheck) -> list[tuple[Position, Deduction]]:
            while len(known) < count and 0 in (position := _after(self._start, known)).cells:
                known.append((position, next_step(position, check_cancelled)))
            return known

        def show(found: list[tuple[Position, Deduction]]) -> None:
            self._steps, self._count = found, min(count, len(found))
            self._playing, self._since = playing and not self._finished, self.stage.now

        self._playing = False  # and stays so if the work is cancelled
        compute(self.stage, "Thinking", extend, show)

    def draw(self, canvas: Canvas) -> None:
        theme = self.session.theme
        if self._count:
            position, step = self._steps[self._count - 1]
            draw_step(canvas, theme, position, step)
            title, text = f"{self._count}. {step.technique}", step.why
        else:
            draw_region(canvas, theme, Board.start(self._start.puzzle), frozenset())
            title, text = "The puzzle", "Each step comes with its reason. Hold centre to skip."
        action = "Done" if self._finished else "Stop" if self._playing else "Play"
        buttons = [
            PanelButton("Back", partial(self._go, -1)),
            PanelButton(action, self._toggle, chosen=True),
            PanelButton("Next", partial(self._go, 1)),
            PanelButton("Skip", self.stage.pop),
        ]
        controls = f"Wheel: step, Centre: {action.lower()}, Hold: skip"
        draw_caption(canvas, theme, Caption(title, text, buttons, controls))


def _after(start: Position, steps: list[tuple[Position, Deduction]]) -> Position:
    return steps[-1][0].after(steps[-1][1]) if steps else start
