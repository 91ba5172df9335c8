"""Drawing on the simulated board, in its own time at 8 MHz, and the size of the firmware.

A time runs from the first byte that reaches the board. The board is stepped, so the speed of this
PC plays no part, except in the figures for encoding.
"""

import subprocess
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from lafortuna.device import Button, Event, Frame, Key, MemoryEeprom, Press, Release, Wheel
from lafortuna.device.bridge.encoder import Encoder
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.killer import make_killer
from lafortuna.game.sudoku.moves import Action, Edit
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.app import App
from lafortuna.game.ui.graphics.themes import Theme, load_themes
from lafortuna.game.ui.job import BlockingRunner
from lafortuna.game.ui.play.hint import HintScreen
from lafortuna.game.ui.session import Session
from tests.device.shim.stepped import SteppedShim, stepped_shim

from .report import Figure, percentile

_ROOT = Path(__file__).parents[1]
_RAM_END = 0x20FF
_LOOK_EVERY_MS = 0.5
_HINTS = 25
_INPUT_EVERY_MS = 300
# Each has a seed, a level, and how many cells are left empty. Full grids are the slowest to draw.
_GAMES = list(enumerate([(3, 2), (5, 2), (2, 10), (1, 2), (6, 20), (0, 8), (5, 40), (8, 81)], 1))


class Scene(NamedTuple):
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
        self._encoder = Encoder()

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
    with stepped_shim(built_shim()) as shim:
        screen = Screen(shim)
        for name, make in (("Sudoku", make_puzzle), ("Killer", make_killer)):
            scenes = [Scene(make(level, seed), empty) for seed, (level, empty) in _GAMES]
            yield from _screens(screen, name, scenes)
            yield from _moves(screen, name, scenes)
        yield from _hints(screen)
        stack = _RAM_END - shim.board.stack_low_water
    sizes = subprocess.check_output(["avr-size", _ROOT / "build" / "shim.elf"], text=True)
    code, data, zeroed = map(int, sizes.splitlines()[1].split()[:3])
    yield Figure("The shim's flash", code + data, "bytes", 12288, binding=True)
    yield Figure(
        "The shim's RAM, with its deepest stack", data + zeroed + stack, "bytes", 6144, binding=True
    )


def _screens(screen: Screen, name: str, scenes: list[Scene]) -> Iterator[Figure]:
    themes, _ = load_themes(None)
    # The orientation changes with each of these frames, so every pixel is drawn.
    times = [
        screen.show(_game(scene, theme, portrait=portrait).canvas.frame())
        for scene in scenes
        for theme in themes
        for portrait in (False, True)
    ]
    yield Figure(
        f"{name}: a full screen, worst", max(each.whole for each in times), "ms", 100, binding=True
    )
    encoding = percentile([each.encoding for each in times], 50)
    yield Figure(f"{name}: encoding a screen, median", encoding, "ms", 8)


def _moves(screen: Screen, name: str, scenes: list[Scene]) -> Iterator[Figure]:
    """What changes by itself between moves, such as the clock, is timed apart from them."""
    themes, _ = load_themes(None)
    moves, between = [], []
    for index, scene in enumerate(scenes):
        app = _game(scene, themes[index % len(themes)], portrait=index % 3 == 2)
        screen.show(app.canvas.frame())
        for now, events in _inputs():
            while app.due <= now:
                shown = app.canvas
                app.step([], app.due)
                if app.canvas is not shown:
                    between.append(screen.show(app.canvas.frame()).whole)
            app.step(events, now)
            if not (frame := app.canvas.frame()).focus:
                raise SystemExit("the game did not say where its cursor is")
            moves.append(screen.show(frame))

    whole = [times.whole for times in moves if times.whole]
    yield Figure(
        f"{name}: the cursor's cell, worst", max(t.focus for t in moves), "ms", 10, binding=True
    )
    yield Figure(f"{name}: a whole move, worst", max(whole), "ms", 25, binding=True)
    yield Figure(f"{name}: a whole move, median", percentile(whole, 50), "ms")
    yield Figure(f"{name}: a change between moves, worst", max(between), "ms", 25, binding=True)
    encoding = percentile([times.encoding for times in moves], 99)
    yield Figure(f"{name}: encoding a move, 99th percentile", encoding, "ms", 2)


def _hints(screen: Screen) -> Iterator[Figure]:
    """Take one hint after another in a hard puzzle, and show every sentence of each."""
    themes, _ = load_themes(None)
    for name, puzzle in (("Sudoku", make_puzzle(10, 1)), ("Killer", make_killer(9, 1))):
        app = _game(Scene(puzzle, 81), themes[0], portrait=False)
        screen.show(app.canvas.frame())
        times, turns = [], []
        for _ in range(_HINTS):
            app.step([Key(0, "h")], 0)
            if not isinstance(hint := app.stage.top, HintScreen):
                raise SystemExit("the game gave no hint")
            last = None
            while hint.index != last:
                times.append(screen.show(app.canvas.frame()))
                turns += times[-1:] * (last is not None)
                last = hint.index
                app.step([Wheel(0, 1)], 0)
            app.step([Key(0, "h")], 0)
            times.append(screen.show(app.canvas.frame()))
        whole = [each.whole for each in times]
        yield Figure(f"{name}: a page of a hint, worst", max(whole), "ms", 100, binding=True)
        yield Figure("  leaving out its opening and closing", max(t.whole for t in turns), "ms")
        yield Figure(f"{name}: a page of a hint, median", percentile(whole, 50), "ms")
        encoding = percentile([each.encoding for each in times], 99)
        yield Figure(f"{name}: encoding a page, 99th percentile", encoding, "ms", 8)


def _game(scene: Scene, theme: Theme, *, portrait: bool) -> App:
    session = Session(
        Store(MemoryEeprom(), 1), [theme], BlockingRunner(), overrides={"portrait": portrait}
    )
    app = App(session, 0)
    app.start(scene.puzzle)
    solution = scene.puzzle.solution()
    # A step of 7 visits every cell, and spreads the empty ones over the grid.
    cells = [7 * index % 81 for index in range(81)]
    for cell in [cell for cell in cells if not scene.puzzle.givens[cell]][scene.left_empty :]:
        session.play((Edit(Action.PLACE, cell, solution[cell]),))
    app.step([Key(0, "f")], 0)
    return app


def _inputs() -> Iterator[tuple[int, list[Event]]]:
    """Along every row and column, with the wheel once round in each cell of a diagonal."""
    times = count(_INPUT_EVERY_MS, _INPUT_EVERY_MS)

    def tap(button: Button) -> tuple[int, list[Event]]:
        now = next(times)
        return now, [Press(now, button), Release(now, button)]

    for along, across in ((Button.RIGHT, Button.DOWN), (Button.DOWN, Button.RIGHT)):
        for line in range(9):
            for place in range(9):
                yield tap(along)
                for now in islice(times, 10 if place == line else 0):
                    yield now, [Wheel(now, 1)]
            yield tap(across)
