"""New puzzles, made ahead of need, since the hardest take longer than a button press."""

from functools import partial

from lafortuna.game.sudoku.generate import make_for_level
from lafortuna.game.sudoku.puzzle import Puzzle

from .job import Job, JobRunner


class PuzzleCache:
    """Holds the next puzzle of one variant, classic or Killer."""

    def __init__(self, jobs: JobRunner, *, killer: bool) -> None:
        self._jobs = jobs
        self._make = partial(make_for_level, killer=killer)
        self._level_and_seed: tuple[int, int] | None = None
        self._job: Job[Puzzle] | None = None

    def prepare(self, level: int, seed: int) -> Job[Puzzle]:
        """Begin on this puzzle, and give up any other."""
        if self._job is None or self._job.cancelled or self._level_and_seed != (level, seed):
            if self._job:
                self._job.cancel()
            self._level_and_seed = level, seed
            self._job = self._jobs.start(partial(self._make, level, seed))
        return self._job
