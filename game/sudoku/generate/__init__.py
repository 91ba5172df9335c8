"""Making classic and Killer puzzles that are as hard as their level."""

from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle

from .classic import make_puzzle
from .killer import make_killer


def make_for_level(level: int, seed: int, check_cancelled: CancelCheck, *, killer: bool) -> Puzzle:
    return (make_killer if killer else make_puzzle)(level, seed, check_cancelled)
