"""What cages rule out, without the words. Hints, grading and trials all rest on these rules.

Here a filled cell has the mask of its digit. Each rule yields only what narrows some mask.
"""

from collections.abc import Iterator, Sequence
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

from .regions import Balance, balances
from .totals import balanced, each_set, in_every, squeezed, squeezed_to

Cages = tuple[Cage, ...]
Masks = Sequence[int]

TOTAL_OF = [sum(digits_in(mask)) for mask in range(512)]


class Narrowing(NamedTuple):
    cells: Sequence[int]
    masks: Sequence[int]  # what is left to each


def squeezes(cages: Cages, masks: Masks) -> Iterator[tuple[Narrowing, Cage]]:
    """Digits that are in no way of filling their cage."""
    for cage in cages:
        before = tuple([masks[cell] for cell in cage.cells])
        if (after := squeezed(before, cage.total)[0]) != before:
            yield Narrowing(cage.cells, after), cage


def sets_for(cage: Cage, masks: Masks) -> int:
    return squeezed(tuple([masks[cell] for cell in cage.cells]), cage.total)[1]


def pointings(cages: Cages, masks: Masks) -> Iterator[tuple[Narrowing, Cage, int]]:
    """Digits that a cage must hold, which go from the cells that see all their places in it."""
    for cage in cages:
        needed = in_every(sets_for(cage, masks))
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
                if (after := squeezed(kept, cage.total, needed)[0]) != before:
                    yield Narrowing(cage.cells, after), cage, unit, needed


def leftovers(
    cages: Cages, masks: Masks, sizes: range, mixed: bool = False
) -> Iterator[tuple[Narrowing, Balance, int]]:
    """The rule of 45, where so many open cells are left over; and their total.

    They are innies or outies, or if `mixed` both, when the total is the innies less the outies.
    """
    unknown = sum([1 << cell for cell in CELLS if masks[cell] & masks[cell] - 1])
    for balance in [b for b in balances(cages) if (b.cells & unknown).bit_count() in sizes]:
        innies, outies = balance.innies & unknown, balance.outies & unknown
        if mixed != bool(innies and outies):
            continue
        total = balance.total
        for cell in _listed(balance.innies ^ innies):
            total -= TOTAL_OF[masks[cell]]
        for cell in _listed(balance.outies ^ outies):
            total += TOTAL_OF[masks[cell]]
        total = total if innies else -total
        cells = _listed(innies | outies)
        before = tuple([masks[cell] for cell in cells])
        if not mixed and total > 0 and _all_differ(innies | outies):
            after = squeezed(before, total)[0]
        else:
            signs = tuple([-1 if mixed and outies >> cell & 1 else 1 for cell in cells])
            after = balanced(before, signs, total)
        if after != before:
            yield Narrowing(cells, after), balance, total


def unit_squeezes(cages: Cages, masks: Masks) -> Iterator[tuple[Narrowing, int, list[Cage]]]:
    """Digits in no way of sharing 1 to 9 between a unit's whole cages and its other cells."""
    for unit in BOXES_FIRST:
        inside = [c for c in cages if c.total != UNSTATED and not _set(c.cells) & ~IN_UNIT[unit]]
        caged = [cell for cage in inside for cell in cage.cells]
        if not any(masks[cell] & masks[cell] - 1 for cell in caged):
            continue
        rest = tuple(cell for cell in UNITS[unit] if cell not in caged)
        parts = [*inside, Cage(45 - sum(cage.total for cage in inside), rest)]
        cells = [*caged, *rest]
        before = tuple((total, tuple([masks[c] for c in part])) for total, part in parts if part)
        if (after := _shared_out(before)) != [masks[cell] for cell in cells]:
            yield Narrowing(cells, after), unit, inside


@lru_cache(maxsize=256)
def _shared_out(parts: tuple[tuple[int, tuple[int, ...]], ...]) -> list[int]:
    ways: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for total, masks in parts:
        sets = list(each_set(squeezed(masks, total)[1]))
        ways = [(used | one, (*way, one)) for used, way in ways for one in sets if not used & one]
    return [
        mask
        for index, (_, masks) in enumerate(parts)
        for mask in squeezed_to(masks, list({way[index] for _, way in ways}))
    ]


_listed = lru_cache(maxsize=2048)(cells_in)
_set = lru_cache(maxsize=256)(set_of)


@lru_cache(maxsize=1024)
def _seeing(cells: int) -> list[int]:
    return cells_in(seen_by_all(cells))


@lru_cache(maxsize=2048)
def _all_differ(cells: int) -> bool:
    return all(cells & ~SEEN_FROM[cell] == 1 << cell for cell in cells_in(cells))


@lru_cache(maxsize=512)
def _crossings(cells: tuple[int, ...]) -> list[tuple[int, list[int], list[int]]]:
    """Each unit with several of these cells, those cells, and its others."""
    cage = set_of(cells)
    return [
        (unit, cells_in(IN_UNIT[unit] & cage), cells_in(IN_UNIT[unit] & ~cage))
        for unit in BOXES_FIRST
        if (IN_UNIT[unit] & cage).bit_count() > 1
    ]
