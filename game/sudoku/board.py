"""What is written in the grid at one moment."""

from dataclasses import dataclass
from functools import cached_property

from .grid import ALL_DIGITS, CELLS, UNITS, mask_of
from .puzzle import Puzzle

NO_NOTES = (0,) * 81


@dataclass(frozen=True)
class Board:
    puzzle: Puzzle
    cells: bytes  # givens and entries
    notes: tuple[int, ...] = NO_NOTES  # a mask a cell

    @classmethod
    def start(cls, puzzle: Puzzle) -> "Board":
        return cls(puzzle, puzzle.givens)

    def is_given(self, cell: int) -> bool:
        return self.puzzle.givens[cell] != 0

    @cached_property
    def clashes(self) -> frozenset[int]:
        """The cells whose digit is also in a peer."""
        found: set[int] = set()
        for unit in UNITS:
            digits = [self.cells[cell] for cell in unit]
            found.update(
                cell
                for cell, digit in zip(unit, digits, strict=True)
                if digit and digits.count(digit) > 1
            )
        return frozenset(found)

    @property
    def empties(self) -> int:
        return self.cells.count(0)

    @property
    def solved(self) -> bool:
        return not self.empties and not self.clashes

    def remaining(self, digit: int) -> int:
        return max(0, 9 - self.cells.count(digit))

    def candidates(self) -> tuple[int, ...]:
        """For each empty cell, the mask of digits that no peer holds."""
        masks = [ALL_DIGITS if digit == 0 else 0 for digit in self.cells]
        for cell in CELLS:
            if taken := mask_of(self.cells[cell]):
                for peer in self.puzzle.peers[cell]:
                    masks[peer] &= ~taken
        return tuple(masks)
