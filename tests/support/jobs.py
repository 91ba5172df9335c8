"""Jobs that finish late, as they do for a real player, but at a moment that the test chooses."""

from lafortuna.game.ui.job import Job, JobRunner


class LateRunner(JobRunner):
    """No job is done when it is first waited for, so every screen has to wait properly."""

    def __init__(self):
        self._awaited = []

    def start(self, work):
        return Job(work)

    def wait(self, job, timeout):
        if not job.future.done() and job not in self._awaited:
            self._awaited.append(job)
        return job.future.done()

    def finish(self):
        """Run the jobs that were waited for, and return whether there were any."""
        jobs, self._awaited = self._awaited, []
        for job in jobs:
            job.run()
        return bool(jobs)
