"""Seeds, from which puzzles are made."""

from random import Random

SEEDS = 2**64


def next_seed(seed: int) -> int:
    """The stride is odd to visit every seed, and large so that runs from nearby seeds differ."""
    return (seed + 0xD1342543DE82EF95) % SEEDS


def draw_seed(chance: Random) -> int:
    """Of Random's methods, only random() is promised to give the same numbers in every Python."""
    return int(chance.random() * 2**53)
