"""What is written in the grid at one moment."""

import struct
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from .cages import Cage, combinations_for
from .grid import ALL_DIGITS, CELLS, digits_in, mask_of
from .puzzle import Puzzle

NO_NOTES = (0,) * 81
COLOURS = range(1, 5)
COLOURED_NOTES_LIMIT = 48  # The largest save has no room for more.


class Colouring(NamedTuple):
    cell: int
    digit: int  # This is 0 when the whole cell is coloured, and otherwise one of its notes.
    colour: int


@dataclass(frozen=True)
class Board:
    """`notes`, `hidden` and `eliminated` hold a mask for each cell, and never share a digit."""

    puzzle: Puzzle
    cells: bytes  # These are the givens and the entries.
    notes: tuple[int, ...] = NO_NOTES
    # These notes are ruled out by an entry, and come back if that entry goes.
    hidden: tuple[int, ...] = NO_NOTES
    # The player or a hint removed these candidates, so filling the notes leaves them out.
    eliminated: tuple[int, ...] = NO_NOTES
    colourings: frozenset[Colouring] = frozenset()
    # Each is the first cell of a cage, and the mask of one of its combinations.
    crossed_out: frozenset[tuple[int, int]] = frozenset()

    @classmethod
    def start(cls, puzzle: Puzzle) -> "Board":
        return cls(puzzle, puzzle.givens)

    def is_given(self, cell: int) -> bool:
        return self.puzzle.givens[cell] != 0

    @cached_property
    def colour_of(self) -> dict[tuple[int, int], int]:
        """The colours by cell and digit, where the digit 0 stands for the whole cell."""
        return {(cell, digit): colour for cell, digit, colour in self.colourings}

    def lone_note(self, cell: int) -> int:
        """The only note of an empty cell, or 0."""
        notes = self.notes[cell]
        return notes.bit_length() if notes.bit_count() == 1 and not self.cells[cell] else 0

    @property
    def clashes(self) -> frozenset[int]:
        """The cells whose digit is also in a peer."""
        return _clashes(self.puzzle, self.cells)

    @property
    def impossible_sums(self) -> frozenset[Cage]:
        """The cages whose digits, though they differ, cannot be part of the total."""
        return _impossible_sums(self.puzzle, self.cells)

    def repeat_in(self, cage: Cage) -> int:
        """A digit that is in the cage twice, or 0."""
        digits = [self.cells[cell] for cell in cage.cells]
        return next((digit for digit in digits if digit and digits.count(digit) > 1), 0)

    def combinations(self, cage: Cage) -> list[int]:
        """The masks of the ways to make the total that include the digits already there."""
        return list(_combinations(cage, self.placed_in(cage)))

    def placed_in(self, cage: Cage) -> int:
        """The mask of the digits in a cage."""
        return _placed(cage, self.cells)

    def open_combinations(self, cage: Cage) -> list[int]:
        """Those whose digits can also be placed, given the digits around the cage."""
        candidates = self.candidates()
        fillings = _fillings(tuple(candidates[c] | mask_of(self.cells[c]) for c in cage.cells))
        return [mask for mask in self.combinations(cage) if mask in fillings]

    @property
    def empties(self) -> int:
        return self.cells.count(0)

    @property
    def solved(self) -> bool:
        return not self.empties and not self.clashes and not self.impossible_sums

    def remaining(self, digit: int) -> int:
        return max(0, 9 - self.cells.count(digit))

    def entries_seen(self) -> tuple[int, ...]:
        """For each cell, the mask of the digits that the player has entered in its peers."""
        pairs = zip(self.cells, self.puzzle.givens, strict=True)
        return _seen(self.puzzle, bytes(0 if given else digit for digit, given in pairs))

    def candidates(self) -> tuple[int, ...]:
        """For each empty cell, the mask of digits that no peer holds."""
        return _candidates(self.puzzle, self.cells)

    def candidates_within_sums(self) -> tuple[int, ...]:
        """The candidates that are also in some combination of their cage."""
        return _candidates_within_sums(self.puzzle, self.cells)

    def pairs(self) -> frozenset[int]:
        """The cells that have two candidates left, after the player's eliminations."""
        masks = zip(self.candidates_within_sums(), self.eliminated, strict=True)
        return frozenset(c for c, (mask, out) in enumerate(masks) if (mask & ~out).bit_count() == 2)


# Every frame asks for these, and they change only when a digit does.


@lru_cache(maxsize=8)
def _peer_fields(puzzle: Puzzle) -> list[int]:
    """For each cell, a number with a field of 16 bits a cell, which holds 1 for its peers."""
    return [sum(1 << 16 * peer for peer in peers) for peers in puzzle.peers]


@lru_cache(maxsize=8)
def _seen(puzzle: Puzzle, cells: bytes) -> tuple[int, ...]:
    """For each cell, the mask of the digits that its peers hold."""
    seen = 0
    for digit, peers in zip(cells, _peer_fields(puzzle), strict=True):
        if digit:
            seen |= peers << digit - 1
    return struct.unpack("<81H", seen.to_bytes(2 * 81, "little"))


@lru_cache(maxsize=8)
def _clashes(puzzle: Puzzle, cells: bytes) -> frozenset[int]:
    seen = _seen(puzzle, cells)
    return frozenset(cell for cell in CELLS if seen[cell] << 1 >> cells[cell] & 1)


@lru_cache(maxsize=8)
def _candidates(puzzle: Puzzle, cells: bytes) -> tuple[int, ...]:
    pairs = zip(cells, _seen(puzzle, cells), strict=True)
    return tuple(0 if digit else ALL_DIGITS & ~seen for digit, seen in pairs)


@lru_cache(maxsize=8)
def _candidates_within_sums(puzzle: Puzzle, cells: bytes) -> tuple[int, ...]:
    masks = list(_candidates(puzzle, cells))
    for cage, usable in zip(puzzle.cages, _usable_digits(puzzle, cells), strict=True):
        for cell in cage.cells:
            masks[cell] &= usable
    return tuple(masks)


@lru_cache(maxsize=8)
def _impossible_sums(puzzle: Puzzle, cells: bytes) -> frozenset[Cage]:
    board = Board(puzzle, cells)
    pairs = zip(puzzle.cages, _usable_digits(puzzle, cells), strict=True)
    return frozenset(cage for cage, usable in pairs if not usable and not board.repeat_in(cage))


@lru_cache(maxsize=8)
def _usable_digits(puzzle: Puzzle, cells: bytes) -> list[int]:
    """For each cage, the mask of the digits that are in any of its combinations."""
    return [reduce(or_, _combinations(cage, _placed(cage, cells)), 0) for cage in puzzle.cages]


def _placed(cage: Cage, cells: bytes) -> int:
    placed = 0
    for cell in cage.cells:
        placed |= 1 << cells[cell]
    return placed >> 1


@lru_cache(maxsize=512)
def _combinations(cage: Cage, placed: int) -> tuple[int, ...]:
    ways = combinations_for(len(cage.cells), cage.total)
    return tuple(mask for mask in ways if mask & placed == placed)


@lru_cache(maxsize=128)
def _fillings(masks: tuple[int, ...]) -> set[int]:
    """The sets of different digits that can be made by taking one from each mask."""
    fillings = {0}
    for mask in masks:
        digits = [mask_of(digit) for digit in digits_in(mask)]
        fillings = {used | digit for used in fillings for digit in digits if not used & digit}
    return fillings
