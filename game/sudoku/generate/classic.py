"""Making a classic puzzle for a level."""

from random import Random

from lafortuna import native
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.levels import EMPTY_CELLS
from lafortuna.game.sudoku.logic.registry import Family
from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle
from lafortuna.native.internal import generate_for_chains

from .grading import filled, needs, propagated

HARDEST = (*[Family.SINGLE] * 7, Family.LOCKED, Family.SUBSET, Family.FISH_OR_WING, Family.CHAIN)

_SPARSE = 55  # empty cells: quick to make, and often needing more than singles


def make_puzzle(level: int, seed: int, check_cancelled: CancelCheck = lambda: None) -> Puzzle:
    """One solution, the level's count of empty cells, and a hardest step of the level's family."""
    empties, family = EMPTY_CELLS[level], HARDEST[level]
    # Of Random's methods, only random() is promised to give the same numbers in every Python.
    chance = Random(seed)
    while True:
        check_cancelled()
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
    stuck = filled(propagated(grid, Family.SINGLE))
    if not 0 < stuck.count(0) <= empties:
        return None
    easy = sorted(
        (cell for cell in CELLS if stuck[cell] != grid[cell]), key=lambda _: chance.random()
    )
    givens = bytearray(grid)
    for cell in easy[: grid.count(0) - empties]:
        givens[cell] = stuck[cell]
    return bytes(givens)
