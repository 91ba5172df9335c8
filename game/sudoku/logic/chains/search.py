"""The search for the shortest chain whose links are strong and weak by turns."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .bits import indices
from .links import Pair


class Chain(NamedTuple):
    nodes: tuple[int, ...]  # false, true, false... true: so one of the ends is true
    victims: int  # the candidates that clash with both ends


class Web:
    """Nodes are numbered here, so that a set of them is an integer too."""

    def __init__(self, pairs: Iterable[Pair], live: int, rivals: tuple[int, ...]) -> None:
        numbers: dict[int, int] = {}
        self._strong: dict[int, int] = defaultdict(int)
        for first, second in pairs:
            a = numbers.setdefault(first, len(numbers))
            b = numbers.setdefault(second, len(numbers))
            self._strong[a] |= 1 << b
            self._strong[b] |= 1 << a
        self._nodes = list(numbers)
        self._clashes = []  # by node, the candidates that are false when it is true
        by_top = defaultdict(list)
        for number, node in enumerate(self._nodes):
            clashes = live
            for index in indices(node):
                clashes &= rivals[index]
            self._clashes.append(clashes)
            by_top[node.bit_length() - 1].append((number, node))
        tops = sum(1 << top for top in by_top)
        self._weak = []
        self._onward = []  # by node, those that one weak and one strong link make true with it
        for clashes in self._clashes:
            weak = onward = 0
            for top in indices(clashes & tops):
                for number, node in by_top[top]:
                    if node & clashes == node:
                        weak |= 1 << number
                        onward |= self._strong[number]
            self._weak.append(weak)
            self._onward.append(onward)

    def shortest(self, most_links: int = 729) -> Chain | None:
        """With the fewest strong links, then the fewest candidates, then the most victims."""
        # Every start advances a link at a time, so none is followed further than need be.
        walks = [(start, [ends], ends) for start, ends in self._strong.items()]
        clashes, onward = self._clashes, self._onward
        for _ in range(most_links):
            found, longer = [], []
            for start, layers, seen in walks:
                reached = 0
                for end in indices(layers[-1]):
                    reached |= onward[end]
                    if end >= start and (victims := clashes[start] & clashes[end]):
                        found.append(Chain(self._path(start, layers, end), victims))
                if reached := reached & ~seen:
                    longer.append((start, [*layers, reached], seen | reached))
            if found:
                return min(found, key=_effort)
            if not (walks := longer):
                break
        return None

    def _path(self, start: int, layers: list[int], end: int) -> tuple[int, ...]:
        path = [end]
        for layer in reversed(layers[:-1]):
            # The lowest numbers came first among the pairs, which is where the simplest are.
            before = min(n for n in indices(layer) if self._onward[n] >> path[-1] & 1)
            path += [min(indices(self._weak[before] & self._strong[path[-1]])), before]
        return tuple(self._nodes[number] for number in (start, *reversed(path)))


def _effort(chain: Chain) -> tuple[int, int]:
    return sum(node.bit_count() for node in chain.nodes), -chain.victims.bit_count()
