"""What the commands say of a puzzle that does not have exactly one solution."""

from typing import NamedTuple

from lafortuna.game.formats.entry import Entry
from lafortuna.game.sudoku.puzzle import NO_SOLUTION, SEVERAL_SOLUTIONS
from lafortuna.native import Verdict


class Fault(NamedTuple):
    word: str  # stands in the output in place of a result
    message: str  # the place and the cause


def fault(entry: Entry, verdict: int | None = None) -> Fault | None:
    """Nothing for a puzzle with one solution. It is solved here unless its verdict is given."""
    puzzle = entry.puzzle
    if puzzle is None:
        return Fault("invalid", f"{entry.where}: {entry.problem}")
    if verdict is None:
        verdict = puzzle.solve().verdict
    if verdict == Verdict.UNIQUE:
        return None
    if verdict == Verdict.MULTIPLE:
        return Fault("multiple", f"{entry.where}: {SEVERAL_SOLUTIONS}")
    flaw = puzzle.flaw()
    return Fault("invalid" if flaw else "none", f"{entry.where}: {flaw or NO_SOLUTION}")
