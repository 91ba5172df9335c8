"""Read, solve, generate, rate and explain Sudoku and Killer Sudoku. See docs/library.md.

The names below are public. Every module and package in here is private.
"""

from .api import Rating, Step, explain, generate, rate, read, solve
from .sudoku.cages import Cage
from .sudoku.puzzle import Puzzle, PuzzleError

__all__ = [
    "Cage",
    "Puzzle",
    "PuzzleError",
    "Rating",
    "Step",
    "explain",
    "generate",
    "rate",
    "read",
    "solve",
]
