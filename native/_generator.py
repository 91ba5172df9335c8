"""Makes puzzles. A seed gives the same one on every path and platform."""

from lafortuna.native._checks import CELLS, UINT64_MAX, check_number
from lafortuna.native._paths import active_code
from lafortuna.native._sudoku import ffi, lib


def generate(seed: int, empties: int) -> bytes:
    """A puzzle with one solution and exactly `empties` empty cells, from 0 to 60."""
    seed = check_number("seed", seed, 0, UINT64_MAX)
    empties = check_number("empties", empties, 0, lib.SUDOKU_MOST_EMPTIES)
    grid = bytearray(CELLS)
    lib.sudoku_generate(active_code(), seed, empties, ffi.from_buffer(grid))
    return bytes(grid)


def generate_minimal(seed: int) -> bytes:
    """A puzzle with one solution that needs every one of its givens."""
    seed = check_number("seed", seed, 0, UINT64_MAX)
    grid = bytearray(CELLS)
    lib.sudoku_generate_minimal(active_code(), seed, ffi.from_buffer(grid))
    return bytes(grid)
