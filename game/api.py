"""The library's functions. Each imports its own modules, so a program loads only what it uses."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from lafortuna.native import Verdict

from .sudoku.cages import Cage as Cage
from .sudoku.puzzle import SEVERAL_SOLUTIONS
from .sudoku.puzzle import Puzzle as Puzzle
from .sudoku.puzzle import PuzzleError as PuzzleError


class Rating(NamedTuple):
    value: float  # on Sudoku Explainer's scale
    technique: str


class Step(NamedTuple):
    technique: str
    rating: float
    why: str
    placements: tuple[tuple[int, int], ...]  # (cell, digit)
    eliminations: tuple[tuple[int, int], ...]


def read(
    source: str | os.PathLike[str], *, on_error: Callable[[PuzzleError], None] | None = None
) -> Iterator[Puzzle]:
    """The puzzles in a text, or in the file at a path. A `str` is never taken for a file's name.

    A broken puzzle raises PuzzleError, unless `on_error` takes it and lets the reading go on.
    """
    from .formats.reader import read_file, read_text
    from .formats.source import SourceError

    try:
        for entry in (
            read_text(source, "<text>") if isinstance(source, str) else read_file(Path(source))
        ):
            if entry.puzzle:
                yield entry.puzzle
            elif on_error:
                on_error(PuzzleError(f"{entry.where}: {entry.problem}"))
            else:
                raise PuzzleError(f"{entry.where}: {entry.problem}")
    except SourceError as error:
        raise PuzzleError(str(error)) from error


def solve(puzzle: Puzzle, *, unique: bool = True) -> bytes:
    """The 81 digits. Raises PuzzleError for no solution and, if `unique`, for several."""
    solution = puzzle.solution()
    if unique and puzzle.solve().verdict is Verdict.MULTIPLE:
        raise PuzzleError(SEVERAL_SOLUTIONS)
    return solution


def generate(level: int = 5, *, seed: int | None = None, killer: bool = False) -> Puzzle:
    """A puzzle with one solution, from level 0 to 10."""
    import secrets

    from .sudoku.generate.classic import make_puzzle
    from .sudoku.generate.killer import make_killer
    from .sudoku.generate.seeds import SEEDS
    from .sudoku.levels import LEVELS

    seed = secrets.randbelow(SEEDS) if seed is None else seed
    if level not in LEVELS or not 0 <= seed < SEEDS:
        raise ValueError("the level goes from 0 to 10, and the seed from 0 to 2**64 - 1")
    return (make_killer if killer else make_puzzle)(level, seed)


def explain(puzzle: Puzzle) -> Iterator[Step]:
    """The easiest step each time, until the grid is full. The puzzle must have one solution."""
    from .sudoku.logic.engine import steps

    solve(puzzle)
    return (Step(s.technique, s.rating, s.why, s.placements, s.eliminations) for s in steps(puzzle))


def rate(puzzle: Puzzle) -> Rating:
    """Its hardest step."""
    ratings = (Rating(step.rating, step.technique) for step in explain(puzzle))
    return max(ratings, key=lambda rating: rating.value, default=Rating(0.0, "Solved"))
