"""Which candidates of some cells can help to make a total.

The sets of digits that the first few cells can hold are kept in one number, with bit m for the
mask m. Adding a digit to every set is then a single shift.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from lafortuna.game.sudoku.cages import combinations_for
from lafortuna.game.sudoku.grid import ALL_DIGITS, DIGITS, digits_in, mask_of

_LACKING = {
    mask_of(digit): sum(1 << mask for mask in range(512) if not mask & mask_of(digit))
    for digit in DIGITS
}
_BITS = [[(bit, sets) for bit, sets in _LACKING.items() if mask & bit] for mask in range(512)]
_ZERO = 81  # the bit for a running total of nothing, with room to subtract


@lru_cache(maxsize=4096)
def squeezed(masks: tuple[int, ...], total: int, needed: int = 0) -> tuple[tuple[int, ...], int]:
    """For different digits that include the `needed` ones: what is left of the masks, and the sets.

    With no way to make the total, nothing is left.
    """
    return _narrowed(masks, _goals(len(masks), total, needed))


def squeezed_to(masks: tuple[int, ...], sets: list[int]) -> tuple[int, ...]:
    """What is left of the masks if the cells hold one of these sets of digits."""
    return _narrowed(masks, sum(1 << mask for mask in sets))[0]


def each_set(sets: int) -> Iterator[int]:
    while sets:
        mask = sets.bit_length() - 1
        yield mask
        sets ^= 1 << mask


@lru_cache(maxsize=4096)
def in_every(sets: int) -> int:
    """The digits that all of these sets have."""
    return sum(bit for bit, lacking in _BITS[ALL_DIGITS] if not sets & lacking)


@lru_cache(maxsize=4096)
def balanced(masks: tuple[int, ...], signs: tuple[int, ...], total: int) -> tuple[int, ...]:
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
