"""Help with the board as the player has it: mistakes first, then the easiest step."""

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from lafortuna.native import Verdict

from .board import Board
from .game import Game
from .grid import BOXES, CELLS, cell_name, mask_of
from .logic.deduction import Deduction, summary
from .logic.engine import next_step, starting_position
from .logic.position import Position
from .moves import Action, Edit, Move, apply
from .puzzle import CancelCheck, Puzzle


class Hint(NamedTuple):
    position: Position  # what the step was seen in
    step: Deduction
    move: Move  # applies it to the player's board


def find_hint(board: Board, check_cancelled: CancelCheck, known: dict[Position, Deduction]) -> Hint:
    """For a board that is not solved. `known` keeps steps that later hints pass through again."""
    position = starting_position(board, check_cancelled)
    if (cell := _wrong_entry(board, check_cancelled)) is not None:
        return Hint(position, _mistake(board, cell), (Edit(Action.PLACE, cell),))
    # Notes may be partial or wrong, so nothing is deduced from them. But a step that they
    # already show is one that the player has made.
    while True:
        if position not in known:
            known[position] = next_step(position, check_cancelled)
        step = known[position]
        move = tuple(Edit(Action.PLACE, *placed) for placed in step.placements) + tuple(
            Edit(Action.RULE_OUT, cell, digit)
            for cell, digit in step.eliminations
            if not board.notes[cell] or board.notes[cell] & mask_of(digit)
        )
        if move:
            return Hint(position, step, move)
        position = position.after(step)


def last_sound_position(game: Game, check_cancelled: CancelCheck) -> int | None:
    """How many moves can stand if no mistake is to remain. Mended mistakes do not count.

    It is None when a mistake is older than the history, so that undo cannot reach it.
    """
    boards = list(accumulate(game.history[: game.position], apply, initial=game.origin))
    sound = (
        n
        for n in reversed(range(len(boards)))
        if _completion(game.puzzle, boards[n].cells, check_cancelled)
    )
    return next(sound, None)


def erasing_move(board: Board, check_cancelled: CancelCheck) -> Move:
    """Erases the wrong entries, and nothing else."""
    move: Move = ()
    while (cell := _wrong_entry(apply(board, move), check_cancelled)) is not None:
        move += (Edit(Action.PLACE, cell),)
    return move


def solving_move(board: Board, check_cancelled: CancelCheck = lambda: None) -> Move:
    """Fills the board, keeping the player's entries if they lead to any solution."""
    solution = _completion(board.puzzle, board.cells, check_cancelled) or board.puzzle.solution(
        check_cancelled
    )
    return tuple(Edit(Action.PLACE, c, solution[c]) for c in CELLS if board.cells[c] != solution[c])


def _completion(puzzle: Puzzle, cells: bytes, check_cancelled: CancelCheck) -> bytes | None:
    verdict, solution = puzzle.solve(check_cancelled)
    if solution and all(digit in (0, right) for digit, right in zip(cells, solution, strict=True)):
        return solution
    return (
        replace(puzzle, givens=cells).solve(check_cancelled).solution
        if verdict is Verdict.MULTIPLE
        else None
    )


def _wrong_entry(board: Board, check_cancelled: CancelCheck) -> int | None:
    if _completion(board.puzzle, board.cells, check_cancelled):
        return None
    cells = bytearray(board.puzzle.givens)
    for cell in CELLS:
        if cells[cell] != board.cells[cell]:
            cells[cell] = board.cells[cell]
            if not _completion(board.puzzle, bytes(cells), check_cancelled):
                return cell
    return None


def _mistake(board: Board, cell: int) -> Deduction:
    digit = board.cells[cell]
    box = next(index for index, cells in enumerate(BOXES) if cell in cells)
    twins = sorted(peer for peer in board.puzzle.peers[cell] if board.cells[peer] == digit)
    reason = f"it sees the {digit} in {cell_name(twins[0])}" if twins else "it leads to no solution"
    found = summary(
        where=f"One of your digits in box {box + 1} is wrong.",
        why=f"The {digit} in {cell_name(cell)} has to go: {reason}.",
        region=frozenset(BOXES[box]),
        cells=frozenset([cell, *twins[:1]]),
    )
    return Deduction("Wrong entry", 0, found.prove)
