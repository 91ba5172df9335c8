import os
import subprocess

import pytest

from tests.support.puzzles import SOLUTION_TEXT, TEXT
from tests.support.systems import needs_posix


@pytest.mark.parametrize(
    ("closed", "printed", "messages"),
    [(0, f"{SOLUTION_TEXT}\n", 1), (1, "", 1), (2, f"{SOLUTION_TEXT}\n", 0)],
    ids=["stdin", "stdout", "stderr"],
)
@needs_posix("fork")
def test_a_closed_stream_is_like_an_empty_one(command, closed, printed, messages):
    result = subprocess.run(
        [command, "solve", TEXT, "-"],
        stdin=subprocess.DEVNULL,
        preexec_fn=lambda: os.close(closed),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (1, printed)
    assert ["no puzzle found" in line for line in result.stderr.splitlines()] == [True] * messages
