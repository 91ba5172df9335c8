"""Sets of cells as numbers, with bit n for cell n, which makes patterns quick to search for."""

from collections.abc import Iterable
from functools import lru_cache

from lafortuna.game.sudoku.grid import CELLS, PEERS, UNITS, digits_in, mask_of

from .claims import Candidate
from .position import Position


def set_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


EVERYWHERE = set_of(CELLS)
IN_UNIT = tuple(set_of(unit) for unit in UNITS)
SEEN_FROM = tuple(set_of(peers) for peers in PEERS)

# Units by their number in UNITS.
ROW_UNITS, COLUMN_UNITS, BOX_UNITS = range(9), range(9, 18), range(18, 27)
LINE_UNITS = range(18)
BOXES_FIRST = (*BOX_UNITS, *LINE_UNITS)
UNITS_OF = tuple((cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3) for cell in CELLS)


def cells_in(cells: int) -> list[int]:
    found = []
    while cells:
        lowest = cells & -cells
        found.append(lowest.bit_length() - 1)
        cells ^= lowest
    return found


@lru_cache(maxsize=4096)
def seen_by_all(cells: int) -> int:
    seen = EVERYWHERE
    for cell in cells_in(cells):
        seen &= SEEN_FROM[cell]
    return seen


def marks(digit: int, cells: int) -> tuple[Candidate, ...]:
    """The digit in each of these cells, as candidates."""
    return tuple(Candidate(cell, digit) for cell in cells_in(cells))


def marks_among(position: Position, mask: int, cells: int) -> tuple[Candidate, ...]:
    """Those of the mask's digits that are still candidates in these cells."""
    return tuple(
        Candidate(cell, digit)
        for cell in cells_in(cells)
        for digit in digits_in(position.candidates[cell] & mask)
    )


def cells_of(candidates: Iterable[Candidate]) -> int:
    return set_of({cell for cell, _ in candidates})


def digits_of(candidates: Iterable[Candidate]) -> int:
    """Their digits, as a mask."""
    return sum({mask_of(digit) for _, digit in candidates})


def unit_holding(cells: int) -> int | None:
    """A unit that has all of these cells. A row or column is preferred to a box."""
    return next((u for u in UNITS_OF[cells.bit_length() - 1] if not cells & ~IN_UNIT[u]), None)


def box_of(cell: int) -> int:
    """Its number among the units."""
    return UNITS_OF[cell][2]
