"""The rule of 45: the sums that follow from setting cages against whole units."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.logic.cellsets import (
    BOX_UNITS,
    COLUMN_UNITS,
    IN_UNIT,
    ROW_UNITS,
    set_of,
)
from lafortuna.native.internal import Layout

UNIT_TOTAL = 45


class RegionSum(NamedTuple):
    """The innies, less the outies, make up what the counted cages lack of the units' total."""

    units: tuple[int, ...]
    total: int
    innies: int  # the cells of the units that are in none of those cages
    outies: int  # the cells of those cages that are in none of the units
    cells: int  # both kinds
    fit: Callable[[tuple[int, ...]], tuple[int, ...]]  # narrows the masks of those cells

    @property
    def caged(self) -> int:
        """The total of the counted cages."""
        return UNIT_TOTAL * len(self.units) - self.total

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


_REGIONS = list(_regions().values())
_UNIT_SETS = tuple(map(set_of, _REGIONS))


@lru_cache(maxsize=8)
def layout_of(cages: tuple[Cage, ...]) -> Layout:
    return Layout(cages, _UNIT_SETS)


@lru_cache(maxsize=8)
def region_sums(cages: tuple[Cage, ...]) -> list[RegionSum]:
    """Up to three sums a region, for the cages that are wholly, mostly or at all in it.

    Each has at most seven innies and outies, filled ones too: a person would not add up more.
    """
    layout = layout_of(cages)
    return [
        RegionSum(
            _REGIONS[region], total, innies, outies, innies | outies, partial(layout.fit_sum, index)
        )
        for index, (region, innies, outies, total) in enumerate(layout.sums())
    ]
