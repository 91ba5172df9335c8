"""A command loads only what it needs."""

import subprocess
import sys

import pytest

PROGRAM = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from lafortuna.game.cli import main
main()
"""


def loaded(*arguments):
    command = [sys.executable, "-c", PROGRAM, *arguments]
    return subprocess.run(command, capture_output=True, text=True).stderr.split()


@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["ports"], ["flash", "missing.hex"], ["run", "--headless", "missing.hex"]],
)
def test_the_hardware_commands_load_neither_sudoku_nor_the_solver(arguments):
    modules = loaded(*arguments)
    assert "lafortuna.game.cli" in modules
    assert not {"lafortuna.native", "lafortuna.game.sudoku"} & set(modules)


def test_solving_loads_no_window_and_no_other_command():
    modules = loaded("solve", "." * 81)
    assert "lafortuna.native" in modules
    assert not {"pygame", "serial", "httpx", "lafortuna.game.cli.play"} & set(modules)


def test_a_wrong_solver_path_stops_only_the_commands_that_solve(lafortuna, monkeypatch):
    monkeypatch.setenv("LAFORTUNA_SIMD", "x")
    assert lafortuna("ports").returncode == 0
    assert lafortuna("generate").returncode == 2


def test_the_first_menu_needs_neither_the_techniques_nor_the_reader_nor_numpy(tmp_path):
    (script := tmp_path / "script").write_text("wait 1")
    modules = loaded("play", "--headless", "--script", script)
    assert "lafortuna.game.ui.screens.home" in modules
    slow = {"lafortuna.game.sudoku.logic.registry", "lafortuna.game.formats.reader", "numpy"}
    assert not slow & set(modules)
