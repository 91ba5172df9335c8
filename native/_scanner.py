"""Finds the puzzles in plain lines of text, with no Python work for each."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, NamedTuple

from lafortuna.native._checks import CELLS, check_number, checked_bytes
from lafortuna.native._sudoku import ffi, lib

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_uncleared = ffi.new_allocator(should_clear_after_alloc=False)


class Scan(NamedTuple):
    puzzles: memoryview  # 81 characters each, end to end
    used: int  # the bytes of text that their lines took


def scan_lines(text: ReadableBuffer, most: int = sys.maxsize, *, column: int | None = None) -> Scan:
    """The puzzles of up to `most` lines, stopping before the first line that is not plain.

    A plain line is 81 digits and dots with both givens and empty cells, perhaps after a row number
    and before its solution or a rating, and then LF or CRLF. With a `column`, 0 or 1, only CSV
    rows with the puzzle in that column are plain.
    """
    check_number("most", most, 0, sys.maxsize)
    if column is not None:
        check_number("column", column, 0, 1)
    with checked_bytes("text", text) as view, ffi.from_buffer(view) as start:
        most = min(most, view.nbytes // (CELLS + 1))
        if not most:
            return Scan(memoryview(b""), 0)
        puzzles, used = _uncleared("char[]", most * CELLS), ffi.new("size_t *")
        count = lib.sudoku_scan(
            start, view.nbytes, -1 if column is None else column, most, puzzles, used
        )
    return Scan(memoryview(ffi.buffer(puzzles, count * CELLS)), used[0])
