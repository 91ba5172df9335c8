"""Strong links: pairs of nodes of which at least one is true.

A *node* is a set of candidates for one digit, and is true when one of them is.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from lafortuna.game.sudoku.grid import BOXES, COLUMNS, ROWS, UNITS, digits_in
from lafortuna.game.sudoku.logic.classic.subsets import groups_in
from lafortuna.game.sudoku.logic.position import Position

from .bits import CELL_CHOICES, UNIT_CHOICES

Pair = tuple[int, int]

LARGEST_SET = 5  # cells in an almost locked set; a learner cannot take in more


def _crossings() -> Iterator[tuple[int, ...]]:
    """By unit, its threes of cells that share both a box and a line."""
    for unit in UNITS:
        shared = (set(unit) & set(other) for other in (ROWS + COLUMNS if unit in BOXES else BOXES))
        yield tuple(sum(1 << cell for cell in cells) for cells in shared if cells)


_CROSSINGS = tuple(_crossings())


def _pairs(live: int, choices: tuple[int, ...]) -> list[Pair]:
    twos = [left for choice in choices if (left := live & choice).bit_count() == 2]
    return [(two & -two, two & two - 1) for two in twos]


def in_cells(live: int) -> list[Pair]:
    """The candidates of each cell that has just two."""
    return _pairs(live, CELL_CHOICES)


def in_units(live: int) -> list[Pair]:
    """The places of each digit that has just two in a unit."""
    return _pairs(live, UNIT_CHOICES)


def between_groups(live: int) -> list[Pair]:
    """A digit's places in a unit, when they lie in just two crossings of a box and a line."""
    pairs = []
    for number, choice in enumerate(UNIT_CHOICES):
        if 2 < (left := live & choice).bit_count() <= 6:
            layer, unit = divmod(number, 27)
            groups = [group for cells in _CROSSINGS[unit] if (group := left & cells << 81 * layer)]
            for a, b in combinations(groups, 2):
                if a | b == left and left not in (a, b):
                    # In a box they may share a cell, which can then count for either.
                    pairs += [(a, b & ~a), (a & ~b, b)] if a & b else [(a, b)]
    return pairs


class AlmostLockedSet(NamedTuple):
    """N cells of a unit with N + 1 digits. At most one of the digits can be missing from them."""

    cells: int
    nodes: tuple[int, ...]  # by digit, its candidates in the cells; any two are strongly linked


def almost_locked_sets(position: Position) -> list[AlmostLockedSet]:
    """Smallest first, starting with the cells that have two candidates."""
    found: dict[int, int] = {}
    for unit in range(len(UNITS)):
        groups = groups_in(position, unit)
        empty, _ = max(groups)
        # A set that leaves out one cell of its unit says no more than that cell does.
        for size in range(1, min(LARGEST_SET, max(1, empty - 2)) + 1):
            found.update(groups.get((size, size + 1), ()))
    places = position.places
    sets = [
        AlmostLockedSet(cells, tuple((places[d] & cells) << 81 * (d - 1) for d in digits_in(mask)))
        for cells, mask in found.items()
    ]
    return sorted(sets, key=lambda each: len(each.nodes))


def in_sets(sets: Iterable[AlmostLockedSet]) -> list[Pair]:
    return [pair for each in sets for pair in combinations(each.nodes, 2)]
