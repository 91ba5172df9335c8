"""Solving many puzzles in one call. numpy is used only if the caller passes one of its arrays."""

import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

from lafortuna import native
from lafortuna.game.sudoku.grid import EMPTY_GRID, grid_from_text, grid_text
from lafortuna.game.sudoku.grid_input import plain_array
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError

from .reading import PuzzleLike, all_puzzles, puzzle_at

_CHUNK = 1024  # puzzles: small enough to stay in the cache, and for Ctrl-C to work between chunks
_LINE = 82  # the solver writes each solution with a newline


class Solutions(NamedTuple):
    """For an array, both are arrays of uint8. Otherwise they are lists of `bytes` and of `int`."""

    grids: Any  # a solution for each puzzle, or all zeros where there is none
    counts: Any  # how many solutions each puzzle has: 0, 1, or 2 for more than one


def solve_batch(puzzles: PuzzleLike | Iterable[PuzzleLike]) -> Solutions:
    """Solve an array of shape (n, 81) or (n, 9, 9) at the speed of the C, or any other puzzles."""
    numpy = sys.modules.get("numpy")
    if numpy and hasattr(puzzles, "__array__"):
        return _solve_array(numpy, plain_array(puzzles))
    return _solve_list(list(all_puzzles(puzzles)))


def _solve_list(puzzles: list[Puzzle]) -> Solutions:
    grids, counts = [], []
    for first in range(0, len(puzzles), _CHUNK):
        chunk = puzzles[first : first + _CHUNK]
        text = "".join(grid_text(puzzle.givens) for puzzle in chunk).encode()
        verdicts, lines = native.solve_batch(text, len(chunk), stride=81)
        for puzzle, verdict, line in zip(chunk, verdicts, lines.decode().split(), strict=True):
            solution: bytes | None = grid_from_text(line)
            if puzzle.killer:
                verdict, solution = puzzle.solve()
            grids.append(solution or EMPTY_GRID)
            counts.append(int(verdict))
    return Solutions(grids, counts)


def _solve_array(numpy: Any, array: Any) -> Solutions:
    if array.shape[1:] not in ((81,), (9, 9)):
        if array.ndim == 1 and array.dtype.kind in "OSU":  # such as a table's column of lines
            grids, counts = _solve_list(list(all_puzzles(array)))
            solved = numpy.frombuffer(bytearray().join(grids), numpy.uint8).reshape(-1, 81)
            return Solutions(solved, numpy.array(counts, numpy.uint8))
        raise PuzzleError(f"the array's shape is {array.shape}, not (n, 81) or (n, 9, 9)")
    rows = array.reshape(-1, 81)
    grids, counts = numpy.empty(rows.shape, numpy.uint8), numpy.empty(len(rows), numpy.uint8)
    for first in range(0, len(rows), _CHUNK):
        part = slice(first, first + _CHUNK)
        text = _digits(numpy, rows[part], first)
        text += ord("0")
        verdicts, lines = native.solve_batch(text, len(text), stride=81)
        solved = numpy.frombuffer(lines, numpy.uint8).reshape(-1, _LINE)
        numpy.subtract(solved[:, :81], ord("0"), out=grids[part])
        counts[part] = numpy.frombuffer(verdicts, numpy.uint8)
    return Solutions(grids.reshape(array.shape), counts)


def _digits(numpy: Any, rows: Any, first: int) -> Any:
    """A checked copy of the rows, as uint8. `first` is their index in the whole array."""
    if rows.dtype.kind == "f":
        rows = numpy.nan_to_num(rows)
    if rows.dtype.kind in "iuf" and rows.min() >= 0 and rows.max() <= 9:
        digits = rows.astype(numpy.uint8, order="C")
        if rows.dtype.kind != "f" or (digits == rows).all():
            return digits
    # Going cell by cell is slow, but it reads characters too, and names the cell that is wrong.
    grids = bytearray().join(puzzle_at(index, row).givens for index, row in enumerate(rows, first))
    return numpy.frombuffer(grids, numpy.uint8).reshape(-1, 81)
