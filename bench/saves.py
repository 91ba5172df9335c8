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
    for moves in (25, 200, 1000):
        name = f"EEPROM life at {_MOVES_A_DAY:,} moves a day, in games of {moves:,}"
        yield Figure(name, _years(moves), "years", 10, at_least=True)


def _years(moves_a_game: int) -> float:
    """Until the most written byte is worn out. Every game is won, and both drafts are kept."""
    chance, eeprom = random.Random(1), RecordingEeprom()
    store = Store(eeprom, 0)
    for killer in (False, True):
        store.commit(SetDraft(SAMPLES[0] if killer else make_puzzle(0, 0), killer))
    for number in range(_DAYS * _MOVES_A_DAY):
        if number % moves_a_game == 0:
            if store.save.game:
                store.commit(Play(solving_move(store.save.game.board)))
            store.commit(random_start(chance))
        store.commit(random_move(store.save, chance))
    most = max(Counter(address for address, _ in eeprom.writes).values())
    return _ENDURANCE / most * _DAYS / 365.25
