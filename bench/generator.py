"""Making puzzles in C, through Python, on one thread."""

import time
from collections.abc import Callable, Iterator
from statistics import mean

from lafortuna import native

from .peers import Peers, best_by_turns, peer_name, peer_timers
from .report import Figure, percentile


def measure(peers: Peers) -> Iterator[Figure]:
    ours = {"ours": lambda: 1000 * mean(_times(native.generate_minimal, 20_000))}
    times = best_by_turns(ours | peer_timers(peers.minimal, None))
    minimal = times["ours"]
    yield Figure("Minimal puzzles", 1e6 / minimal, "a second")
    for peer in peers.minimal:
        yield Figure(
            f"  against {peer_name(peer)}",
            times[peer] / minimal,
            "x faster",
            3,
            at_least=True,
            binding=True,
        )
    sparse = _times(lambda seed: native.generate(seed, 60), 3000)
    yield Figure("A unique 21-given puzzle, mean", mean(sparse), "ms", 2)
    yield Figure("The same, 99th percentile", percentile(sparse, 99), "ms", 15)


def _times(make: Callable[[int], bytes], count: int) -> list[float]:
    times = []
    for seed in range(count):
        began = time.thread_time()
        make(seed)
        times.append(1000 * (time.thread_time() - began))
    return times
