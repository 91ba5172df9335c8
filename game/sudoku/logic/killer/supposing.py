"""Follows a supposed digit through a Killer, and records why each candidate goes."""

from typing import NamedTuple

from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.logic.claims import Candidate
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.native.internal import Rule

from .regions import RegionSum, layout_of, region_sums


class Placed(NamedTuple):
    """A cell's digit cannot be in its peers."""

    cell: int


class Needed(NamedTuple):
    """A unit must hold a digit."""

    unit: int
    digit: int


Reason = Placed | Needed | Cage | RegionSum


class Removal(NamedTuple):
    reason: Reason | None  # None for the supposition itself
    gone: dict[int, int]  # by cell, the mask of the candidates that go


class Reach(NamedTuple):
    """The most empty cells that a sum from the rule of 45 may have."""

    alike: int  # if all are innies, or all are outies
    mixed: int


class Supposing:
    """By singles and cage totals, and by the rule of 45 as far as `reach` allows."""

    def __init__(self, position: Position, tried: Candidate, reach: Reach) -> None:
        self.tried, self._cages = tried, position.puzzle.cages
        self._trail = layout_of(self._cages).follow(position.masks, *reach, tried)
        self.masks = self._trail.masks
        self.forced = self._trail.placed - 1  # how many other cells it fills
        # The rule that is broken in the end, or None if nothing more follows.
        self.broken = self._trail.broken and self._reason(*self._trail.broken)

    def digits(self) -> list[tuple[int, int]]:
        """Each cell that it fills, with the digit."""
        return [(cell, self.masks[cell].bit_length()) for cell in self._trail.placed_cells()]

    def removals(self) -> list[Removal]:
        return [Removal(self._reason(rule, n), gone) for rule, n, gone in self._trail.removals()]

    def _reason(self, rule: Rule, which: int) -> Reason | None:
        match rule:
            case Rule.SUPPOSED:
                return None
            case Rule.PLACED:
                return Placed(which)
            case Rule.NEEDED:
                return Needed(which // 9, which % 9 + 1)
            case Rule.CAGE:
                return self._cages[which]
            case Rule.REGION_SUM:
                return region_sums(self._cages)[which]
