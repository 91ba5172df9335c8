"""What cages rule out, without the words. Hints, grading and trials all rest on these rules.

Here a filled cell has the mask of its digit. Each rule yields only what narrows some mask.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lafortuna.game.sudoku.cages import UNSTATED, Cage
from lafortuna.game.sudoku.grid import CELLS, UNITS, digits_in, mask_of
from lafortuna.game.sudoku.logic.cellsets import (
    BOXES_FIRST,
    IN_UNIT,
    SEEN_FROM,
    cells_in,
    seen_by_all,
    set_of,
)

from .regions import UNIT_TOTAL, RegionSum, region_sums
from .totals import each_combination, fit_combinations, fit_total, in_every

Cages = tuple[Cage, ...]
Masks = Sequence[int]

TOTAL_OF = [sum(digits_in(mask)) for mask in range(512)]


class Narrowing(NamedTuple):
    cells: Sequence[int]
    masks: Sequence[int]  # what is left to each


def cage_combinations(cages: Cages, masks: Masks) -> Iterator[tuple[Narrowing, Cage]]:
    """Digits that are in no combination that their cage can still take."""
    for cage in cages:
        before = tuple([masks[cell] for cell in cage.cells])
        if (after := fit_total(before, cage.total)[0]) != before:
            yield Narrowing(cage.cells, after), cage


def open_combinations(cage: Cage, masks: Masks) -> int:
    return fit_total(tuple([masks[cell] for cell in cage.cells]), cage.total)[1]


def pointings(cages: Cages, masks: Masks) -> Iterator[tuple[Narrowing, Cage, int]]:
    """Digits that a cage must hold, which go from the cells that see all their places in it."""
    for cage in cages:
        needed = in_every(open_combinations(cage, masks))
        for cell in cage.cells:
            if masks[cell].bit_count() == 1:
                needed &= ~masks[cell]
        left: dict[int, int] = {}
        used = 0
        for bit in map(mask_of, digits_in(needed)):
            places = set_of(cell for cell in cage.cells if masks[cell] & bit)
            if places.bit_count() > 1:
                for cell in _seeing(places):
                    if masks[cell] & bit and cell not in cage.cells:
                        left[cell] = left.get(cell, masks[cell]) & ~bit
                        used |= bit
        if left:
            yield Narrowing(list(left), list(left.values())), cage, used


def claimings(cages: Cages, masks: Masks) -> Iterator[tuple[Narrowing, Cage, int, int]]:
    """Digits that a unit has only within one cage, so that the cage must hold them just there."""
    for cage in cages:
        before = tuple([masks[cell] for cell in cage.cells])
        if sum(map(int.bit_count, before)) == len(before):
            continue
        for unit, part, rest in _crossings(cage.cells):
            needed = 0
            for cell in part:
                needed |= masks[cell] if masks[cell] & masks[cell] - 1 else 0
            for cell in rest if needed else ():
                needed &= ~masks[cell]
            if needed:
                kept = tuple([masks[c] if c in part else masks[c] & ~needed for c in cage.cells])
                if (after := fit_total(kept, cage.total, needed)[0]) != before:
                    yield Narrowing(cage.cells, after), cage, unit, needed


def innies_and_outies(
    cages: Cages, masks: Masks, sizes: range, mixed: bool = False
) -> Iterator[tuple[Narrowing, RegionSum]]:
    """The rule of 45, where the number of open innies and outies is in `sizes`.

    They are all of one kind, unless `mixed` asks for both.
    """
    unknown = sum([1 << cell for cell in CELLS if masks[cell] & masks[cell] - 1])
    for region in [r for r in region_sums(cages) if (r.cells & unknown).bit_count() in sizes]:
        if mixed == bool(region.innies & unknown and region.outies & unknown):
            cells = _listed(region.cells)
            before = tuple([masks[cell] for cell in cells])
            if (after := region.fit(before)) != before:
                left = [m for cell, m in zip(cells, after, strict=True) if unknown >> cell & 1]
                yield Narrowing(_listed(region.cells & unknown), left), region


def open_total(region: RegionSum, masks: Masks, unknown: int) -> int:
    """The sum of the unknown innies, less that of the unknown outies."""
    total = region.total
    for cell in _listed(region.innies & ~unknown):
        total -= TOTAL_OF[masks[cell]]
    for cell in _listed(region.outies & ~unknown):
        total += TOTAL_OF[masks[cell]]
    return total


def unit_parts(cages: Cages, unit: int) -> list[Cage]:
    """The cages that lie wholly in the unit, then its other cells as if they were one more."""
    inside = [c for c in cages if c.total != UNSTATED and not _set(c.cells) & ~IN_UNIT[unit]]
    caged = {cell for cage in inside for cell in cage.cells}
    rest = tuple(cell for cell in UNITS[unit] if cell not in caged)
    return [*inside, Cage(UNIT_TOTAL - sum(cage.total for cage in inside), rest)]


def unit_combinations(cages: Cages, masks: Masks) -> Iterator[tuple[Narrowing, int]]:
    """Digits in no way of sharing 1 to 9 between a unit's whole cages and its other cells."""
    for unit in BOXES_FIRST:
        parts = unit_parts(cages, unit)
        if not any(masks[cell] & masks[cell] - 1 for cage in parts[:-1] for cell in cage.cells):
            continue
        cells = [cell for part in parts for cell in part.cells]
        before = tuple((total, tuple([masks[c] for c in part])) for total, part in parts if part)
        if (after := _fit_parts(before)) != [masks[cell] for cell in cells]:
            yield Narrowing(cells, after), unit


def compatible(choices: Iterable[Sequence[int]]) -> list[set[int]]:
    """Of each part's combinations, those that can be taken with no digit used by two parts."""
    ways: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for choice in choices:
        ways = [(used | one, (*way, one)) for used, way in ways for one in choice if not used & one]
    return [set(taken) for taken in zip(*(way for _, way in ways), strict=True)]


@lru_cache(maxsize=256)
def _fit_parts(parts: tuple[tuple[int, tuple[int, ...]], ...]) -> list[int]:
    kept = compatible(list(each_combination(fit_total(masks, total)[1])) for total, masks in parts)
    if not kept:
        return [0] * 9
    pairs = zip(parts, kept, strict=True)
    return [mask for (_, masks), taken in pairs for mask in fit_combinations(masks, taken)]


_listed = lru_cache(maxsize=2048)(cells_in)
_set = lru_cache(maxsize=256)(set_of)


@lru_cache(maxsize=1024)
def _seeing(cells: int) -> list[int]:
    return cells_in(seen_by_all(cells))


@lru_cache(maxsize=2048)
def all_differ(cells: int) -> bool:
    return all(cells & ~SEEN_FROM[cell] == 1 << cell for cell in cells_in(cells))


@lru_cache(maxsize=512)
def _crossings(cells: tuple[int, ...]) -> list[tuple[int, list[int], list[int]]]:
    """For each unit that has several of these cells: the unit, those cells and its others."""
    cage = set_of(cells)
    return [
        (unit, cells_in(IN_UNIT[unit] & cage), cells_in(IN_UNIT[unit] & ~cage))
        for unit in BOXES_FIRST
        if (IN_UNIT[unit] & cage).bit_count() > 1
    ]
