"""The steps that the engine takes in a classic puzzle, found quickly by leaving easy ones to C."""

from collections.abc import Iterator, Sequence
from functools import cache

from lafortuna.game.sudoku.grid import ALL_DIGITS, DIGITS, mask_of
from lafortuna.game.sudoku.logic.deduction import Deduction
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import TECHNIQUES, Family, Technique
from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle
from lafortuna.native.internal import Depth, propagate

_STARTING_MASK = (ALL_DIGITS, *map(mask_of, DIGITS))  # by given
_DIGIT = [mask.bit_length() if mask.bit_count() == 1 else 0 for mask in range(512)]
_DEPTHS = {Family.SINGLE: Depth.SINGLES, Family.LOCKED: Depth.LOCKED, Family.SUBSET: Depth.SUBSETS}


def propagated(grid: bytes, family: Family) -> list[int]:
    """The masks that are left by every step up to this family, which is SUBSET at most."""
    return propagate([_STARTING_MASK[digit] for digit in grid], _DEPTHS[family])


def filled(masks: Sequence[int]) -> bytes:
    return bytes([_DIGIT[mask] for mask in masks])


def hard_steps(
    puzzle: Puzzle, last: str, check_cancelled: CancelCheck = lambda: None
) -> Iterator[tuple[Position, Deduction | None]]:
    """Each step past locked candidates, with its position, in a puzzle that has one solution.

    Only techniques up to the one named `last` are tried. If they are stuck, the last step is None.
    """
    # The engine exhausts singles and locked candidates before all else, so C can take those steps.
    masks = propagated(puzzle.givens, Family.LOCKED)
    while 0 in (cells := filled(masks)):
        check_cancelled()
        notes = tuple(0 if digit else mask for digit, mask in zip(cells, masks, strict=True))
        position = Position(puzzle, cells, notes, unique=True)
        found = (technique.find(position, check_cancelled) for technique in _techniques_to(last))
        step = next(filter(None, found), None)
        yield position, step
        if step is None:
            return
        masks = propagate(position.after(step).masks, Depth.LOCKED)


@cache
def _techniques_to(last: str) -> list[Technique]:
    end = max(index for index, technique in enumerate(TECHNIQUES) if technique.name == last)
    easy_or_killer = Family.SINGLE, Family.LOCKED, Family.CAGE
    return [each for each in TECHNIQUES[: end + 1] if each.family not in easy_or_killer]
