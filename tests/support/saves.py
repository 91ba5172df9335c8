"""An EEPROM that records its writes, and random changes to a save."""

import random

from lafortuna.device import MemoryEeprom
from lafortuna.device.interface import ERASED
from lafortuna.game.storage.save import Play, Save, Start
from lafortuna.game.sudoku.board import COLOURS
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.levels import LEVELS
from lafortuna.game.sudoku.moves import Action, Edit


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
    action, digit, colour = chance.choice(list(Action)), chance.randint(1, 9), 0
    if action is Action.COLOUR:
        digit, colour = chance.choice([0, digit]), chance.choice(COLOURS)
    elif action is Action.CROSS_OUT:
        action, digit = (action, 0) if cell in save.game.puzzle.cage_of else (Action.PLACE, digit)
    return Play((Edit(action, cell, digit, colour),), chance.randrange(20))
