"""Subsets: N cells of a unit that share exactly N digits."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from itertools import combinations
from operator import itemgetter

from lafortuna.game.sudoku.grid import ALL_DIGITS, UNIT_NAMES, UNITS, digits_in
from lafortuna.game.sudoku.logic.cellsets import (
    BOXES_FIRST,
    IN_UNIT,
    marks,
    marks_among,
)
from lafortuna.game.sudoku.logic.claims import Candidate, OneOf
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Proof, say
from lafortuna.game.sudoku.logic.wording import (
    NUMBERS,
    cell_list,
    conclusion,
    digit_list,
)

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


# By (cells, digits): each group with those counts, as its set of cells and its mask of digits.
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
            if victims := marks_among(position, mask, IN_UNIT[unit] & ~cells):
                prove = partial(_prove_naked, position, unit, cells, mask, victims)
                return Finding(prove, eliminations=victims)
    return None


def hidden_subset(position: Position, size: int) -> Finding | None:
    for unit in BOXES_FIRST:
        # It is what is left when the unit's other empty cells are a naked subset.
        groups = groups_in(position, unit)
        empty, missing = groups[max(groups)][0]
        count = empty.bit_count()
        for others, taken in groups.get((count - size, count - size), ()):
            cells, mask = empty ^ others, missing ^ taken
            if victims := marks_among(position, ALL_DIGITS & ~mask, cells):
                prove = partial(_prove_hidden, position, unit, cells, mask, victims)
                return Finding(prove, eliminations=victims)
    return None


def each_is_held(position: Position, mask: int, cells: int) -> list[OneOf]:
    """The claims that every one of these digits is in one of these cells."""
    return [OneOf(marks(digit, position.places[digit] & cells)) for digit in digits_in(mask)]


def _prove_naked(
    position: Position, unit: int, cells: int, mask: int, victims: tuple[Candidate, ...]
) -> Proof:
    count, place = NUMBERS[cells.bit_count()], UNIT_NAMES[unit]
    pattern = marks_among(position, mask, cells)
    if cells.bit_count() == 2:
        shared_out = "one is {} and the other is {}".format(*digits_in(mask))
    else:
        shared_out = f"between them they take {digit_list(mask)}"
    sentences = (
        say(f"{cell_list(cells)} can only be {digit_list(mask, 'or')}.", pattern=pattern),
        say(
            f"They are in {place} and must differ, so {shared_out}.",
            *each_is_held(position, mask, cells),
            units=[unit],
            pattern=pattern,
        ),
    )
    reason = say(f"No other cell in {place} can have those digits.", units=[unit], pattern=pattern)
    where = f"In {place}, look for {count} cells with few candidates."
    return Proof(where, frozenset(UNITS[unit]), (*sentences, *conclusion(reason, victims)))


def _prove_hidden(
    position: Position, unit: int, cells: int, mask: int, victims: tuple[Candidate, ...]
) -> Proof:
    count, place = NUMBERS[cells.bit_count()], UNIT_NAMES[unit]
    confined = say(
        f"In {place}, the digits {digit_list(mask)} can only go in {cell_list(cells)}.",
        *each_is_held(position, mask, cells),
        units=[unit],
    )
    reason = say(
        f"Those {count} digits fill the {count} cells, and leave no room for any other.",
        pattern=marks_among(position, mask, cells),
    )
    where = f"In {place}, look for {count} digits with few places."
    return Proof(where, frozenset(UNITS[unit]), (confined, *conclusion(reason, victims)))
