"""The rule of 45: the sums that follow from setting cages against whole units."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from lafortuna.game.sudoku.cages import UNSTATED, Cage
from lafortuna.game.sudoku.logic.cellsets import (
    BOX_UNITS,
    COLUMN_UNITS,
    EVERYWHERE,
    IN_UNIT,
    ROW_UNITS,
    set_of,
)

UNIT_TOTAL = 45
_MOST_CELLS = 7  # innies and outies, filled ones too: a person would not add up more


class RegionSum(NamedTuple):
    """The innies, less the outies, make up what the counted cages lack of the units' total."""

    units: tuple[int, ...]
    caged: int  # the total of the counted cages
    innies: int  # the cells of the units that are in none of those cages
    outies: int  # the cells of those cages that are in none of the units
    cells: int  # both kinds

    @property
    def total(self) -> int:
        return UNIT_TOTAL * len(self.units) - self.caged

    def counted(self, cages: tuple[Cage, ...]) -> list[Cage]:
        covered = sum(IN_UNIT[unit] for unit in self.units) ^ self.cells
        return [cage for cage in cages if covered >> cage.cells[0] & 1]


def _joined(boxes: tuple[int, ...]) -> bool:
    """Up to four boxes of a square of nine hang together if enough pairs share a side."""
    sides = sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1 for a, b in combinations(boxes, 2))
    return sides >= len(boxes) - 1


def _regions() -> dict[int, tuple[int, ...]]:
    """By their cells, smallest first: lines side by side, boxes that touch, and the whole grid."""
    regions: dict[int, tuple[int, ...]] = {}
    for size in 1, 2, 3, 4, 9:
        lines = [
            tuple(kind[first : first + size])
            for kind in (ROW_UNITS, COLUMN_UNITS)
            for first in range(10 - size)
        ]
        for units in *lines, *filter(_joined, combinations(BOX_UNITS, size)):
            regions.setdefault(sum(IN_UNIT[unit] for unit in units), units)
    return regions


_REGIONS = _regions()


@lru_cache(maxsize=8)
def region_sums(cages: tuple[Cage, ...]) -> list[RegionSum]:
    """Up to three sums a region, for the cages that are wholly, mostly or at all in it."""
    # Cages do not overlap, so one addition gathers both their cells and, above those, their totals.
    tallies = [0] * (3 * len(_REGIONS))
    for total, cells in cages:
        if total != UNSTATED:
            tally = set_of(cells) | total << 81
            for slot in _slots(cells):
                tallies[slot] += tally
    found: dict[tuple[int, int], RegionSum] = {}
    for index, (region, units) in enumerate(_REGIONS.items()):
        tally = 0
        for more in filter(None, tallies[3 * index : 3 * index + 3]):
            tally += more
            cover = tally & EVERYWHERE
            if 0 < (region ^ cover).bit_count() <= _MOST_CELLS:
                key = region & ~cover, cover & ~region
                found.setdefault(key, RegionSum(units, tally >> 81, *key, region ^ cover))
    return list(found.values())


@lru_cache(maxsize=1024)
def _slots(cells: tuple[int, ...]) -> list[int]:
    """The tallies that a cage adds to. A region has three: wholly, mostly and partly in it."""
    cage, size = set_of(cells), len(cells)
    return [
        3 * index + (0 if inside == cage else 1 if 2 * inside.bit_count() > size else 2)
        for index, region in enumerate(_REGIONS)
        if (inside := cage & region)
    ]
