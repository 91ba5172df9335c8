"""Work that may take long, on a thread of its own so that the screen stays alive."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Generic, TypeVar

Result = TypeVar("Result")
Work = Callable[[Callable[[], None]], Result]  # given a function to call often


class Job(Generic[Result]):
    def __init__(self, work: Work[Result]) -> None:
        self.future: Future[Result] = Future()
        self.cancelled = False
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def cancel(self) -> None:
        self.cancelled = True

    def _run(self, work: Work[Result]) -> None:
        try:
            self.future.set_result(work(self._check_cancelled))
        except Exception as error:  # raised again for whoever asks for the result
            self.future.set_exception(error)

    def _check_cancelled(self) -> None:
        if self.cancelled:
            raise CancelledError
