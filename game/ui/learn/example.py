"""A worked example: the pages of a lesson, if any, and then the proof."""

from collections.abc import Sequence
from functools import partial

from lafortuna.game.sudoku.learn.lessons import Lesson
from lafortuna.game.sudoku.learn.practice import Exercise, solved_exercise
from lafortuna.game.sudoku.logic.proof import fits
from lafortuna.game.ui.graphics.canvas import Canvas, Handler
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.widgets.busy import compute
from lafortuna.game.ui.widgets.caption import Pager, draw_caption
from lafortuna.game.ui.widgets.proof.screen import ProofScreen


def show_lesson(stage: Stage, lesson: Lesson, then: Handler | None = None) -> None:
    """`then` starts the practice. Without it, the lesson leads back to where the player was."""

    def show(example: Exercise) -> None:
        stage.push(ExampleScreen(stage, example, lesson.pages, then))

    compute(stage, "Thinking", partial(solved_exercise, lesson.technique, lesson.example), show)


class ExampleScreen(ProofScreen):
    """The index is negative on the pages that come before the proof."""

    def __init__(
        self, stage: Stage, example: Exercise, pages: Sequence[str], practise: Handler | None
    ) -> None:
        super().__init__(stage)
        self._example, self._pages, self._practise = example, pages, practise
        self._last = len(example.step.proof.sentences) - 1
        self.show(example.step, -len(pages), grow=True)

    @property
    def on_last_page(self) -> bool:
        return self.index == self._last

    def turn(self, steps: int) -> None:
        index = min(max(self.index + steps, -len(self._pages)), self._last)
        self.show(self._example.step, index, grow=index > self.index)

    def skip(self) -> None:
        self.turn(self._last - self.index)

    def finish(self) -> None:
        self.stage.pop()
        if self._practise:
            self._practise()

    def draw(self, canvas: Canvas) -> None:
        (position, step), before = self._example, len(self._pages)
        self.draw_proof(canvas, position, step)
        text = self._pages[self.index] if self.index < 0 else step.proof.sentences[self.index].text
        if before and not self.index and fits(f"Example:\n{text}"):
            text = f"Example:\n{text}"
        pager = Pager(before + self.index, before + self._last + 1, self.turn)
        caption = self.caption(step.technique, text, pager, "Try" if self._practise else "Done")
        draw_caption(canvas, self.session.theme, caption)
