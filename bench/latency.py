"""The time from a key or a click to its frame in a real window, through the game's own loop."""

import gc
import random
import tempfile
import threading
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from lafortuna.device.picture import pygame
from lafortuna.emulator import EepromFile, open_emulator
from lafortuna.emulator.geometry import Geometry
from lafortuna.game.archive.archive import Archive
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.app import App, Loop
from lafortuna.game.ui.graphics.themes import load_themes
from lafortuna.game.ui.job import ThreadRunner
from lafortuna.game.ui.session import Session

from .display import own_display
from .report import Figure, percentile

_SCALE = 3
# Counts of inputs, and the seconds between them. The first leaves the loop just time to fall
# asleep, so undone moves have to be logged before the next frame. The second is a quick player.
_PACES = {"": (2000, 0.005), ", 8 inputs a second": (400, 0.125)}
_AIDS = {"show_wrong_digits": True, "show_impossible_notes": True}
_ARROWS = ["up", "down", "left", "right"]
_KEYS = [*"0123456789uuurrfzx"]

_Raw = pygame.event.Event


def measure() -> Iterator[Figure]:
    with own_display(), tempfile.TemporaryDirectory() as folder:
        puzzles = {"an Expert": make_puzzle(10, 1), "a Killer": SAMPLES[3]}
        for (kind, puzzle), pace in product(puzzles.items(), _PACES):
            path = Path(tempfile.mkdtemp(dir=folder), "eeprom")
            clock, cpu = zip(*_times(puzzle, path, *_PACES[pace]), strict=True)
            name = f"Input to frame in {kind}{pace}"
            yield Figure(f"{name}, median", percentile(clock, 50), "ms")
            yield Figure(f"{name}, 99th percentile", percentile(clock, 99), "ms", 8)
            yield Figure("  the same in the game's own CPU time", percentile(cpu, 99), "ms")


def _times(puzzle: Puzzle, path: Path, count: int, pause: float) -> Iterator[tuple[float, float]]:
    """Milliseconds on the clock and of CPU, with all notes filled and every marking aid on."""
    with EepromFile(path) as eeprom, open_emulator(eeprom, scale=_SCALE) as device:
        themes, archive = load_themes(None)[0], Archive(path.with_suffix(".sqlite"))
        session = Session(
            Store(eeprom, 1), themes, ThreadRunner(), overrides=_AIDS, archive=archive
        )
        app = App(session, device.now())
        app.start(puzzle)
        loop, chance = Loop(app, device), random.Random(1)
        geometry = Geometry(pygame.display.get_window_size(), app.canvas.frame().size)
        inputs = _keystroke("f") + [raw for _ in range(count) for raw in _input(chance, geometry)]
        gc.freeze()  # as the game does
        for raw in inputs:
            sent: list[float] = []
            sender = threading.Timer(pause, _send, (raw, sent))
            sender.start()
            while not sent or pygame.event.peek(raw.type, pump=False):
                loop.show()
                shown, began = device.shown(), time.thread_time()
                loop.take_input()
            loop.show()
            if device.shown() is not shown:
                yield 1000 * (time.perf_counter() - sent[0]), 1000 * (time.thread_time() - began)
            sender.join()
            app.step(device.poll(), device.now())  # The case's buttons light up now.


def _send(raw: _Raw, sent: list[float]) -> None:
    """This runs in another thread, so the time includes waking the loop."""
    sent.append(time.perf_counter())
    pygame.event.post(raw)


def _input(chance: random.Random, geometry: Geometry) -> list[_Raw]:
    roll = chance.random()
    if roll < 0.4:
        return _keystroke(chance.choice(_ARROWS), shift=chance.random() < 0.1)
    if roll < 0.55:
        return [_Raw(pygame.MOUSEWHEEL, y=chance.choice([-1, 1]))]
    if roll < 0.7:
        return _keystroke(chance.choice("123456789"), shift=True)
    if roll < 0.95:
        return _keystroke(chance.choice(_KEYS))
    x, y = (corner + _SCALE * chance.randrange(200) for corner in geometry.lcd_corner)
    return [
        _Raw(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=pygame.BUTTON_LEFT),
        _Raw(pygame.MOUSEMOTION, pos=(x + _SCALE * chance.randrange(1, 40), y)),
        _Raw(pygame.MOUSEBUTTONUP, pos=(x, y), button=pygame.BUTTON_LEFT),
    ]


def _keystroke(name: str, *, shift: bool = False) -> list[_Raw]:
    """Only the release of a button means anything to the game."""
    key = {"key": pygame.key.key_code(name), "scancode": 0, "mod": pygame.KMOD_SHIFT * shift}
    return [_Raw(pygame.KEYDOWN, key), _Raw(pygame.KEYUP, key)][: 1 + (name in _ARROWS)]
