"""Drawing on the simulated board, in its own time at 8 MHz, and the size of the firmware.

A time runs from the first byte that reaches the board. The board is stepped, so the speed of this
PC plays no part, except in the figures for encoding.
"""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lafortuna.device import Button, Event, Frame, Key, MemoryEeprom, Press, Release, Wheel
from lafortuna.device.bridge.encoder import make_encoder
from lafortuna.device.bridge.packets import VERSION
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.killer import make_killer
from lafortuna.game.sudoku.moves import Action, Edit
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.app import App
from lafortuna.game.ui.graphics.themes import Theme, load_themes
from lafortuna.game.ui.job import BlockingRunner
from lafortuna.game.ui.screens.hint import HintScreen
from lafortuna.game.ui.session import Session
from tests.device.shim.stepped import SteppedShim, stepped_shim

from .report import Figure, percentile

_ROOT = Path(__file__).parents[1]
_RAM_END = 0x20FF
_LOOK_EVERY_MS = 0.5
_HINTS = 25


class Scene(NamedTuple):
    name: str
    puzzle: Puzzle
    left_empty: int  # cells, which get all of their notes


class Times(NamedTuple):
    """In milliseconds."""

    encoding: float
    focus: float
    whole: float


class Screen:
    """The display of a stepped board, which times each frame and checks how it came out."""

    def __init__(self, shim: SteppedShim) -> None:
        self._board, self._shim = shim.board, shim
        self._shim.hello()
        self._encoder = make_encoder(VERSION)

    def show(self, frame: Frame) -> Times:
        began = time.thread_time()
        payloads = self._encoder.encode(frame)
        encoding = 1000 * (time.thread_time() - began)
        self._board.mark()
        self._shim.begin_drawing(payloads)
        while _focus_of(self._board.panel(frame.orientation), frame) != _focus_of(frame, frame):
            self._board.wait(_LOOK_EVERY_MS)
        focus = self._elapsed()
        self._shim.finish_drawing()
        if self._board.panel(frame.orientation) != frame:
            raise SystemExit("the board drew a wrong picture")
        return Times(encoding, focus, self._elapsed())

    def _elapsed(self) -> float:
        activity = self._board.since_mark()
        if activity.first_usb_byte_ms is None or activity.last_lcd_write_ms is None:
            return 0
        return activity.last_lcd_write_ms - activity.first_usb_byte_ms


def _focus_of(picture: Frame, frame: Frame) -> list[bytes]:
    """The rows of a picture, within the frame's focus."""
    left, top, width, height = frame.focus or (0, 0, 0, 0)
    starts = (2 * (y * frame.size[0] + left) for y in range(top, top + height))
    return [picture.pixels[start : start + 2 * width] for start in starts]


def built_shim() -> Path:
    subprocess.run(["make", "--silent", "shim"], cwd=_ROOT, check=True, stdout=subprocess.DEVNULL)
    return _ROOT / "build" / "shim.hex"


def measure() -> Iterator[Figure]:
    scenes = [
        Scene("Sudoku, nearly full", make_puzzle(3, 1), 2),
        Scene("Sudoku, all notes", make_puzzle(8, 1), 81),
        Scene("Killer, nearly full", make_killer(5, 1), 2),
        Scene("Killer, half in notes", make_killer(5, 1), 40),
    ]
    with stepped_shim(built_shim()) as shim:
        screen = Screen(shim)
        for scene in scenes:
            yield from _drawing(screen, scene)
        yield from _hints(screen)
        stack = _RAM_END - shim.board.stack_low_water
    sizes = subprocess.check_output(["avr-size", _ROOT / "build" / "shim.elf"], text=True)
    code, data, zeroed = map(int, sizes.splitlines()[1].split()[:3])
    yield Figure("The shim's flash", code + data, "bytes", 12288)
    yield Figure("The shim's RAM, with its deepest stack", data + zeroed + stack, "bytes", 6144)


