"""Drawing on the simulated board, in its own time at 8 MHz, and the size of the firmware.

A figure runs from the first byte that reaches the board to its last write to the display. The board
is stepped, so the speed of this PC plays no part.
"""

import os
import subprocess
import time
import tty
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lafortuna.device import Button, Event, Frame, MemoryEeprom, Press, Release, Wheel
from lafortuna.device.bridge.drawing import draw_payloads
from lafortuna.device.bridge.packets import Kind, Unpacker, pack, read_status
from lafortuna.emulator.avr import STEPPED, SimulatedBoard
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.killer import make_killer
from lafortuna.game.sudoku.moves import Action, Edit
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.app import App
from lafortuna.game.ui.graphics.themes import Theme, load_themes
from lafortuna.game.ui.job import BlockingRunner
from lafortuna.game.ui.session import Session

from .report import Figure, percentile

_ROOT = Path(__file__).parents[1]
_POLL_EVERY = 16  # packets, as the bridge does
_RAM_END = 0x20FF


class Screen:
    """The display of a stepped board, which times each frame and checks how it came out."""

    def __init__(self, board: SimulatedBoard, port: int) -> None:
        self._board, self._port = board, port
        self._shown: Frame | None = None
        self._number = 0
        self._unpacker = Unpacker()
        self.encoding_ms = 0.0
        tty.setraw(port)
        os.write(port, pack(Kind.HELLO, b"time"))

    def show(self, frame: Frame) -> float:
        """Milliseconds of board time."""
        began = time.perf_counter()
        payloads = draw_payloads(self._shown, frame)
        self.encoding_ms = 1000 * (time.perf_counter() - began)
        line = b""
        for payload in payloads:
            line += pack(Kind.DRAW, payload, self._number)
            self._number += 1
            line += pack(Kind.POLL, b"\0\1") * (self._number % _POLL_EVERY == 0)
        self._board.mark()
        self._send(line + pack(Kind.POLL, b"\0\2"))
        if self._board.panel(frame.orientation) != frame:
            raise SystemExit("the board drew a wrong picture")
        self._shown = frame
        activity = self._board.since_mark()
        if activity.first_usb_byte_ms is None or activity.last_lcd_write_ms is None:
            return 0
        return activity.last_lcd_write_ms - activity.first_usb_byte_ms

    def _send(self, line: bytes) -> None:
        """Run the board until it answers the last poll."""
        for _ in range(1000):
            with suppress(BlockingIOError):
                line = line[os.write(self._port, line) :]
            self._board.wait(5)
            with suppress(BlockingIOError):
                for kind, payload, _ in self._unpacker.feed(os.read(self._port, 4096)):
                    status = read_status(payload) if kind == Kind.STATUS else None
                    if status and status.token == 2:
                        return
        raise SystemExit("the board stopped answering")


def built_shim() -> Path:
    subprocess.run(["make", "--silent", "shim"], cwd=_ROOT, check=True, stdout=subprocess.DEVNULL)
    return _ROOT / "build" / "shim.hex"


def measure() -> Iterator[Figure]:
    with SimulatedBoard(built_shim(), speed=STEPPED) as board:
        board.wait_for_usb()
        port = os.open(board.port, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            screen = Screen(board, port)
            yield from _drawing(screen, "Sudoku", make_puzzle(3, 1))
            yield from _drawing(screen, "Killer", make_killer(5, 1))
        finally:
            os.close(port)
        stack = _RAM_END - board.stack_low_water
    sizes = subprocess.check_output(["avr-size", _ROOT / "build" / "shim.elf"], text=True)
    code, data, zeroed = map(int, sizes.splitlines()[1].split()[:3])
    yield Figure("The shim's flash", code + data, "bytes", 8192)
    yield Figure("The shim's RAM, with its deepest stack", data + zeroed + stack, "bytes", 2048)


def _drawing(screen: Screen, name: str, puzzle: Puzzle) -> Iterator[Figure]:
    themes, _ = load_themes(None)
    wholes, encodings = [], []
    for theme in themes:
        for portrait in (False, True):
            frame = _nearly_solved(puzzle, theme, portrait=portrait).canvas.frame()
            wholes.append(screen.show(frame))
            encodings.append(screen.encoding_ms)
    yield Figure(f"A nearly full {name}, worst theme and orientation", max(wholes), "ms", 150)
    yield Figure("Encoding it on this PC, median", percentile(encodings, 50), "ms")

    app = _nearly_solved(puzzle, themes[0], portrait=False)
    screen.show(app.canvas.frame())
    times, encodings = [], []
    for events in _moves():
        app.step(events, 0)
        times.append(screen.show(app.canvas.frame()))
        encodings.append(screen.encoding_ms)
    yield Figure("A cursor move or wheel step on it, worst", max(times), "ms", 50)
    yield Figure("The same, median", percentile(filter(None, times), 50), "ms")
    yield Figure("Encoding it on this PC, 99th percentile", percentile(encodings, 99), "ms")


def _nearly_solved(puzzle: Puzzle, theme: Theme, *, portrait: bool) -> App:
    session = Session(
        Store(MemoryEeprom(), 1), [theme], BlockingRunner(), overrides={"portrait": portrait}
    )
    session.start(puzzle)
    solution = puzzle.solution()
    for cell in [cell for cell in range(81) if not puzzle.givens[cell]][2:]:
        session.play((Edit(Action.PLACE, cell, solution[cell]),))
    return App(session, 0, playing=True)


def _moves() -> Iterator[list[Event]]:
    """Along every row and column, with the wheel once round in each cell of a diagonal."""

    def tap(button: Button) -> list[Event]:
        return [Press(0, button), Release(0, button)]

    for along, across in ((Button.RIGHT, Button.DOWN), (Button.DOWN, Button.RIGHT)):
        for line in range(9):
            for place in range(9):
                yield tap(along)
                if place == line:
                    for _ in range(10):
                        yield [Wheel(0, 1)]
            yield tap(across)
