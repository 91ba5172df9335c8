"""Making classic and Killer puzzles that are as hard as their level."""

from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle


def make_for_level(level: int, seed: int, check_cancelled: CancelCheck, *, killer: bool) -> Puzzle:
    """A puzzle of either variant. The techniques load only now, so the first menu opens sooner."""
    from .classic import make_puzzle
    from .killer import make_killer

    return (make_killer if killer else make_puzzle)(level, seed, check_cancelled)
