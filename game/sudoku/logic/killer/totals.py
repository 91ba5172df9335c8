"""Which candidates of some cells can help to make a total.

A combination is a set of different digits, written as a mask. A set of combinations is kept in one
number, with bit m for the mask m. Adding a digit to every combination is then a single shift.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from lafortuna.game.sudoku.cages import combinations_for
from lafortuna.game.sudoku.grid import ALL_DIGITS, DIGITS, digits_in, mask_of

_LACKING = {
    mask_of(digit): sum(1 << mask for mask in range(512) if not mask & mask_of(digit))
    for digit in DIGITS
}
_BITS = [[(bit, sets) for bit, sets in _LACKING.items() if mask & bit] for mask in range(512)]
_ZERO = 81  # the bit that stands for a running total of 0, which leaves room for negative ones


@lru_cache(maxsize=4096)
def fit_total(masks: tuple[int, ...], total: int, needed: int = 0) -> tuple[tuple[int, ...], int]:
    """What is left of the masks, and the set of combinations that the cells can still take.

    The digits must differ and include the `needed` ones. If they cannot, nothing is left.
    """
    return _narrowed(masks, _goals(len(masks), total, needed))


def fit_combinations(masks: tuple[int, ...], combinations: Iterable[int]) -> tuple[int, ...]:
    """What is left of the masks if the cells hold one of these combinations."""
    return _narrowed(masks, sum(1 << mask for mask in set(combinations)))[0]


def each_combination(sets: int) -> Iterator[int]:
    while sets:
        mask = sets.bit_length() - 1
        yield mask
        sets ^= 1 << mask


@lru_cache(maxsize=4096)
def in_every(sets: int) -> int:
    """The digits that all of these combinations have."""
    return sum(bit for bit, lacking in _BITS[ALL_DIGITS] if not sets & lacking)


@lru_cache(maxsize=4096)
def fit_signed_total(masks: tuple[int, ...], signs: tuple[int, ...], total: int) -> tuple[int, ...]:
    """What is left of the masks if each digit is added or subtracted, and digits may repeat."""
    reached = [1 << _ZERO]
    for mask, sign in zip(masks, signs, strict=True):
        sums = 0
        for digit in digits_in(mask):
            sums |= reached[-1] << digit if sign > 0 else reached[-1] >> digit
        reached.append(sums)
    wanted, kept = reached.pop() & 1 << max(0, _ZERO + total), []
    for mask, sign in zip(masks[::-1], signs[::-1], strict=True):
        before, left, sums = reached.pop(), 0, 0
        for digit in digits_in(mask):
            if found := before & (wanted >> digit if sign > 0 else wanted << digit):
                left |= 1 << digit - 1
                sums |= found
        wanted = sums
        kept.append(left)
    return tuple(kept[::-1])


@cache
def _goals(size: int, total: int, needed: int) -> int:
    return sum(1 << mask for mask in combinations_for(size, total) if mask & needed == needed)


def _narrowed(masks: tuple[int, ...], goals: int) -> tuple[tuple[int, ...], int]:
    reached = [1]
    for mask in masks:
        before, sets = reached[-1], 0
        for bit, lacking in _BITS[mask]:
            sets |= (before & lacking) << bit
        reached.append(sets)
    wanted = possible = reached.pop() & goals
    kept = []
    for mask in masks[::-1]:
        before, left, sets = reached.pop(), 0, 0
        for bit, lacking in _BITS[mask]:
            if found := wanted >> bit & lacking & before:
                left |= bit
                sets |= found
        wanted = sets
        kept.append(left)
    return tuple(kept[::-1]), possible
