"""Which candidates of some cells can help to make a total.

A combination is a set of different digits, written as a mask. A set of combinations is kept in one
number, with bit m for the mask m.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from lafortuna.game.sudoku.cages import UNSTATED
from lafortuna.game.sudoku.grid import DIGITS, digits_in, mask_of
from lafortuna.native import internal

_LACKING = {
    bit: sum(1 << mask for mask in range(512) if not mask & bit) for bit in map(mask_of, DIGITS)
}


@lru_cache(maxsize=4096)
def fit_total(masks: tuple[int, ...], total: int, needed: int = 0) -> tuple[tuple[int, ...], int]:
    """What is left of the masks, and the set of combinations that the cells can still take.

    The digits must differ and include the `needed` ones. If they cannot, nothing is left.
    """
    return internal.fit_total(masks, total, _holding(needed))


def fit_combinations(masks: tuple[int, ...], combinations: Iterable[int]) -> tuple[int, ...]:
    """What is left of the masks if the cells hold one of these combinations."""
    return internal.fit_total(masks, UNSTATED, sum(1 << mask for mask in set(combinations)))[0]


def each_combination(sets: int) -> Iterator[int]:
    while sets:
        mask = sets.bit_length() - 1
        yield mask
        sets ^= 1 << mask


@cache
def _holding(needed: int) -> int:
    sets = internal.EVERY_COMBINATION
    for digit in digits_in(needed):
        sets &= ~_LACKING[mask_of(digit)]
    return sets
