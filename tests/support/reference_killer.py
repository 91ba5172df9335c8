"""A plain Killer solver that shares nothing with the C one, to give a second opinion on it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tests.support import reference

Cages = Sequence[tuple[int, Sequence[int]]]


def is_solution(givens: bytes, cages: Cages, solution: bytes) -> bool:
    return reference.is_solution(givens, solution) and all(_fits(solution, *c) for c in cages)


def solutions(givens: bytes, cages: Cages, limit: int) -> list[bytes]:
    """Up to `limit` solutions. It is quick only if there are many givens."""
    clash = any(givens[c] == givens[p] != 0 for c in range(81) for p in reference.PEERS[c])
    return [] if clash else list(islice(_search(bytearray(givens), cages), limit))


def _fits(grid: bytes | bytearray, total: int, cells: Sequence[int]) -> bool:
    """Whether the cage has no repeat and can still make its total, if one is stated."""
    digits = [grid[cell] for cell in cells if grid[cell]]
    empty = len(cells) - len(digits)
    in_reach = total == 0 or empty <= total - sum(digits) <= 9 * empty
    return in_reach and len(set(digits)) == len(digits)


def _search(grid: bytearray, cages: Cages) -> Iterator[bytes]:
    if not all(_fits(grid, *cage) for cage in cages):
        return
    candidates = {
        cell: reference.DIGITS - {grid[peer] for peer in reference.PEERS[cell]}
        for cell in range(81)
        if not grid[cell]
    }
    if not candidates:
        yield bytes(grid)
        return
    cell = min(candidates, key=lambda empty: len(candidates[empty]))
    for digit in sorted(candidates[cell]):
        grid[cell] = digit
        yield from _search(grid, cages)
    grid[cell] = 0
