"""A time limit on long work."""

import time

from .puzzle import CancelCheck


def deadline(seconds: float | None) -> CancelCheck:
    """Return a check that raises TimeoutError once this long has passed. None is no limit."""
    if seconds is None:
        return lambda: None
    end = time.perf_counter() + seconds  # On Windows, `monotonic` moves in steps of 16 ms.

    def check_cancelled() -> None:
        if time.perf_counter() >= end:
            raise TimeoutError(f"not finished within the time limit of {seconds:g} s")

    return check_cancelled


def limited(check_cancelled: CancelCheck, seconds: float) -> CancelCheck:
    """The same check, which also raises TimeoutError once this long has passed."""
    check_time = deadline(seconds)

    def check() -> None:
        check_cancelled()
        check_time()

    return check
