"""Waiting for a job, with a sign of progress and a way out."""

from collections.abc import Callable
from typing import Generic

from lafortuna.game.sudoku.puzzle import PuzzleError
from lafortuna.game.ui.job import Job, Result, Work
from lafortuna.game.ui.screen import Stage

from .dialog import Dialog
from .menu import Item

_MAX_INLINE_SECONDS = 0.1  # Work that ends within this shows no dialog.
_REDRAW_MS = 100


def compute(stage: Stage, title: str, work: Work[Result], then: Callable[[Result], object]) -> None:
    """Call `then` with the result: at once if the work is quick, otherwise after a dialog."""
    await_job(stage, title, stage.session.jobs.start(work), then)


def await_job(stage: Stage, title: str, job: Job[Result], then: Callable[[Result], object]) -> None:
    screen = _BusyScreen(stage, title, job, then)
    stage.push(screen)
    stage.session.jobs.wait(job, _MAX_INLINE_SECONDS)
    screen.tick()


class _BusyScreen(Dialog, Generic[Result]):
    def __init__(
        self, stage: Stage, title: str, job: Job[Result], then: Callable[[Result], object]
    ) -> None:
        super().__init__(stage, title, "", [Item("Cancel")])
        self.job, self._then = job, then
        self._began = self._polled = stage.now

    @property
    def due(self) -> int:
        return self._polled + _REDRAW_MS

    def tick(self) -> None:
        self._polled = self.stage.now
        self.text = f"Working for {(self._polled - self._began) / 1000:.1f} s"
        if not self.job.future.done():
            return
        self.stage.pop()
        try:
            result = self.job.future.result()
        except PuzzleError as error:
            cause = str(error)
            text = f"{cause[:1].upper()}{cause[1:]}."
            self.stage.push(Dialog(self.stage, "Unplayable", text, [Item("Back")]))
        else:
            self._then(result)

    def leave(self) -> None:
        if not self.job.future.done():
            self.job.cancel()
