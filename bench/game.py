"""How the game feels, in a real window: start-up, idle cost and New Game."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import wait
from pathlib import Path
from typing import NamedTuple

from lafortuna.device import Button, MemoryEeprom, Press, Release
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.levels import LEVELS
from lafortuna.game.ui.app import App
from lafortuna.game.ui.graphics.themes import load_themes
from lafortuna.game.ui.job import ThreadRunner
from lafortuna.game.ui.session import Session

from .display import own_display
from .report import Figure, percentile

COMMAND = str(Path(sys.executable).with_name("lafortuna"))
_IDLE_SECONDS = 10
_OPTIONS = ("--eeprom", "eeprom", "--script", "script")
# A child's peak size counts its parent's, so the game is started from a small process.
_PEAK_SIZE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class _Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    sleeps: int


def measure(baseline: str | None) -> Iterator[Figure]:
    with own_display(), tempfile.TemporaryDirectory() as folder:
        yield from _start(Path(folder), baseline)
        yield from _idle(Path(folder))
        yield _memory(Path(folder))
    yield _new_game(killer=False)
    yield _new_game(killer=True)


def _new_game(*, killer: bool) -> Figure:
    """From the press to the frame, half a second after the level was chosen."""
    times = []
    for seed in range(100):
        session = Session(Store(MemoryEeprom(), seed), load_themes(None)[0][:1], ThreadRunner())
        session.configure(level=LEVELS[-1])
        jobs = [session.next_puzzle(killer=variant) for variant in (False, True)]
        wait([job.future for job in jobs], 0.5)
        app = App(session, 0)
        app.step([Press(0, Button.DOWN), Release(0, Button.DOWN)] * 4 * killer, 0)
        began = time.perf_counter()
        app.step([Press(0, Button.CENTRE), Release(0, Button.CENTRE)], 0)
        while session.store.save.game is None:
            wait([jobs[killer].future])
            app.step([], app.due)
        app.canvas.frame()
        times.append(1000 * (time.perf_counter() - began))
        assert session.game.puzzle.killer == killer
        wait([job.future for job in jobs])
    name = f"A new {'Killer' if killer else 'Sudoku'} at the hardest level, 99th percentile"
    return Figure(name, percentile(times, 99), "ms", 100)


def _environment(folder: Path) -> dict[str, str]:
    """With compiled modules, as after an install, and away from the player's own shelf."""
    folders = dict.fromkeys(("PYTHONPYCACHEPREFIX", "XDG_DATA_HOME"), str(folder))
    return os.environ | folders | {"PYTHONDONTWRITEBYTECODE": ""}


def _run(folder: Path, script: str, command: str = COMMAND) -> _Usage:
    (folder / "script").write_text(script)
    (folder / "eeprom").unlink(missing_ok=True)
    began = time.perf_counter()
    game = subprocess.Popen([command, *_OPTIONS], cwd=folder, env=_environment(folder))
    _, status, usage = os.wait4(game.pid, 0)
    game.returncode = status
    if status:
        raise SystemExit("the game did not run")
    cpu = usage.ru_utime + usage.ru_stime
    return _Usage(time.perf_counter() - began, cpu, usage.ru_nvcsw)


def _start(folder: Path, baseline: str | None) -> Iterator[Figure]:
    commands = [COMMAND, baseline] if baseline else [COMMAND]
    rounds = [[_run(folder, "", command).seconds for command in commands] for _ in range(11)]
    ours, *theirs = (percentile(times, 50) for times in zip(*rounds, strict=True))
    yield Figure("Start to menu and exit again, median", ours, "s", 0.5)
    for seconds in theirs:
        yield Figure("  against the baseline", ours / seconds, "x", 0.5)


def _idle(folder: Path) -> Iterator[Figure]:
    short = [_run(folder, "centre\nwait 1000") for _ in range(5)]
    long = _run(folder, f"centre\nwait {(1 + _IDLE_SECONDS) * 1000}")
    cpu = long.cpu_seconds - percentile((run.cpu_seconds for run in short), 50)
    sleeps = long.sleeps - percentile((run.sleeps for run in short), 50)
    yield Figure("Idle in a game", 100 * cpu / _IDLE_SECONDS, "% core", 2)
    yield Figure("Wake-ups while idle in a game", sleeps / _IDLE_SECONDS, "a second", 15)


def _memory(folder: Path) -> Figure:
    (folder / "script").write_text("centre\nwait 1000")
    (folder / "eeprom").unlink(missing_ok=True)
    command = [sys.executable, "-c", _PEAK_SIZE, COMMAND, *_OPTIONS]
    size = int(subprocess.check_output(command, cwd=folder, env=_environment(folder)))
    return Figure(
        "Peak memory", size / (1e6 if sys.platform == "darwin" else 1e6 / 1024), "MB", 100
    )
