"""Whether a classic puzzle's hardest step is of a given family, decided quickly."""

from collections.abc import Sequence

from lafortuna.game.sudoku.grid import ALL_DIGITS, DIGITS, mask_of
from lafortuna.game.sudoku.logic.deduction import Deduction
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import TECHNIQUES, Family
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.native.internal import Depth, propagate

_STARTING_MASK = (ALL_DIGITS, *map(mask_of, DIGITS))  # by given
_DIGIT = [mask.bit_length() if mask.bit_count() == 1 else 0 for mask in range(512)]

_DEPTHS = {Family.SINGLE: Depth.SINGLES, Family.LOCKED: Depth.LOCKED, Family.SUBSET: Depth.SUBSETS}
# By family, the classic techniques past locked candidates that are tried up to the last of it.
_TRIED = {
    last.family: [t for t in TECHNIQUES[: n + 1] if Family.LOCKED < t.family < Family.CAGE]
    for n, last in enumerate(TECHNIQUES)
}
# While there is a chain to take, no step of another family can rate higher than this.
_BEFORE_CHAINS = max(max(t.ratings) for t in _TRIED[Family.CHAIN] if t.family is not Family.CHAIN)


def propagated(grid: bytes, family: Family) -> list[int]:
    """The masks left by every step up to this family, which is SUBSET at most."""
    return propagate([_STARTING_MASK[digit] for digit in grid], _DEPTHS[family])


def filled(masks: Sequence[int]) -> bytes:
    return bytes([_DIGIT[mask] for mask in masks])


def needs(puzzle: Puzzle, family: Family) -> bool:
    """Whether easier families cannot finish it, and the engine's hardest step is of this one.

    The puzzle has one solution.
    """
    if family > Family.SINGLE:
        easier = max(other for other in _DEPTHS if other < family)
        if 0 not in filled(propagated(puzzle.givens, easier)):
            return False
    if family <= Family.SUBSET and 0 in filled(propagated(puzzle.givens, family)):
        return False
    if family <= Family.LOCKED:
        return True
    # The engine exhausts singles and locked candidates before all else, so C can take those steps.
    masks = propagated(puzzle.givens, Family.LOCKED)
    ratings = dict.fromkeys(Family, 0.0)
    while 0 in (cells := filled(masks)):
        notes = tuple(0 if digit else mask for digit, mask in zip(cells, masks, strict=True))
        if not (found := _easiest(Position(puzzle, cells, notes, unique=True), family)):
            return False
        used, step = found
        ratings[used] = max(ratings[used], step.rating)
        for cell, digit in step.eliminations:
            masks[cell] &= ~mask_of(digit)
        for cell, digit in step.placements:
            masks[cell] = mask_of(digit)
        masks = propagate(masks, Depth.LOCKED)
        if ratings[Family.CHAIN] > _BEFORE_CHAINS and _chains_finish(masks):
            return True
    return ratings.pop(family) > max(ratings.values())


def _chains_finish(masks: Sequence[int]) -> bool:
    """If so, the engine will never lack a chain or an easier step, whichever steps it takes.

    Removing candidates can only shorten a plain chain, or turn it into singles.
    """
    return 0 not in filled(propagate(masks, Depth.CHAINS))


def _easiest(position: Position, most: Family) -> tuple[Family, Deduction] | None:
    """The engine's next step past locked candidates, unless it is of a harder family."""
    for technique in _TRIED[most]:
        if step := technique.find(position):
            return (technique.family, step) if technique.family <= most else None
    return None
