"""Solves puzzles and counts their solutions."""

from __future__ import annotations

import sys
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from lafortuna.native._checks import CELLS, UINT64_MAX, check_number, checked_bytes, checked_grid
from lafortuna.native._paths import active_code
from lafortuna.native._sudoku import ffi, lib

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer
    from cffi import FFI

LINE = lib.SUDOKU_LINE

_TO_TEXT = bytes.maketrans(bytes(range(10)), b"0123456789")
_FROM_TEXT = bytes.maketrans(b"0123456789", bytes(range(10)))


class Verdict(IntEnum):
    """How many solutions a puzzle has. Givens that clash have NONE."""

    NONE = 0
    UNIQUE = 1
    MULTIPLE = 2
    INVALID = 3  # only in a batch: a character that is neither a digit nor a dot
    UNDECIDED = 4  # only for a Killer: the work limit came first


class Answer(NamedTuple):
    verdict: Verdict
    solution: bytes | None  # with MULTIPLE, always the same one of them


class Batch(NamedTuple):
    verdicts: bytes  # one for each puzzle
    solutions: bytearray  # for each puzzle, 81 ASCII digits (zeros if unsolved) and a newline


def solve(grid: bytes) -> Answer:
    """Finds a solution, and whether it is the only one."""
    batch = _run_batch(checked_grid(grid).translate(_TO_TEXT), 1, LINE)
    verdict = Verdict(batch.verdicts[0])
    if verdict is Verdict.NONE:
        return Answer(verdict, None)
    return Answer(verdict, bytes(batch.solutions[:CELLS]).translate(_FROM_TEXT))


def count_solutions(grid: bytes, limit: int) -> int:
    """Counts the solutions, stopping at `limit`."""
    limit = check_number("limit", limit, 1, UINT64_MAX)
    return lib.sudoku_count_solutions(active_code(), checked_grid(grid), limit)


def solve_batch(text: ReadableBuffer, count: int, *, stride: int = LINE, offset: int = 0) -> Batch:
    """Solves `count` puzzles of 81 characters, found at `offset + i * stride` in `text`.

    A dot or a zero is an empty cell. The bytes between puzzles are not read.
    """
    count = check_number("count", count, 0, sys.maxsize)
    stride = check_number("stride", stride, CELLS, sys.maxsize)
    offset = check_number("offset", offset, 0, sys.maxsize)
    with checked_bytes("text", text) as view:
        needed = offset + (count - 1) * stride + CELLS if count else offset
        if needed > view.nbytes:
            raise ValueError(
                f"text has {view.nbytes} bytes, but count {count}, stride {stride}"
                f" and offset {offset} need {needed}"
            )
        with ffi.from_buffer(view) as start:
            return _run_batch(start + offset, count, stride)


def _run_batch(text: bytes | FFI.CData, count: int, stride: int) -> Batch:
    verdicts, solutions = bytearray(count), bytearray(count * LINE)
    lib.sudoku_solve_batch(
        active_code(), text, count, stride, ffi.from_buffer(verdicts), ffi.from_buffer(solutions)
    )
    return Batch(bytes(verdicts), solutions)
