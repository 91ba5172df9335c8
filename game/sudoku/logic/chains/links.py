"""Strong links: pairs of nodes of which at least one is true.

A *node* is a set of candidates for one digit, and is true when one of them is.
"""

from collections.abc import Iterator
from itertools import combinations

from lafortuna.game.sudoku.grid import BOXES, COLUMNS, ROWS, UNITS, digits_in
from lafortuna.game.sudoku.logic.position import Position

from .bits import CELL_CHOICES, OF_DIGIT, UNIT_CHOICES

Pair = tuple[int, int]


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


def almost_locked_sets(position: Position, live: int, largest: int) -> list[tuple[int, ...]]:
    """Cells of a unit with one digit more than cells, smallest first, each as a node a digit.

    At most one digit can be missing from them, so any two of the nodes are strongly linked.
    """
    found = {}
    for unit in UNITS:
        empty = [cell for cell in unit if position.candidates[cell]]
        limit = min(largest, len(empty) - 2)
        subsets = [(0, 0, 0)]
        for cell in empty:
            mask, choice = position.candidates[cell], CELL_CHOICES[cell]
            subsets += [
                (size + 1, digits | mask, cells | choice)
                for size, digits, cells in subsets
                if size < limit and (digits | mask).bit_count() <= limit + 1
            ]
        for size, digits, cells in subsets:
            if size > 1 and digits.bit_count() == size + 1:
                found[cells & live] = digits
    sets = [
        tuple(bits & OF_DIGIT[digit - 1] for digit in digits_in(digits))
        for bits, digits in found.items()
    ]
    return sorted(sets, key=len)
