"""Finds the easiest step, and solves a puzzle by such steps."""

from collections.abc import Iterator

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle
from lafortuna.native import Verdict

from . import chains
from .deduction import Deduction
from .killer.trials import trial
from .position import Position
from .registry import TECHNIQUES
from .search import by_search


def named_step(position: Position, check_cancelled: CancelCheck = lambda: None) -> Deduction | None:
    """The easiest step by a technique of the registry."""
    for technique in TECHNIQUES:
        check_cancelled()
        if technique.applies(position) and (step := technique.find(position)):
            return step
    return None


def next_step(position: Position, check_cancelled: CancelCheck = lambda: None) -> Deduction:
    """The easiest step in an unfinished position that has a solution."""
    suppose = trial if position.puzzle.killer else chains.contradiction
    return (
        named_step(position, check_cancelled)
        or suppose(position, check_cancelled)
        or by_search(position, check_cancelled)
    )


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


def hardest(puzzle: Puzzle) -> Deduction | None:
    """None if the grid is already full."""
    return max(steps(puzzle), key=lambda step: step.rating, default=None)
