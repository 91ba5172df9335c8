import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
# Started in the background, we would pass an ignored Ctrl-C on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real user's files, display or Supabase project."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home" / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home" / "config"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home" / "cache"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    for name in [name for name in os.environ if "SUPABASE" in name]:
        monkeypatch.delenv(name)
    return tmp_path / "home"


@pytest.fixture
def command():
    return str(Path(sys.executable).with_name("lafortuna"))


@pytest.fixture
def lafortuna(command, tmp_path):
    """Run the installed command in the test's folder."""

    def run(*arguments, input=None):
        result = subprocess.run(
            [command, *map(str, arguments)],
            input=input,
            stdin=None if input else subprocess.DEVNULL,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def need():
    """Skip a test whose programs are missing. In CI that is a failure."""

    def check(*programs):
        if missing := [program for program in programs if not shutil.which(program)]:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")

    return check


@pytest.fixture(scope="session")
def shim_hex(need):
    """The very file that `make flash` puts on a board."""
    need("avr-gcc")
    (ROOT / "build").mkdir(exist_ok=True)
    with FileLock(ROOT / "build" / "shim.lock"):
        subprocess.run(["make", "--silent", "shim"], cwd=ROOT, check=True)
    return ROOT / "build" / "shim.hex"


@pytest.fixture
def board(shim_hex):
    """A simulated board that runs the shim, plugged in."""
    from lafortuna.emulator.avr import Simulator

    with Simulator(shim_hex) as board:
        board.wait_for_usb()
        yield board
