"""Follows a supposed digit through a Killer, and records why each candidate goes."""

from typing import NamedTuple

from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.grid import ALL_DIGITS, UNITS, mask_of
from lafortuna.game.sudoku.logic.claims import Candidate
from lafortuna.game.sudoku.logic.position import Position

from .regions import RegionSum
from .rules import innies_and_outies
from .totals import fit_total

_INNIES = range(1, 6)  # how many innies or outies the rule of 45 may have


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


class Supposing:
    def __init__(self, position: Position) -> None:
        self._puzzle, self.masks = position.puzzle, list(position.masks)
        self.forced: list[Candidate] = []  # starting with the supposed one
        self.removals: list[Removal] = []
        self._changed: set[int] = set()  # cells whose cages have yet to be looked at again
        self._cleared = 0  # how many of the forced digits have left their peers

    def follow(self, tried: Candidate, with_45: bool) -> Reason | None:
        """The rule that is broken in the end, or None if nothing more follows."""
        self._narrow(None, {tried.cell: mask_of(tried.digit)})
        rules = [self._clear_peers, self._fit_cages, self._hidden_singles]
        rules += [self._rule_of_45] * with_45
        while True:
            before = len(self.removals)
            for rule in rules:
                if broken := rule():
                    return broken
                if len(self.removals) > before:
                    break
            else:
                return None

    def _narrow(self, reason: Reason | None, left: dict[int, int]) -> None:
        gone = {}
        for cell, mask in left.items():
            if mask != self.masks[cell]:
                gone[cell], self.masks[cell] = self.masks[cell] ^ mask, mask
                self._changed.add(cell)
                if mask.bit_count() == 1:
                    self.forced.append(Candidate(cell, mask.bit_length()))
        if gone:
            self.removals.append(Removal(reason, gone))

    def _clear_peers(self) -> Reason | None:
        masks = self.masks
        while self._cleared < len(self.forced):
            cell = self.forced[self._cleared].cell
            self._cleared += 1
            bit = masks[cell]
            peers = sorted([peer for peer in self._puzzle.peers[cell] if masks[peer] & bit])
            left = {peer: masks[peer] ^ bit for peer in peers}
            self._narrow(Placed(cell), left)
            if not all(left.values()):
                return Placed(cell)
        return None

    def _fit_cages(self) -> Reason | None:
        cage_of = self._puzzle.cage_of
        for cage in sorted({cage_of[cell] for cell in self._changed if cell in cage_of}):
            left, ways = fit_total(tuple([self.masks[cell] for cell in cage.cells]), cage.total)
            if not ways:
                return cage
            self._narrow(cage, dict(zip(cage.cells, left, strict=True)))
        self._changed.clear()
        return None

    def _hidden_singles(self) -> Reason | None:
        masks = self.masks
        for unit, cells in enumerate(UNITS):
            once = twice = 0
            for cell in cells:
                twice |= once & masks[cell]
                once |= masks[cell]
            if once != ALL_DIGITS:
                return Needed(unit, (ALL_DIGITS ^ once).bit_length())
            for cell in cells:
                if (only := masks[cell] & ~twice) and (bit := only & -only) != masks[cell]:
                    self._narrow(Needed(unit, bit.bit_length()), {cell: bit})
        return None

    def _rule_of_45(self) -> Reason | None:
        for (cells, left), region in innies_and_outies(self._puzzle.cages, self.masks, _INNIES):
            if not all(left):
                return region
            self._narrow(region, dict(zip(cells, left, strict=True)))
        return None
