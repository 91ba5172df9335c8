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

import psutil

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
_SETTLE_SECONDS = 3
_OPTIONS = ("--eeprom", "eeprom", "--script", "script", "--scale", "3")
# A child's peak size counts its parent's, so the game is started from a small process.
_PEAK_SIZE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class _Usage(NamedTuple):
    cpu_seconds: float
    sleeps: int


def measure() -> Iterator[Figure]:
    with own_display(), tempfile.TemporaryDirectory() as folder:
        yield _start(Path(folder))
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
        app.step([Press(0, Button.DOWN), Release(0, Button.DOWN)] * killer, 0)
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


def _prepare(folder: Path, script: str) -> None:
    (folder / "script").write_text(script)
    (folder / "eeprom").unlink(missing_ok=True)


def _launch(folder: Path, script: str) -> subprocess.Popen[bytes]:
    _prepare(folder, script)
    return subprocess.Popen([COMMAND, *_OPTIONS], cwd=folder, env=_environment(folder))


def _finish(game: subprocess.Popen[bytes]) -> None:
    if game.wait():
        raise SystemExit("the game did not run")


def _start(folder: Path) -> Figure:
    times = []
    for _ in range(11):
        began = time.perf_counter()
        _finish(_launch(folder, ""))
        times.append(time.perf_counter() - began)
    return Figure("Start to menu and exit again, median", percentile(times, 50), "s", 0.5)


def _idle(folder: Path) -> Iterator[Figure]:
    """Sampled while the game runs, since its start varies by more than idling costs."""
    game = _launch(folder, f"choose New Game\nwait {(_IDLE_SECONDS + 2 * _SETTLE_SECONDS) * 1000}")
    time.sleep(_SETTLE_SECONDS)
    before = _usage(game.pid)
    time.sleep(_IDLE_SECONDS)
    after = _usage(game.pid)
    _finish(game)
    cpu = after.cpu_seconds - before.cpu_seconds
    sleeps = after.sleeps - before.sleeps
    yield Figure("Idle in a game", 100 * cpu / _IDLE_SECONDS, "% core", 2)
    yield Figure("Wake-ups while idle in a game", sleeps / _IDLE_SECONDS, "a second", 15)


def _usage(pid: int) -> _Usage:
    process = psutil.Process(pid)
    times = process.cpu_times()
    # Linux counts the switches of each thread apart.
    tasks = [psutil.Process(t.id) for t in process.threads()] if psutil.LINUX else [process]
    sleeps = sum(task.num_ctx_switches().voluntary for task in tasks)
    return _Usage(times.user + times.system, sleeps)


def _memory(folder: Path) -> Figure:
    _prepare(
        folder,
        "choose Killer\nkey f\n"
        + "key 1\nright\nkey shift+2\nright\nkey h\nright\nkey escape\n" * 20,
    )
    command = [sys.executable, "-c", _PEAK_SIZE, COMMAND, *_OPTIONS]
    size = int(subprocess.check_output(command, cwd=folder, env=_environment(folder)))
    return Figure(
        "Peak memory", size / (1e6 if sys.platform == "darwin" else 1e6 / 1024), "MB", 120
    )