def _drawing(screen: Screen, scene: Scene) -> Iterator[Figure]:
    themes, _ = load_themes(None)
    # The orientation changes with each of these frames, so every pixel is drawn.
    screens = [
        screen.show(_game(scene, theme, portrait=portrait).canvas.frame())
        for theme in themes
        for portrait in (False, True)
    ]
    app = _game(scene, themes[0], portrait=False)
    screen.show(app.canvas.frame())
    moves = []
    for events in _moves():
        app.step(events, 0)
        if not (frame := app.canvas.frame()).focus:
            raise SystemExit("the game did not say where its cursor is")
        moves.append(screen.show(frame))

    name, whole = scene.name, [times.whole for times in moves if times.whole]
    yield Figure(f"{name}: a full screen, worst", max(t.whole for t in screens), "ms", 100)
    yield Figure(f"{name}: the cursor's cell, worst", max(t.focus for t in moves), "ms", 10)
    yield Figure(f"{name}: a whole move, worst", max(whole), "ms", 25)
    yield Figure(f"{name}: a whole move, median", percentile(whole, 50), "ms")
    screen_ms = percentile([times.encoding for times in screens], 50)
    yield Figure(f"{name}: encoding a screen, median", screen_ms, "ms", 8)
    move_ms = percentile([times.encoding for times in moves], 99)
    yield Figure(f"{name}: encoding a move, 99th percentile", move_ms, "ms", 2)


def _hints(screen: Screen) -> Iterator[Figure]:
    """Take one hint after another in a hard puzzle, and show every sentence of each."""
    themes, _ = load_themes(None)
    for name, puzzle in (("Sudoku", make_puzzle(10, 1)), ("Killer", make_killer(9, 1))):
        app = _game(Scene(name, puzzle, 81), themes[0], portrait=False)
        screen.show(app.canvas.frame())
        times = []
        for _ in range(_HINTS):
            app.step([Key(0, "h")], 0)
            if not isinstance(hint := app.stage.top, HintScreen):
                raise SystemExit("the game gave no hint")
            last = None
            while hint.index != last:
                times.append(screen.show(app.canvas.frame()))
                last = hint.index
                app.step([Wheel(0, 1)], 0)
            app.step([Key(0, "h")], 0)
            times.append(screen.show(app.canvas.frame()))
        whole = [each.whole for each in times]
        yield Figure(f"{name}: a page of a hint, worst", max(whole), "ms", 100)
        yield Figure(f"{name}: a page of a hint, median", percentile(whole, 50), "ms")
        encoding = percentile([each.encoding for each in times], 99)
        yield Figure(f"{name}: encoding a page, 99th percentile", encoding, "ms", 8)


def _game(scene: Scene, theme: Theme, *, portrait: bool) -> App:
    session = Session(
        Store(MemoryEeprom(), 1), [theme], BlockingRunner(), overrides={"portrait": portrait}
    )
    session.start(scene.puzzle)
    solution = scene.puzzle.solution()
    # A step of 7 visits every cell, and spreads the empty ones over the grid.
    cells = [7 * index % 81 for index in range(81)]
    for cell in [cell for cell in cells if not scene.puzzle.givens[cell]][scene.left_empty :]:
        session.play((Edit(Action.PLACE, cell, solution[cell]),))
    app = App(session, 0, playing=True)
    app.step([Key(0, "f")], 0)
    return app


def _moves() -> Iterator[list[Event]]:
    """Along every row and column, with the wheel once round in each cell of a diagonal."""

    def tap(button: Button) -> list[Event]:
        return [Press(0, button), Release(0, button)]

    for along, across in ((Button.RIGHT, Button.DOWN), (Button.DOWN, Button.RIGHT)):
        for line in range(9):
            for place in range(9):
                yield tap(along)
                for _ in range(10 if place == line else 0):
                    yield [Wheel(0, 1)]
            yield tap(across)
