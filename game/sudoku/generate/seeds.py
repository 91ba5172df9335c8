"""Seeds, from which puzzles are made."""

SEEDS = 2**64


def next_seed(seed: int) -> int:
    """An odd stride visits every seed before it repeats, and keeps the runs of near seeds apart."""
    return (seed + 0xD1342543DE82EF95) % SEEDS
