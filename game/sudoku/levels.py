"""The ladder of levels, and making a puzzle for one."""

from random import Random
from typing import NamedTuple

from lafortuna import native
from lafortuna.native._generator import generate_for_chains

from .grid import CELLS
from .logic.grading import filled, needs, sifted
from .logic.registry import Family
from .puzzle import Puzzle, Tick

EMPTY_CELLS = (20, 24, 27, 30, 35, 40, 44, 47, 50, 55, 60)
HARDEST = (*[Family.SINGLE] * 7, Family.LOCKED, Family.SUBSET, Family.FISH_OR_WING, Family.CHAIN)
LEVELS = range(len(EMPTY_CELLS))
NAMES = {0: "Baby", 3: "Easy", 5: "Medium", 8: "Hard", 10: "Expert"}

SEEDS = 2**64

_SPARSE = 55  # empty cells: quick to make, and often needing more than singles


class Category(NamedTuple):
    level: int | None  # None for the player's own puzzle
    killer: bool = False

    @property
    def name(self) -> str:
        if not self.killer:
            return level_name(self.level)
        return "Killer" if self.level is None else f"Killer {NAMES.get(self.level, self.level)}"


def level_name(level: int | None) -> str:
    return "Custom" if level is None else NAMES.get(level, f"Level {level}")


def next_seed(seed: int) -> int:
    """An odd stride visits every seed before it repeats, and keeps the runs of near seeds apart."""
    return (seed + 0xD1342543DE82EF95) % SEEDS


def make_puzzle(level: int, seed: int, tick: Tick = lambda: None) -> Puzzle:
    """One solution, the level's count of empty cells, and a hardest step of the level's family."""
    empties, family = EMPTY_CELLS[level], HARDEST[level]
    # Of Random's methods, only random() is promised to give the same numbers in every Python.
    chance = Random(seed)
    while True:
        tick()
        if family is Family.CHAIN:
            grid: bytes | None = generate_for_chains(seed)
        elif family is Family.SINGLE or empties >= _SPARSE:
            grid = native.generate(seed, empties)
        else:
            grid = _filled_back(native.generate(seed, _SPARSE), empties, chance)
        if grid and needs(puzzle := Puzzle(grid), family):
            return puzzle
        seed = int(chance.random() * 2**53)


def _filled_back(grid: bytes, empties: int, chance: Random) -> bytes | None:
    """Give away cells that singles would have filled, which leaves the hard part as it was."""
    stuck = filled(sifted(grid, Family.SINGLE))
    if not 0 < stuck.count(0) <= empties:
        return None
    easy = sorted(
        (cell for cell in CELLS if stuck[cell] != grid[cell]), key=lambda _: chance.random()
    )
    givens = bytearray(grid)
    for cell in easy[: grid.count(0) - empties]:
        givens[cell] = stuck[cell]
    return bytes(givens)
