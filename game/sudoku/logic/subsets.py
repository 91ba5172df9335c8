"""So many cells of a unit that share just so many digits."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from ..grid import ALL_DIGITS, DIGITS, UNIT_NAMES, UNITS, mask_of
from .cellsets import BOXES_FIRST, IN_UNIT, cells_in, marks_among, set_of
from .position import Position
from .step import Step
from .words import cell_list, digit_list

_NAMES = {2: "Pair", 3: "Triple", 4: "Quad"}
_NAKED_RATINGS = {2: 3.0, 3: 3.6, 4: 5.0}
_HIDDEN_RATINGS = {2: 3.4, 3: 4.0, 4: 5.4}


def tight_groups(options: Mapping[int, int], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each `size` keys whose masks have only `size` bits between them, with those bits."""
    few = [key for key, mask in options.items() if 0 < mask.bit_count() <= size]
    for group in combinations(few, size):
        union = 0
        for key in group:
            union |= options[key]
        if union.bit_count() == size:
            yield group, union


def naked_subset(position: Position, size: int) -> Step | None:
    for unit in BOXES_FIRST:
        options = {cell: position.candidates[cell] for cell in UNITS[unit]}
        for group, mask in tight_groups(options, size):
            cells, name = set_of(group), UNIT_NAMES[unit]
            if victims := marks_among(position, mask, IN_UNIT[unit] & ~cells):
                return Step(
                    f"Naked {_NAMES[size]}",
                    _NAKED_RATINGS[size],
                    f"In {name}, look for {size} cells with few candidates.",
                    f"{cell_list(cells)} can only be {digit_list(mask, 'or')}. These {size} cells "
                    f"use up all {size} digits, so no other cell in {name} can have them.",
                    frozenset(UNITS[unit]),
                    eliminations=victims,
                    cells=frozenset(group),
                    pattern=marks_among(position, mask, cells),
                )
    return None


def hidden_subset(position: Position, size: int) -> Step | None:
    for unit in BOXES_FIRST:
        options = {digit: position.places[digit] & IN_UNIT[unit] for digit in DIGITS}
        for digits, cells in tight_groups(options, size):
            mask, name = sum(map(mask_of, digits)), UNIT_NAMES[unit]
            if victims := marks_among(position, ALL_DIGITS & ~mask, cells):
                return Step(
                    f"Hidden {_NAMES[size]}",
                    _HIDDEN_RATINGS[size],
                    f"In {name}, look for {size} digits with few places.",
                    f"In {name}, {digit_list(mask)} can only go in {cell_list(cells)}. These "
                    f"{size} digits fill all {size} cells, so no other digit can go there.",
                    frozenset(UNITS[unit]),
                    eliminations=victims,
                    cells=frozenset(cells_in(cells)),
                    pattern=marks_among(position, mask, cells),
                )
    return None
