"""The rule of 45: the sums that follow from setting cages against whole units."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ..cages import UNSTATED, Cage
from .cellsets import BOX_UNITS, COLUMN_UNITS, IN_UNIT, ROW_UNITS, set_of

UNIT_TOTAL = 45


class Balance(NamedTuple):
    """The innies, less the outies, make up what the counted cages lack of the units' total."""

    units: tuple[int, ...]
    caged: int  # the total of the counted cages
    innies: int  # the cells of the units that are in none of those cages
    outies: int  # the cells of those cages that are in none of the units

    @property
    def total(self) -> int:
        return UNIT_TOTAL * len(self.units) - self.caged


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
def balances(cages: tuple[Cage, ...]) -> list[Balance]:
    """For each region, counting the cages wholly in it, mostly in it, and at all in it."""
    stated = [(set_of(cells), total, len(cells)) for total, cells in cages if total != UNSTATED]
    found: dict[tuple[int, int], Balance] = {}
    for region, units in _REGIONS.items():
        covers, totals = [0, 0, 0], [0, 0, 0]
        for cells, total, size in stated:
            if inside := cells & region:
                rank = 0 if inside == cells else 1 if 2 * inside.bit_count() > size else 2
                covers[rank] |= cells
                totals[rank] += total
        cover = caged = 0
        for cells, total in zip(covers, totals, strict=True):
            cover, caged = cover | cells, caged + total
            key = region & ~cover, cover & ~region
            if cover and any(key) and key not in found:
                found[key] = Balance(units, caged, *key)
    return list(found.values())
