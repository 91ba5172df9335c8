import subprocess

import pytest

from tests.support.systems import INTERRUPTIBLE


@pytest.fixture
def start(command):
    """Start the installed command, and kill it when the test ends."""
    started = []

    def run(*arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([command, *arguments], **pipes, **INTERRUPTIBLE))
        return started[-1]

    yield run
    for process in started:
        with process:
            process.kill()
