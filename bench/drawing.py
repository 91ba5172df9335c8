"""The game's own share of the time from an input to its frame: the move, the save, the picture."""

import random
import time
from collections.abc import Iterator

from lafortuna.device import (
    Button,
    Event,
    Key,
    MemoryEeprom,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Release,
    Wheel,
)
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.app import App
from lafortuna.game.ui.graphics.themes import load_themes
from lafortuna.game.ui.job import BlockingRunner
from lafortuna.game.ui.session import Session

from .report import Figure, percentile

_INPUTS = 3000
_MS_BETWEEN_INPUTS = 200
_KEYS = [*"0123456789", *(f"shift+{digit}" for digit in range(1, 10)), *"uuurrfzx"]
_AIDS = {"show_wrong_digits": True, "show_impossible_notes": True}


def measure() -> Iterator[Figure]:
    for name, puzzle in (("an Expert", make_puzzle(10, 1)), ("a Killer", SAMPLES[3])):
        times = list(_times(puzzle))
        yield Figure(f"Input to picture in {name}, median", percentile(times, 50), "ms")
        yield Figure(f"Input to picture in {name}, 99th percentile", percentile(times, 99), "ms", 4)


def _times(puzzle: Puzzle) -> Iterator[float]:
    """Milliseconds of CPU for each event, with all notes filled and every marking aid on."""
    chance = random.Random(1)
    themes, _ = load_themes(None)
    session = Session(Store(MemoryEeprom(), 1), themes, BlockingRunner(), overrides=_AIDS)
    session.start(puzzle)
    app = App(session, 0, playing=True)
    app.step([Key(0, "f")], 0)
    for now in range(0, _INPUTS * _MS_BETWEEN_INPUTS, _MS_BETWEEN_INPUTS):
        for event in _some_input(chance, now):
            shown, began = app.canvas, time.thread_time()
            app.step([event], now)
            if app.canvas is not shown:
                app.canvas.frame()
                yield 1000 * (time.thread_time() - began)


def _some_input(chance: random.Random, now: int) -> list[Event]:
    roll = chance.random()
    if roll < 0.45:
        button = chance.choice(list(Button))
        return [Press(now, button, shift=chance.random() < 0.1), Release(now, button)]
    if roll < 0.6:
        return [Wheel(now, chance.choice([-1, 1]))]
    if roll < 0.95:
        return [Key(now, chance.choice(_KEYS))]
    x, y = chance.randrange(200), chance.randrange(200)
    return [PointerDown(now, x, y), PointerMove(now, x + chance.randrange(40), y), PointerUp(now)]
