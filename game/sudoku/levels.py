"""The ladder of levels, and making a puzzle for one."""

from lafortuna import native

from .puzzle import Puzzle

EMPTY_CELLS = (20, 24, 27, 30, 35, 40, 44, 47, 50, 55, 60)
LEVELS = range(len(EMPTY_CELLS))
NAMES = {0: "Baby", 3: "Easy", 5: "Medium", 8: "Hard", 10: "Expert"}

SEEDS = 2**64


def level_name(level: int | None) -> str:
    return "Custom" if level is None else NAMES.get(level, f"Level {level}")


def next_seed(seed: int) -> int:
    """An odd stride visits every seed before it repeats, and keeps the runs of near seeds apart."""
    return (seed + 0xD1342543DE82EF95) % SEEDS


def make_puzzle(level: int, seed: int) -> Puzzle:
    return Puzzle(native.generate(seed, EMPTY_CELLS[level]))
