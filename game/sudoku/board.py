"""What is written in the grid at one moment."""

from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from .cages import Cage, combinations_for
from .grid import ALL_DIGITS, CELLS, UNITS, digits_in, mask_of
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
        for unit in (*UNITS, *(cage.cells for cage in self.puzzle.cages)):
            digits = [self.cells[cell] for cell in unit]
            found.update(
                cell
                for cell, digit in zip(unit, digits, strict=True)
                if digit and digits.count(digit) > 1
            )
        return frozenset(found)

    @cached_property
    def impossible_sums(self) -> frozenset[Cage]:
        """The cages whose digits, though they differ, cannot be part of the total."""
        cages = self.puzzle.cages
        return frozenset(c for c in cages if not self.combinations(c) and not self.repeat_in(c))

    def repeat_in(self, cage: Cage) -> int:
        """A digit that is in the cage twice, or 0."""
        digits = [self.cells[cell] for cell in cage.cells]
        return next((digit for digit in digits if digit and digits.count(digit) > 1), 0)

    def combinations(self, cage: Cage) -> list[int]:
        """The masks of the ways to make the total that include the digits already there."""
        placed = reduce(or_, (mask_of(self.cells[cell]) for cell in cage.cells))
        ways = combinations_for(len(cage.cells), cage.total)
        return [mask for mask in ways if mask & placed == placed]

    def open_combinations(self, cage: Cage) -> list[int]:
        """Those whose digits can also be placed, given the digits around the cage."""
        candidates, fillings = self.candidates(), {0}
        for cell in cage.cells:
            digits = [mask_of(d) for d in digits_in(candidates[cell] | mask_of(self.cells[cell]))]
            fillings = {used | digit for used in fillings for digit in digits if not used & digit}
        return [mask for mask in self.combinations(cage) if mask in fillings]

    @property
    def empties(self) -> int:
        return self.cells.count(0)

    @property
    def solved(self) -> bool:
        return not self.empties and not self.clashes and not self.impossible_sums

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

    def candidates_within_sums(self) -> tuple[int, ...]:
        """The candidates that are also in some combination of their cage."""
        masks = list(self.candidates())
        for cage in self.puzzle.cages:
            usable = reduce(or_, self.combinations(cage), 0)
            for cell in cage.cells:
                masks[cell] &= usable
        return tuple(masks)
