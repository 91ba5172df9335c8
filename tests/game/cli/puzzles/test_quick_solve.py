"""`solve` on a plain line takes a short cut, which must not show in what it prints."""

import os
import subprocess
import sys

import pytest

from tests.support.puzzles import SEVERAL, SOLUTION_TEXT, TEXT

PROGRAM = """
import sys
from lafortuna.game.cli import main
try:
    main()
finally:
    print("click" in sys.modules)
"""


def solve(how, text, folder):
    """The exit status, and the lines printed, of which the last says whether click was loaded."""
    (folder / "p.txt").write_text(text)
    source = {"argument": text, "file": folder / "p.txt", "pipe": "-"}[how]
    reading, writing = os.pipe()
    os.write(writing, text.encode())
    os.close(writing)
    with os.fdopen(reading) as pipe:
        command = [sys.executable, "-c", PROGRAM, "solve", source]
        result = subprocess.run(command, stdin=pipe, capture_output=True, text=True)
    return result.returncode, result.stdout.split()


@pytest.mark.parametrize("how", ["argument", "file", "pipe"])
def test_a_plain_line_is_solved_without_loading_click(how, tmp_path):
    loaded = how == "pipe" and sys.platform != "linux"
    assert solve(how, f"{TEXT} # Monday", tmp_path) == (0, [SOLUTION_TEXT, str(loaded)])


@pytest.mark.parametrize(
    ("how", "bad", "word"), [("pipe", SEVERAL, "multiple"), ("file", TEXT[1:], "invalid")]
)
def test_any_fault_leaves_the_whole_source_to_the_full_command(how, bad, word, tmp_path):
    assert solve(how, f"{TEXT}\n{bad}\n", tmp_path) == (1, [SOLUTION_TEXT, word, "True"])
