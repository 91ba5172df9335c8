"""Puzzles for the solver's tests, made without the code under test."""

from random import Random

from tests.support.reference import PEERS, solutions


def full_grid(random: Random) -> bytes:
    grid = bytearray(81)
    for box in range(3):
        for index, digit in enumerate(random.sample(range(1, 10), 9)):
            grid[30 * box + 9 * (index // 3) + index % 3] = digit
    return solutions(bytes(grid), 1)[0]


def thinned(random: Random, givens: int) -> bytes:
    """Has a solution: usually one with many givens, and several with few."""
    kept = set(random.sample(range(81), givens))
    return bytes(digit if cell in kept else 0 for cell, digit in enumerate(full_grid(random)))


def spoiled(random: Random, givens: int) -> bytes:
    """Has a random given that clashes with no other, so often it takes a search to refute."""
    grid = bytearray(thinned(random, givens))
    choices = [
        (cell, digit)
        for cell in range(81)
        for digit in sorted(set(range(1, 10)) - {grid[peer] for peer in PEERS[cell]})
        if not grid[cell]
    ]
    cell, digit = random.choice(choices)
    grid[cell] = digit
    return bytes(grid)


def assortment(count: int) -> list[bytes]:
    """Puzzles with no, one and many solutions."""
    random = Random(1)
    makers = [thinned, spoiled]
    return [random.choice(makers)(random, random.randint(24, 55)) for _ in range(count)]


def as_text(grid: bytes, empty: str = ".") -> bytes:
    return "".join(str(digit or empty) for digit in grid).encode()


def as_lines(grids: list[bytes]) -> bytes:
    return b"".join(as_text(grid) + b"\n" for grid in grids)
