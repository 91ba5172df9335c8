"""Finds the easiest step, and solves a puzzle by such steps."""

from collections.abc import Iterable, Iterator
from functools import cache

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle
from lafortuna.native import Verdict
from lafortuna.native.grader import Basics, PackedPosition

from .deduction import Deduction
from .position import Position
from .registry import TECHNIQUES, Family, Technique

_WITHOUT_CAGES = [technique for technique in TECHNIQUES if technique.family is not Family.CAGE]


def next_step(position: Position, check_cancelled: CancelCheck = lambda: None) -> Deduction:
    """The easiest step in an unfinished position that has a solution."""
    return next(_found(TECHNIQUES, position, check_cancelled))


def _found(
    techniques: Iterable[Technique], position: Position, check_cancelled: CancelCheck
) -> Iterator[Deduction]:
    for technique in techniques:
        check_cancelled()
        if step := technique.find(position, check_cancelled):
            yield step


def starting_position(board: Board, check_cancelled: CancelCheck) -> Position:
    return Position.of(board, unique=board.puzzle.solve(check_cancelled).verdict is Verdict.UNIQUE)


def steps(puzzle: Puzzle, check_cancelled: CancelCheck = lambda: None) -> Iterator[Deduction]:
    """From the givens to a full grid. Raises PuzzleError if there is no solution."""
    puzzle.solution(check_cancelled)
    position = starting_position(Board.start(puzzle), check_cancelled)
    while 0 in position.cells:
        step = next_step(position, check_cancelled)
        yield step
        position = position.after(step)


def hardest(puzzle: Puzzle, check_cancelled: CancelCheck = lambda: None) -> Deduction | None:
    """The first of `steps` with the highest rating. None if the grid is already full."""
    if puzzle.killer:
        return max(steps(puzzle, check_cancelled), key=lambda step: step.rating, default=None)
    puzzle.solution(check_cancelled)
    unique = puzzle.solve().verdict is Verdict.UNIQUE
    position = Position.unpack(puzzle, PackedPosition.start(puzzle.givens), unique=unique)
    top, rest = None, _WITHOUT_CAGES
    while 0 in position.cells:
        step = next(_found(rest, position, check_cancelled))
        if top is None or step.rating > top.rating:
            top = step
        basics, rest = _split_at(top.rating)
        position = position.after(step).after_all(basics)
    return top


@cache
def _split_at(rating: float) -> tuple[Basics, list[Technique]]:
    """The first basic patterns, as far as they rate no higher; and the techniques after them.

    Their steps cannot raise the rating, and end in the same position in any order. So C can take
    them all at once.
    """
    basics, rest = 0, _WITHOUT_CAGES
    while rest[0].basics:
        for kind, own in zip(rest[0].basics, rest[0].ratings, strict=True):
            if own > rating:
                return basics, rest
            basics |= 1 << kind
        rest = rest[1:]
    return basics, rest
