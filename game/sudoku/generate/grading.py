"""The steps that the engine takes in a classic puzzle, found quickly by leaving easy ones to C."""

from collections.abc import Iterator
from functools import cache

from lafortuna.game.sudoku.logic.deduction import Deduction
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import TECHNIQUES, Family, Technique
from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle
from lafortuna.native.grader import Basics, Depth, PackedPosition


def filled_by(grid: bytes, basics: Basics) -> bytes:
    """The grid that is left when these basic patterns are stuck."""
    return PackedPosition.start(grid).after_all(basics).grid()


def stuck_position(puzzle: Puzzle, basics: Basics) -> Position:
    """Where these basic patterns leave a classic puzzle that has one solution."""
    packed = PackedPosition.start(puzzle.givens).after_all(basics)
    return Position.unpack(puzzle, packed, unique=True)


def hard_steps(
    puzzle: Puzzle, last: str, check_cancelled: CancelCheck = lambda: None
) -> Iterator[tuple[Position, Deduction | None]]:
    """Each step past locked candidates, with its position, in a puzzle that has one solution.

    Only techniques up to the one named `last` are tried. If they are stuck, the last step is None.
    """
    # The engine exhausts singles and locked candidates before all else, so C can take those steps.
    position = stuck_position(puzzle, Depth.LOCKED)
    while 0 in position.cells:
        check_cancelled()
        found = (technique.find(position, check_cancelled) for technique in _techniques_to(last))
        step = next(filter(None, found), None)
        yield position, step
        if step is None:
            return
        position = position.after(step).after_all(Depth.LOCKED)


@cache
def _techniques_to(last: str) -> list[Technique]:
    end = max(index for index, technique in enumerate(TECHNIQUES) if technique.name == last)
    easy_or_killer = Family.SINGLE, Family.LOCKED, Family.CAGE
    return [each for each in TECHNIQUES[: end + 1] if each.family not in easy_or_killer]
