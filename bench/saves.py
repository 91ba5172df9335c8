"""Wear: a model of play, as the EEPROM sees it."""

import random
from collections import Counter
from collections.abc import Iterator

from lafortuna.device import MemoryEeprom
from lafortuna.device.interface import ERASED
from lafortuna.game.storage.save import Play, Save, SetDraft, Start
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.hints import solving_move
from lafortuna.game.sudoku.levels import LEVELS, make_puzzle
from lafortuna.game.sudoku.moves import Action, Edit
from lafortuna.game.sudoku.samples import SAMPLES

from .report import Figure

_ENDURANCE = 100_000
_MOVES_A_DAY = 3000
_DAYS = 20


class RecordingEeprom(MemoryEeprom):
    """Lists each byte that changes, as the board skips the ones that do not."""

    def __init__(self, image: bytes = ERASED) -> None:
        super().__init__(image)
        self.writes: list[tuple[int, int]] = []

    def _store(self, address: int, data: bytes) -> None:
        self.writes += [(at, new) for at, new in enumerate(data, address) if self._image[at] != new]


def random_start(chance: random.Random) -> Start:
    seed = chance.getrandbits(64)
    puzzle = chance.choice(SAMPLES) if seed % 2 else make_puzzle(chance.randrange(6), seed)
    return Start(puzzle, chance.choice(LEVELS), seed)


def random_move(save: Save, chance: random.Random) -> Play:
    assert save.game
    cell = chance.choice([cell for cell in CELLS if not save.game.puzzle.givens[cell]])
    edit = Edit(chance.choice(list(Action)), cell, chance.randint(1, 9))
    return Play((edit,), chance.randrange(20))


def measure() -> Iterator[Figure]:
    for extra in (0, 150, 1000):
        name = f"EEPROM life at {_MOVES_A_DAY:,} moves a day, {extra:,} spare a game"
        yield Figure(name, _years(extra), "years", 10, at_least=True)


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
