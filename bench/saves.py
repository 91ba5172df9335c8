"""The EEPROM's wear under a model of play, and the speed of a well-used archive."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from lafortuna.device import MemoryEeprom
from lafortuna.game.archive.archive import Archive
from lafortuna.game.storage.save import Play, SetDraft
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.hints import solving_move
from lafortuna.game.ui.app import App
from lafortuna.game.ui.job import BlockingRunner
from lafortuna.game.ui.session import Session
from tests.support.player import THEMES
from tests.support.saves import RecordingEeprom, random_move, random_start

from .report import Figure, percentile

_ENDURANCE = 100_000
_MOVES_A_DAY = 3000
_DAYS = 20
_FINISHED, _SHELVED = 10_000, 100


def measure() -> Iterator[Figure]:
    for extra in (0, 150, 1000):
        name = f"EEPROM life at {_MOVES_A_DAY:,} moves a day, {extra:,} spare a game"
        yield Figure(name, _years(extra), "years", 10, at_least=True)
    with TemporaryDirectory() as folder:
        yield from _archive(Path(folder, "games.sqlite"))


def _archive(path: Path) -> Iterator[Figure]:
    chance, archive = random.Random(1), Archive(path)
    store = Store(MemoryEeprom(), 0)
    store.subscribe(archive.follow)
    for _ in range(_SHELVED):
        store.commit(random_start(chance))
        store.commit(random_move(store.save, chance))
    for _ in range(150):
        store.commit(random_move(store.save, chance))
    game = store.save.game
    assert game
    won = game.play(solving_move(game.board))
    archive.history.add(won)
    copy = "INSERT INTO history SELECT * FROM history LIMIT 1", ()
    archive.database.write(*[copy] * (_FINISHED - 1))

    began = time.perf_counter()
    archive = Archive(path)
    App(Session(store, THEMES, BlockingRunner(), archive=archive), 0).canvas.frame()
    name = f"First menu with {_FINISHED:,} finished and {_SHELVED} shelved games"
    yield Figure(name, 1000 * (time.perf_counter() - began), "ms", 250)
    times = []
    for _ in range(20):
        began = time.perf_counter()
        archive.history.add(won)
        times.append(1000 * (time.perf_counter() - began))
    yield Figure("Recording a win in that archive, median", percentile(times, 50), "ms", 40)


def _years(extra: int) -> float:
    """Until the most written byte is worn out, with both drafts kept.

    Each game, a Sudoku or a Killer, has `extra` random moves and is then won a digit at a time.
    """
    chance, eeprom, moves = random.Random(1), RecordingEeprom(), 0
    store = Store(eeprom, 0)
    for killer in (False, True):
        store.commit(SetDraft(SAMPLES[0] if killer else make_puzzle(0, 0), killer))
    while moves < _DAYS * _MOVES_A_DAY:
        store.commit(random_start(chance))
        for _ in range(extra):
            store.commit(random_move(store.save, chance))
        assert store.save.game
        digits = solving_move(store.save.game.board)
        for edit in digits:
            store.commit(Play((edit,), chance.randrange(20)))
        moves += extra + len(digits)
    most = max(Counter(address for address, _ in eeprom.writes).values())
    return _ENDURANCE / most * moves / _MOVES_A_DAY / 365.25
