"""The simulated board, as a test or a command works it."""

import math
import tempfile
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from lafortuna.device import DeviceError, Frame, Orientation
from lafortuna.device.firmware import read_flash
from lafortuna.emulator.eeprom_file import EepromFile

from .compiler import board_program
from .process import BoardProcess

STEPPED = 0.0
SWITCHES = ("north", "east", "south", "west", "centre")
_MS = 8000  # ticks of the crystal
_LONGEST_STEP = 50 * _MS  # other threads get their turn in between
_FOR_EVER = -1


@dataclass(frozen=True)
class Activity:
    """What happened since a mark. Times are on the clock of `time_ms`."""

    first_usb_byte_ms: float | None  # USB counts the serial bytes from the PC to the board
    last_lcd_write_ms: float | None


class _Status(NamedTuple):
    backlight: str
    stack_low_water: str
    in_bootloader: str
    crash: str
    usb_problem: str


class SimulatedBoard:
    """Use it in a `with` block, from any thread.

    It runs by itself at `speed` times real time, or flat out for None. A STEPPED board moves only
    inside the methods that wait, so it does the same on every run. `dtr` makes the PC raise DTR.
    """

    def __init__(
        self,
        hex_path: Path,
        eeprom: Path | None = None,
        *,
        speed: float | None = 1.0,
        dtr: bool = False,
    ) -> None:
        self._speed = math.inf if speed is None else speed
        if not self._speed >= 0:
            raise ValueError(f"the speed cannot be {speed}")
        self._turning = threading.Lock()
        flash, program = read_flash(Path(hex_path)), board_program()
        with ExitStack() as held:
            if eeprom is not None:
                held.enter_context(EepromFile(eeprom))  # checks and locks; the process writes
            folder = Path(held.enter_context(tempfile.TemporaryDirectory(prefix="lafortuna-")))
            (folder / "flash").write_bytes(flash)
            self.port = str(folder / "tty")
            self._process = BoardProcess(
                program, folder / "flash", eeprom or "", self.port, str(self._speed), str(int(dtr))
            )
            held.callback(self._process.close)
            self._process.ask("time")  # fails if it could not start
            self._held = held.pop_all()

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def time_ms(self) -> float:
        """Board time. It runs on through resets."""
        return self._tell("time") / _MS

    def wait(self, ms: float) -> None:
        self._wait_until(self._tell("time") + round(ms * _MS))

    @property
    def enumerated(self) -> bool:
        """Whether `port` exists."""
        return not self._status().usb_problem

    def wait_for_usb(self, timeout: float = 10.0) -> None:
        """Wait for `port`. The seconds are real ones, but board time on a stepped board."""
        clock = time.monotonic if self._speed else lambda: self.time_ms / 1000
        deadline = clock() + timeout
        while (status := self._status()).usb_problem:
            if status.crash:
                raise DeviceError(f"the firmware crashed: {status.crash}")
            if status.in_bootloader == "1":
                raise DeviceError("no serial port: the firmware has jumped to the bootloader")
            if clock() >= deadline:
                raise DeviceError(f"no serial port after {timeout:g} s: {status.usb_problem}")
            self.wait(2)

    def set_switch(self, name: str, closed: bool) -> None:
        self._tell("switch", _switch_number(name), _FOR_EVER if closed else 0)

    def tap(self, name: str, ms: float = 40) -> None:
        """Close a switch for `ms`, and leave it open for as long."""
        ticks = max(0, round(ms * _MS))
        self._wait_until(self._tell("switch", _switch_number(name), ticks) + 2 * ticks)

    def turn(self, edges: int) -> None:
        """Edges come 4 ms apart. Positive ones take AB through 11, 01, 00, 10, starting at 11."""
        with self._turning:
            self._wait_until(self._tell("turn", edges))

    def panel(self, orientation: Orientation = Orientation.LANDSCAPE) -> Frame:
        """What someone who holds the board this way sees, were the backlight full on."""
        return Frame(self._process.ask("panel", orientation.value), orientation)

    @property
    def backlight(self) -> int:
        return int(self._status().backlight)

    def eeprom(self) -> bytes:
        """The bytes stored so far, without one that is under way."""
        return self._process.ask("eeprom")

    def reset(self) -> None:
        self._tell("reset", 0)

    def power_cut(self) -> None:
        """Power returns at once. RAM, the LCD and an EEPROM byte under way hold rubbish."""
        self._tell("reset", 1)

    def unplug(self) -> None:
        """Pull the cable. The board runs on, as on its battery."""
        self._tell("plug", 0)

    def plug(self) -> None:
        self._tell("plug", 1)

    def mark(self) -> None:
        self._tell("mark")

    def since_mark(self) -> Activity:
        first, last = map(int, self._process.ask("activity").split())
        return Activity(None if first < 0 else first / _MS, None if last < 0 else last / _MS)

    @property
    def stack_low_water(self) -> int:
        """The lowest stack pointer at any store since the last reset. RAM ends at 0x20FF."""
        return int(self._status().stack_low_water)

    @property
    def in_bootloader(self) -> bool:
        return self._status().in_bootloader == "1"

    @property
    def crash(self) -> str | None:
        """Why and where the core stopped. A reset starts it again."""
        return self._status().crash or None

    def _tell(self, verb: str, a: int = 0, b: int = 0) -> int:
        return int(self._process.ask(verb, a, b))

    def _status(self) -> _Status:
        return _Status(*self._process.ask("status").decode().split("|"))

    def _wait_until(self, ticks: int) -> None:
        now = self._tell("time")
        while now < ticks:
            if self._speed == STEPPED:
                now = self._tell("run", min(ticks, now + _LONGEST_STEP))
            else:
                time.sleep(min(max((ticks - now) / _MS / 1000 / self._speed, 0.0005), 0.05))
                now = self._tell("time")


def _switch_number(name: str) -> int:
    if name not in SWITCHES:
        raise ValueError(f"{name!r} is not one of {', '.join(SWITCHES)}")
    return SWITCHES.index(name)
