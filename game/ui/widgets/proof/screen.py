"""What the screens that show a proof have in common: the sentence on show, and its arrows."""

from abc import abstractmethod

from lafortuna.game.sudoku.logic.deduction import Deduction
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Screen, Stage
from lafortuna.game.ui.widgets.panel.layout import GRID_AREA

from .diagram import draw_pattern, draw_sentence

# Few frames are drawn, since each has to cross a slow link to a real board.
_FRAMES, _FRAME_MS = 5, 60


class ProofScreen(Screen):
    has_panel = True
    shows_proof = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.index = 0
        self._frame, self._next_frame = _FRAMES, 0

    @abstractmethod
    def turn(self, steps: int) -> None:
        """Go forward or back by so many sentences."""

    def show(self, step: Deduction, index: int, *, grow: bool) -> None:
        sentences = step.proof.sentences
        self.index = index
        has_arrows = 0 <= index < len(sentences) and sentences[index].marks.links
        self._frame = 1 if grow and has_arrows else _FRAMES
        self._next_frame = self.stage.now + _FRAME_MS

    @property
    def due(self) -> int | None:
        return self._next_frame if self._frame < _FRAMES else None

    def tick(self) -> None:
        frames = 1 + (self.stage.now - self._next_frame) // _FRAME_MS
        self._frame = min(self._frame + max(frames, 0), _FRAMES)
        self._next_frame = self.stage.now + _FRAME_MS

    def draw_proof(self, canvas: Canvas, position: Position, step: Deduction) -> None:
        """Before the first sentence, it shows the pattern as a whole."""
        theme = self.session.theme
        if self.index < 0:
            draw_pattern(canvas, theme, position, step)
        else:
            draw_sentence(canvas, theme, position, step, self.index, self._frame / _FRAMES)
        canvas.hotspot(GRID_AREA, lambda: self.turn(1), lambda: self.turn(-1))
