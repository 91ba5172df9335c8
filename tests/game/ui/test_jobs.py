import threading

from lafortuna.game.ui.job import ThreadRunner


def test_closing_stops_the_jobs_that_are_still_running():
    """Python's exit would free the memory that their C is using."""
    runner, begun = ThreadRunner(), threading.Event()

    def endless(check_cancelled):
        while True:
            begun.set()
            check_cancelled()

    job = runner.start(endless)
    begun.wait()
    runner.close()
    assert job.future.done()
