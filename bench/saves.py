"""The EEPROM's wear under a model of play."""

import random
from collections import Counter
from collections.abc import Iterator

from lafortuna.game.storage.save import Play, SetDraft
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.hints import solving_move
from tests.support.saves import RecordingEeprom, random_move, random_start

from .report import Figure

_ENDURANCE = 100_000
_MOVES_A_DAY = 3000
_DAYS = 20


def measure() -> Iterator[Figure]:
    for extra in (0, 150, 1000):
        name = f"EEPROM life at {_MOVES_A_DAY:,} moves a day, {extra:,} spare a game"
        yield Figure(name, _years(extra), "years", 10, at_least=True, binding=True)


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
