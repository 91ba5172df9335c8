"""A model of play as the EEPROM sees it."""

import random
from dataclasses import replace

from lafortuna.device import MemoryEeprom
from lafortuna.device.interface import ERASED
from lafortuna.game.storage.save import Change, Configure, Play, Save, SetClock, Start
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.levels import make_puzzle
from lafortuna.game.sudoku.moves import Action, Edit


class RecordingEeprom(MemoryEeprom):
    """Lists each byte that changes, as the board skips the ones that do not."""

    def __init__(self, image: bytes = ERASED) -> None:
        super().__init__(image)
        self.writes: list[tuple[int, int]] = []

    def _store(self, address: int, data: bytes) -> None:
        self.writes += [(at, new) for at, new in enumerate(data, address) if self._image[at] != new]


def random_change(save: Save, chance: random.Random) -> Change:
    roll = chance.random()
    if save.game is None or roll < 0.01:
        level = chance.randrange(7)
        return Start(make_puzzle(level, chance.getrandbits(64)), level, chance.getrandbits(64))
    if roll < 0.03:
        return Configure(replace(save.settings, cell_size=chance.randint(8, 25)))
    if roll < 0.08:
        return SetClock(save.game.seconds + 60)
    cell = chance.choice([cell for cell in CELLS if not save.game.board.is_given(cell)])
    return Play(
        (Edit(chance.choice(list(Action)), cell, chance.randint(1, 9)),), chance.randrange(20)
    )
