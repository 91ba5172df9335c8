"""Finds the easiest step, and solves a puzzle by such steps."""

from collections.abc import Iterator

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.puzzle import Puzzle, Tick
from lafortuna.native import Verdict

from . import chains
from .killer.trials import trial
from .position import Position
from .registry import TECHNIQUES
from .search import by_search
from .step import Step


def named_step(position: Position, tick: Tick = lambda: None) -> Step | None:
    """The easiest step by a technique of the registry."""
    for technique in TECHNIQUES:
        tick()
        if technique.applies(position) and (step := technique.find(position)):
            return step
    return None


def next_step(position: Position, tick: Tick = lambda: None) -> Step:
    """The easiest step in an unfinished position that has a solution."""
    suppose = trial if position.puzzle.killer else chains.contradiction
    return named_step(position, tick) or suppose(position, tick) or by_search(position, tick)


def starting_position(board: Board, tick: Tick) -> Position:
    return Position.of(board, unique=board.puzzle.solve(tick).verdict is Verdict.UNIQUE)


def steps(puzzle: Puzzle, tick: Tick = lambda: None) -> Iterator[Step]:
    """From the givens to a full grid. Raises PuzzleError if there is no solution."""
    puzzle.solution(tick)
    position = starting_position(Board.start(puzzle), tick)
    while 0 in position.cells:
        step = next_step(position, tick)
        yield step
        position = position.after(step)


def hardest(puzzle: Puzzle) -> Step | None:
    """None if the grid is already full."""
    return max(steps(puzzle), key=lambda step: step.rating, default=None)
