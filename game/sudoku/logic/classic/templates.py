"""A quick test of whether any pattern on a single digit can exist, before searching for one.

A *template* is a way to put a digit in every row, column and box that still needs it.
"""

from functools import lru_cache

from lafortuna.game.sudoku.grid import DIGITS
from lafortuna.game.sudoku.logic.cellsets import IN_UNIT, ROW_UNITS, SEEN_FROM, cells_in
from lafortuna.game.sudoku.logic.position import Position


def promising_digits(position: Position) -> list[int]:
    return [digit for digit in DIGITS if _has_unusable_place(position.places[digit])]


@lru_cache(maxsize=256)  # most steps leave most digits as they were
def _has_unusable_place(places: int) -> bool:
    """Whether some place is in no template. Only those can be removed."""
    rows = sorted(filter(None, (places & IN_UNIT[row] for row in ROW_UNITS)), key=int.bit_count)
    untried = places
    while untried:
        template = _template(rows, places & ~SEEN_FROM[untried.bit_length() - 1])
        if not template:
            return True
        untried &= ~template
    return False


def _template(rows: list[int], free: int) -> int:
    """A free cell from each row, none seeing another; or no cells."""
    for cell in cells_in(rows[0] & free):
        if len(rows) == 1:
            return 1 << cell
        if rest := _template(rows[1:], free & ~SEEN_FROM[cell]):
            return rest | 1 << cell
    return 0
