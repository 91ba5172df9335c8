"""When no named technique helps in a Killer: try a candidate, and follow it to a clash."""

from collections.abc import Iterator
from typing import NamedTuple

from lafortuna.game.sudoku.grid import (
    ALL_DIGITS,
    CELLS,
    UNIT_NAMES,
    UNITS,
    cell_name,
    digits_in,
    mask_of,
)
from lafortuna.game.sudoku.logic.cellsets import set_of
from lafortuna.game.sudoku.logic.deduction import Candidate, Finding, summary
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.wording import cage_words, cell_list, digit_list
from lafortuna.game.sudoku.puzzle import CancelCheck

from .rules import leftovers
from .totals import squeezed

_WITH_45_DIFFICULTY = 10
_LEFT_OVER = range(1, 6)


class _Clash(NamedTuple):
    words: str
    cells: tuple[int, ...]


def trial(position: Position, check_cancelled: CancelCheck) -> Finding | None:
    """In the cells with the fewest candidates, by singles and cage sums, then the rule of 45."""
    counts = [mask.bit_count() for mask in position.candidates]
    for count in range(2, 10):
        tries = [
            Candidate(cell, digit)
            for cell in CELLS
            if counts[cell] == count
            for digit in digits_in(position.candidates[cell])
        ]
        for with_45 in False, True:
            if steps := list(_failures(position, tries, with_45, check_cancelled)):
                return min(steps, key=lambda step: len(step.prove().sentences[0].marks.pattern))
    return None


def _failures(
    position: Position, tries: list[Candidate], with_45: bool, check_cancelled: CancelCheck
) -> Iterator[Finding]:
    harmless: set[Candidate] = set()  # what follows from a try with no clash leads to none itself
    for tried in tries:
        if tried in harmless:
            continue
        check_cancelled()
        supposing = _Supposing(position)
        if clash := supposing.follow(tried, with_45):
            yield _step(position, supposing.forced, clash, with_45)
            if with_45:  # these are slow to follow, so the first will do
                return
        else:
            harmless.update(supposing.forced)


class _Supposing:
    def __init__(self, position: Position) -> None:
        self.puzzle, self.masks = position.puzzle, list(position.masks)
        self.forced: list[Candidate] = []
        self.changed: set[int] = set()  # cells whose cages are yet to be squeezed
        self.cleared = 0  # how many of the forced digits have left their peers

    def follow(self, tried: Candidate, with_45: bool) -> _Clash | None:
        self._narrow(tried.cell, mask_of(tried.digit))
        rules = [self._clear_peers, self._squeeze, self._hidden_singles]
        rules += [self._rule_of_45] * with_45
        while True:
            before = self.masks.copy()
            for rule in rules:
                if clash := rule():
                    return clash
                if self.masks != before:
                    break
            else:
                return None

    def _narrow(self, cell: int, mask: int) -> None:
        if mask != self.masks[cell]:
            self.masks[cell] = mask
            self.changed.add(cell)
            if mask.bit_count() == 1:
                self.forced.append(Candidate(cell, mask.bit_length()))

    def _clear_peers(self) -> _Clash | None:
        masks, peers = self.masks, self.puzzle.peers
        while self.cleared < len(self.forced):
            cell = self.forced[self.cleared].cell
            self.cleared += 1
            bit = masks[cell]
            for peer in sorted([peer for peer in peers[cell] if masks[peer] & bit]):
                if masks[peer] == bit:
                    return _Clash(f"{cell_name(peer)} has no digit left", (peer,))
                self._narrow(peer, masks[peer] ^ bit)
        return None

    def _squeeze(self) -> _Clash | None:
        cage_of = self.puzzle.cage_of
        for cage in sorted({cage_of[cell] for cell in self.changed if cell in cage_of}):
            left, sets = squeezed(tuple([self.masks[cell] for cell in cage.cells]), cage.total)
            if not sets:
                return _Clash(f"{cage_words(cage)} cannot be filled", cage.cells)
            for cell, mask in zip(cage.cells, left, strict=True):
                self._narrow(cell, mask)
        self.changed.clear()
        return None

    def _hidden_singles(self) -> _Clash | None:
        masks = self.masks
        for name, unit in zip(UNIT_NAMES, UNITS, strict=True):
            once = twice = 0
            for cell in unit:
                twice |= once & masks[cell]
                once |= masks[cell]
            if once != ALL_DIGITS:
                return _Clash(f"{name} has no place for {(ALL_DIGITS ^ once).bit_length()}", unit)
            for cell in unit:
                if only := masks[cell] & ~twice:
                    self._narrow(cell, only & -only)
        return None

    def _rule_of_45(self) -> _Clash | None:
        for (cells, left), _, total in leftovers(self.puzzle.cages, self.masks, _LEFT_OVER):
            if not all(left):
                return _Clash(f"{cell_list(set_of(cells))} cannot make {total}", tuple(cells))
            for cell, mask in zip(cells, left, strict=True):
                self._narrow(cell, mask)
        return None


def _step(position: Position, forced: list[Candidate], clash: _Clash, with_45: bool) -> Finding:
    (cell, digit), *rest = forced
    name, mask = cell_name(cell), position.candidates[cell]
    left = mask ^ mask_of(digit)
    two = left.bit_count() == 1
    means = "Singles, cage sums and the rule of 45" if with_45 else "Singles and cage sums"
    course = f"force {len(rest)} more digit{'s' * (len(rest) > 1)}, until" if rest else "show that"
    among = f"two candidates, {digit_list(mask)}" if two else "candidates"
    result = left.bit_length() if two else f"not {digit}"
    return summary(
        f"No technique helps here. Try one of the candidates of {name}.",
        f"No technique helps, so try one of {name}'s {among}. Suppose it is {digit}. {means} "
        f"then {course} {clash.words}. So {name} is {result}.",
        frozenset({cell}),
        placements=(Candidate(cell, left.bit_length()),) if two else (),
        eliminations=() if two else (forced[0],),
        cells=frozenset({cell, *clash.cells}),
        pattern=tuple(forced),
        difficulty=_WITH_45_DIFFICULTY * with_45 + min(len(rest) // 4, 9),
    )
