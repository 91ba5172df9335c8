"""Work that may take long, and the ways to run it."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from typing import Any, Generic, TypeVar

from lafortuna.game.sudoku.puzzle import CancelCheck
from lafortuna.game.sudoku.time_limit import limited

Result = TypeVar("Result")
Work = Callable[[CancelCheck], Result]
_CLOSING_SECONDS = 1  # Only a job that waits for the network takes longer to stop.


class Job(Generic[Result]):
    """One piece of work. A `JobRunner` makes it and decides when it runs."""

    def __init__(self, work: Work[Result]) -> None:
        self.future: Future[Result] = Future()
        self.cancelled = False
        self._work = work

    def cancel(self) -> None:
        self.cancelled = True

    def run(self) -> None:
        """Do the work on this thread. An error is raised for whoever asks for the result."""
        try:
            self._check_cancelled()
            self.future.set_result(self._work(self._check_cancelled))
        except Exception as error:
            self.future.set_exception(error)

    def _check_cancelled(self) -> None:
        if self.cancelled:
            raise CancelledError


class JobRunner(ABC):
    @abstractmethod
    def start(self, work: Work[Result]) -> Job[Result]: ...

    @abstractmethod
    def wait(self, job: Job[Any], timeout: float) -> bool:
        """Give the job about `timeout` seconds to finish, and return whether it has."""

    def close(self) -> None:  # noqa: B027
        """Stop the jobs that are still running."""

    def limited(self, check_cancelled: CancelCheck, seconds: float) -> CancelCheck:
        """A check that also raises TimeoutError once the player has waited that long."""
        return limited(check_cancelled, seconds)


class ThreadRunner(JobRunner):
    """Gives each job a thread, so that the screen keeps answering a player."""

    def __init__(self) -> None:
        self._jobs: list[Job[Any]] = []

    def start(self, work: Work[Result]) -> Job[Result]:
        job = Job(work)
        self._jobs = [*(other for other in self._jobs if not other.future.done()), job]
        threading.Thread(target=job.run, daemon=True).start()
        return job

    def close(self) -> None:
        """A thread that is in the C when Python exits would write to memory that has been freed."""
        for job in self._jobs:
            job.cancel()
        wait([job.future for job in self._jobs], _CLOSING_SECONDS)

    def wait(self, job: Job[Any], timeout: float) -> bool:
        return job.future.done() or not wait([job.future], timeout).not_done


class BlockingRunner(JobRunner):
    """Runs a job to its end when it is first waited for, so that a script replays exactly."""

    def start(self, work: Work[Result]) -> Job[Result]:
        return Job(work)

    def wait(self, job: Job[Any], timeout: float) -> bool:
        if not job.future.done():
            job.run()
        return True

    def limited(self, check_cancelled: CancelCheck, seconds: float) -> CancelCheck:
        """No time passes in a job, so its result cannot depend on the machine's speed."""
        return check_cancelled
