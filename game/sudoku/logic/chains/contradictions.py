"""When no pattern helps: a candidate is false because supposing it leads to a clash."""

from dataclasses import replace
from functools import lru_cache, partial

from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.puzzle import CancelCheck
from lafortuna.native.grader import refutation_size, suppose_each

from .bits import CANDIDATES, indices, live_in
from .length import difficulty_of
from .wording import prove_trial

NESTED_TRIES = 12  # how many outer suppositions to try

_outcomes = lru_cache(maxsize=1)(suppose_each)  # both techniques start from them


def contradiction(position: Position) -> Finding | None:
    """Singles alone lead from the supposition to the clash. The shortest such trial is taken."""
    outcomes = _outcomes(position.packed)
    clashes = [(-size, -index) for index, size in enumerate(outcomes) if size < 0]
    if not clashes:
        return None
    size, index = min(clashes)
    return _finding(position, -index, size)


def nested_contradiction(position: Position, check_cancelled: CancelCheck) -> Finding | None:
    """Within the supposition, further ones fail in turn until there is a clash."""
    false = indices(_false_candidates(position, live_in(position), check_cancelled))
    # Those that leave fewest candidates come first.
    for index in sorted(false, key=_outcomes(position.packed).__getitem__)[:NESTED_TRIES]:
        check_cancelled()
        if size := refutation_size(position.packed, index):
            return _finding(position, index, size)
    return None


def _false_candidates(position: Position, live: int, check_cancelled: CancelCheck) -> int:
    """Those that the solver finds in no solution. No others are worth a nested search."""
    if position.unique and (solution := position.puzzle.solve(check_cancelled).solution):
        return live & ~_true_in(solution)
    possible = 0
    for index in indices(live):
        if not possible >> index & 1:
            check_cancelled()
            cell, digit = CANDIDATES[index]
            givens = position.cells[:cell] + bytes([digit]) + position.cells[cell + 1 :]
            if solution := replace(position.puzzle, givens=givens).solve(check_cancelled).solution:
                possible |= _true_in(solution)
    return live & ~possible


@lru_cache(maxsize=1)
def _true_in(solution: bytes) -> int:
    return sum(1 << 81 * (solution[cell] - 1) + cell for cell in CELLS)


def _finding(position: Position, index: int, size: int) -> Finding:
    prove = partial(prove_trial, position, index)
    return Finding(prove, eliminations=(CANDIDATES[index],), difficulty=difficulty_of(size))
