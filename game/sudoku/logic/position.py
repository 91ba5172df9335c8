"""What is known partway through a solution."""

from dataclasses import dataclass
from functools import cached_property

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.grid import CELLS, digits_in, mask_of
from lafortuna.game.sudoku.puzzle import Puzzle

from .deduction import Deduction


@dataclass(frozen=True)
class Position:
    puzzle: Puzzle
    cells: bytes
    candidates: tuple[int, ...]  # a mask a cell, empty for a filled one
    unique: bool  # whether the puzzle is known to have just one solution

    @classmethod
    def of(cls, board: Board, *, unique: bool) -> "Position":
        return cls(board.puzzle, board.cells, board.candidates(), unique)

    @cached_property
    def places(self) -> tuple[int, ...]:
        """By digit, the cells where it is a candidate, with bit n for cell n."""
        places = [0] * 10
        for cell in CELLS:
            for digit in digits_in(self.candidates[cell]):
                places[digit] |= 1 << cell
        return tuple(places)

    @cached_property
    def masks(self) -> tuple[int, ...]:
        """The candidates, with a filled cell as the mask of its digit."""
        return tuple(m or mask_of(d) for m, d in zip(self.candidates, self.cells, strict=True))

    def after(self, step: Deduction) -> "Position":
        cells, candidates = bytearray(self.cells), list(self.candidates)
        for cell, digit in step.eliminations:
            candidates[cell] &= ~mask_of(digit)
        for cell, digit in step.placements:
            cells[cell], candidates[cell] = digit, 0
            for peer in self.puzzle.peers[cell]:
                candidates[peer] &= ~mask_of(digit)
        return Position(self.puzzle, bytes(cells), tuple(candidates), self.unique)
