"""Write the Library's Classics afresh: `.venv/bin/python tools/make_classics.py`.

Players know these puzzles by their numbers, so a released collection is never made again.
"""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from lafortuna import native
from lafortuna.game.sudoku import classics
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.grid import grid_text
from lafortuna.game.sudoku.logic.engine import steps
from lafortuna.game.sudoku.puzzle import Puzzle

_COUNTS = {3: 10, 4: 10, 5: 20, 6: 25, 7: 30, 8: 45, 9: 70, 10: 60}  # by level
_BEYOND_EXPERT = {(7.4, 7.9): 15, (8.0, 8.9): 15}  # by lowest and highest rating
_FIRST_SEED = 1_000_000  # far from the seeds that people type


def _difficulty(puzzle: Puzzle) -> tuple[float, float]:
    """The hardest step, and then all the steps together."""
    ratings = [step.rating for step in steps(puzzle)]
    return max(ratings), sum(ratings)


def _minimal_puzzles(lowest: float, highest: float) -> Iterator[Puzzle]:
    for seed in count(_FIRST_SEED):
        puzzle = Puzzle(native.generate_minimal(seed))
        if lowest <= _difficulty(puzzle)[0] <= highest:
            yield puzzle


def main() -> None:
    seeds = count(_FIRST_SEED)
    puzzles = [make_puzzle(level, next(seeds)) for level, n in _COUNTS.items() for _ in range(n)]
    for ratings, wanted in _BEYOND_EXPERT.items():
        puzzles += islice(_minimal_puzzles(*ratings), wanted)
    lines = "".join(f"{grid_text(puzzle.givens)}\n" for puzzle in sorted(puzzles, key=_difficulty))
    Path(classics.__file__).write_text(
        f'"""{classics.__doc__}"""\n\nCLASSICS = """\\\n{lines}"""\n'
    )


if __name__ == "__main__":
    main()
