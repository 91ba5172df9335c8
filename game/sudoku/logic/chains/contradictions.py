"""When no pattern helps: a candidate is false because supposing it leads to a clash."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.puzzle import CancelCheck

from .bits import CANDIDATES, indices, live_in, rivals_for
from .length import difficulty_of
from .supposing import Supposer, Trial
from .trial_telling import prove_trial

NESTED_TRIES = 12  # suppositions to nest under; each takes tens of milliseconds


def contradiction(position: Position, check_cancelled: CancelCheck) -> Finding | None:
    """Singles alone lead from the supposition to the clash."""
    live = live_in(position)
    supposer = Supposer(live, rivals_for(position.puzzle.peers), check_cancelled)
    clashes = _clashes(supposer, Trial(-1, live, live, {}))
    best = min(clashes, key=lambda trial: supposer.support(trial)[0], default=None)
    return _finding(supposer, best) if best else None


def nested_contradiction(position: Position, check_cancelled: CancelCheck) -> Finding | None:
    """Within the supposition, further ones fail in turn until there is a clash."""
    live = live_in(position)
    supposer = Supposer(live, rivals_for(position.puzzle.peers), check_cancelled)
    false = _false_candidates(position, live, check_cancelled)
    trials = [supposer.follow(index, live) for index in indices(false)]
    trials.sort(key=lambda trial: trial.live.bit_count())  # those that force most come first
    for outer in trials[:NESTED_TRIES]:
        before = 0
        while outer.clash is None and outer.live != before:
            before = outer.live
            for inner in _clashes(supposer, outer):
                supposer.refute(outer, inner)
                if outer.clash is not None:
                    break
        if outer.clash is not None:
            return _finding(supposer, outer)
    return None


def _clashes(supposer: Supposer, outer: Trial) -> Iterator[Trial]:
    """The trials that fail among what is live in the outer one, which may shrink meanwhile."""
    # What follows from a supposition with no clash leads to none itself.
    harmless = sum(1 << index for index in outer.forced)
    for index in indices(outer.live):
        if (outer.live & ~harmless) >> index & 1:
            trial = supposer.follow(index, outer.live)
            if trial.clash is None:
                harmless |= sum(1 << forced for forced in trial.forced)
            else:
                yield trial


def _false_candidates(position: Position, live: int, check_cancelled: CancelCheck) -> int:
    """Those that the solver finds in no solution. No others are worth a nested search."""
    possible = 0
    for index in indices(live):
        if not possible >> index & 1:
            check_cancelled()
            cell, digit = CANDIDATES[index]
            givens = position.cells[:cell] + bytes([digit]) + position.cells[cell + 1 :]
            if solution := replace(position.puzzle, givens=givens).solve(check_cancelled).solution:
                possible |= sum(1 << 81 * (solution[cell] - 1) + cell for cell in CELLS)
                if position.unique:
                    break
    return live & ~possible


def _finding(supposer: Supposer, trial: Trial) -> Finding:
    return Finding(
        partial(prove_trial, supposer, trial),
        eliminations=(CANDIDATES[trial.start],),
        difficulty=difficulty_of(supposer.support(trial)[0]),
    )
