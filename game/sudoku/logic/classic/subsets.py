"""So many cells of a unit that share just so many digits."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from operator import itemgetter

from lafortuna.game.sudoku.grid import ALL_DIGITS, UNIT_NAMES, UNITS
from lafortuna.game.sudoku.logic.cellsets import BOXES_FIRST, IN_UNIT, cells_in, marks_among
from lafortuna.game.sudoku.logic.deduction import Finding, summary
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.wording import cell_list, digit_list

_MASKS_OF = [itemgetter(*unit) for unit in UNITS]


def tight_groups(options: Mapping[int, int], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each `size` keys whose masks have only `size` bits between them, with those bits."""
    few = [key for key, mask in options.items() if 0 < mask.bit_count() <= size]
    for group in combinations(few, size):
        union = 0
        for key in group:
            union |= options[key]
        if union.bit_count() == size:
            yield group, union


# By (cells, digits): the groups of so many cells with so many digits, as the cells and the digits.
_Groups = dict[tuple[int, int], list[tuple[int, int]]]


def groups_in(position: Position, unit: int) -> _Groups:
    """The unit's groups of empty cells that have no digit to spare, or just one."""
    return _groups(unit, _MASKS_OF[unit](position.candidates))


@lru_cache(maxsize=256)  # most steps leave most units as they were
def _groups(unit: int, masks: tuple[int, ...]) -> _Groups:
    every = [(0, 0)]
    for cell, mask in zip(UNITS[unit], masks, strict=True):
        if mask:
            every += [(cells | 1 << cell, union | mask) for cells, union in every]
    groups: _Groups = {}
    for cells, union in every:
        if (digits := union.bit_count()) <= (size := cells.bit_count()) + 1:
            groups.setdefault((size, digits), []).append((cells, union))
    return groups


def naked_subset(position: Position, size: int) -> Finding | None:
    for unit in BOXES_FIRST:
        for cells, mask in groups_in(position, unit).get((size, size), ()):
            name = UNIT_NAMES[unit]
            if victims := marks_among(position, mask, IN_UNIT[unit] & ~cells):
                return summary(
                    f"In {name}, look for {size} cells with few candidates.",
                    f"{cell_list(cells)} can only be {digit_list(mask, 'or')}. These {size} cells "
                    f"use up all {size} digits, so no other cell in {name} can have them.",
                    frozenset(UNITS[unit]),
                    eliminations=victims,
                    cells=frozenset(cells_in(cells)),
                    pattern=marks_among(position, mask, cells),
                )
    return None


def hidden_subset(position: Position, size: int) -> Finding | None:
    for unit in BOXES_FIRST:
        # It is what is left when the unit's other empty cells are a naked subset.
        groups = groups_in(position, unit)
        empty, missing = groups[max(groups)][0]
        count = empty.bit_count()
        for others, taken in groups.get((count - size, count - size), ()):
            cells, mask, name = empty ^ others, missing ^ taken, UNIT_NAMES[unit]
            if victims := marks_among(position, ALL_DIGITS & ~mask, cells):
                return summary(
                    f"In {name}, look for {size} digits with few places.",
                    f"In {name}, {digit_list(mask)} can only go in {cell_list(cells)}. These "
                    f"{size} digits fill all {size} cells, so no other digit can go there.",
                    frozenset(UNITS[unit]),
                    eliminations=victims,
                    cells=frozenset(cells_in(cells)),
                    pattern=marks_among(position, mask, cells),
                )
    return None
