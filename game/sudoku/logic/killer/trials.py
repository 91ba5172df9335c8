"""When no named technique helps in a Killer: try a candidate, and follow it to a contradiction."""

from collections.abc import Iterator
from functools import partial

from lafortuna.game.sudoku.grid import CELLS, digits_in, mask_of
from lafortuna.game.sudoku.logic.claims import Candidate
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.puzzle import CancelCheck

from .supposing import Reason, Supposing
from .trial_proof import prove_trial

_WITH_45_DIFFICULTY = 10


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
            if failures := list(_failures(position, tries, with_45, check_cancelled)):
                shortest = min(failures, key=lambda failure: len(failure[0].forced))
                return _finding(position, *shortest, with_45)
    return None


def _failures(
    position: Position, tries: list[Candidate], with_45: bool, check_cancelled: CancelCheck
) -> Iterator[tuple[Supposing, Reason]]:
    # If a try breaks no rule, nor will any digit that follows from it.
    harmless: set[Candidate] = set()
    for tried in tries:
        if tried in harmless:
            continue
        check_cancelled()
        supposing = Supposing(position)
        if broken := supposing.follow(tried, with_45):
            yield supposing, broken
            if with_45:  # these are slow to follow, so the first will do
                return
        else:
            harmless.update(supposing.forced)


def _finding(position: Position, supposing: Supposing, broken: Reason, with_45: bool) -> Finding:
    tried, *forced = supposing.forced
    left = position.candidates[tried.cell] ^ mask_of(tried.digit)
    decided = left.bit_count() == 1
    return Finding(
        partial(prove_trial, position, supposing, broken),
        placements=(Candidate(tried.cell, left.bit_length()),) if decided else (),
        eliminations=() if decided else (tried,),
        difficulty=_WITH_45_DIFFICULTY * with_45 + min(len(forced) // 4, 9),
    )
