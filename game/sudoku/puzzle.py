"""A puzzle as it was set, and what makes one fit to play."""

from dataclasses import dataclass
from itertools import combinations

from lafortuna import native

from .grid import PEERS, UNIT_NAMES, UNITS, cell_name

NO_SOLUTION = "no solution"
SEVERAL_SOLUTIONS = "more than one solution"


class PuzzleError(ValueError):
    """Its text is one line that names the cause."""


@dataclass(frozen=True)
class Puzzle:
    givens: bytes

    def __post_init__(self) -> None:
        if len(self.givens) != 81 or max(self.givens) > 9:
            raise PuzzleError("a puzzle has 81 cells, each empty or a digit from 1 to 9")

    @property
    def peers(self) -> tuple[frozenset[int], ...]:
        """By cell, the cells that cannot hold the same digit."""
        return PEERS

    def duplicate(self) -> str | None:
        """Words for the first given that is repeated in a unit, if there is one."""
        for name, unit in zip(UNIT_NAMES, UNITS, strict=True):
            for first, second in combinations((cell for cell in unit if self.givens[cell]), 2):
                if self.givens[first] == self.givens[second]:
                    cells = f"{cell_name(first)} and {cell_name(second)}"
                    return f"duplicate given: {self.givens[first]} twice in {name} ({cells})"
        return None

    def solve(self) -> native.Answer:
        return native.solve(self.givens)

    def solution(self) -> bytes:
        """A solution, of which there may be others."""
        solution = self.solve().solution
        if solution is None:
            raise PuzzleError(self.duplicate() or NO_SOLUTION)
        return solution
