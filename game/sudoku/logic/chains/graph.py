"""The graph of strong and weak links, and the searches through it. Nothing here makes words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from lafortuna.game.sudoku.puzzle import CancelCheck

from .bits import CHOICES, clashing_with, indices
from .links import Pair


class Chain(NamedTuple):
    nodes: tuple[int, ...]  # false, true, false... true: so one of the ends is true
    victims: int  # the candidates that clash with both ends

    @property
    def size(self) -> int:
        return sum(node.bit_count() for node in self.nodes)


class ForcingChain(NamedTuple):
    choice: int  # its number in CHOICES
    branches: Mapping[int, tuple[int, ...]]  # by candidate, the nodes that it makes false and true
    victims: int  # the candidates that clash with the end of every branch

    @property
    def size(self) -> int:
        return sum(1 + sum(map(int.bit_count, nodes)) for nodes in self.branches.values())


class LinkGraph:
    """Nodes are numbered here, so that a set of them is an integer too.

    Earlier pairs get lower numbers and are preferred, so the simplest links should come first.
    """

    def __init__(self, pairs: Iterable[Pair], live: int, rivals: tuple[int, ...]) -> None:
        self._live, self._rivals = live, rivals
        numbers: dict[int, int] = {}
        self._strong: dict[int, int] = defaultdict(int)
        for first, second in pairs:
            a = numbers.setdefault(first, len(numbers))
            b = numbers.setdefault(second, len(numbers))
            self._strong[a] |= 1 << b
            self._strong[b] |= 1 << a
        self._nodes = list(numbers)
        self._by_top = defaultdict(list)  # the nodes, by their highest candidate
        for number, node in enumerate(self._nodes):
            self._by_top[node.bit_length() - 1].append((number, node))
        self._tops = sum(1 << top for top in self._by_top)
        self._forcing: list[ForcingChain | None] = []  # the answer, once it has been sought
        self._known: dict[int, tuple[int, int]] = {}
        # By node, when it is true: the false candidates, the false nodes, and the true nodes.
        self._clashes = [clashing_with(node, live, rivals) for node in self._nodes]
        effects = [self._effects(clashes) for clashes in self._clashes]
        self._weak, self._onward = [off for off, _ in effects], [on for _, on in effects]

    def _effects(self, false: int) -> tuple[int, int]:
        """The nodes that are false when these candidates are, and their strong links' far ends."""
        if false not in self._known:
            off = on = 0
            for top in indices(false & self._tops):
                for number, node in self._by_top[top]:
                    if node & false == node:
                        off |= 1 << number
                        on |= self._strong[number]
            self._known[false] = off, on
        return self._known[false]

    def shortest_chains(self, most_links: int = 729) -> list[Chain]:
        """Those with the fewest strong links. The first has fewest candidates and most victims."""
        # Every start advances a link at a time, so none is followed further than need be.
        walks = [(start, [ends], ends) for start, ends in self._strong.items()]
        clashes, onward = self._clashes, self._onward
        for _ in range(most_links):
            found, longer = [], []
            for start, layers, seen in walks:
                reached, own = 0, clashes[start]
                for end in indices(layers[-1]):
                    reached |= onward[end]
                    if end >= start and (victims := own & clashes[end]):
                        found.append(Chain((self._nodes[start], *self._path(layers, end)), victims))
                if reached := reached & ~seen:
                    longer.append((start, [*layers, reached], seen | reached))
            if found:
                return sorted(found, key=lambda chain: (chain.size, -chain.victims.bit_count()))
            if not (walks := longer):
                break
        return []

    def shortest_forcing_chain(self, check_cancelled: CancelCheck) -> ForcingChain | None:
        """A cell or unit whose every candidate leads by a chain to the same elimination."""
        if not self._forcing:
            self._forcing.append(self._search_forcing(check_cancelled))
        return self._forcing[0]

    def _search_forcing(self, check_cancelled: CancelCheck) -> ForcingChain | None:
        live = self._live
        choices = [(n, list(indices(c & live))) for n, c in enumerate(CHOICES) if c & live]
        # By candidate, for each number of strong links: the new true nodes, and all that is false.
        layers = {index: [self._effects(self._rivals[index] & live)[1]] for index in indices(live)}
        false = {index: [self._rivals[index] & live] for index in layers}
        seen = {index: own[0] for index, own in layers.items()}
        found: list[tuple[int, int, int]] = []
        rounds_left = 2  # the best is not always among those whose longest branch is shortest
        while rounds_left and any(own[-1] for own in layers.values()):
            for index, own in layers.items():
                check_cancelled()
                gone, reached = false[index][-1], 0
                for node in indices(own[-1]):
                    gone |= self._clashes[node]
                    reached |= self._onward[node]
                false[index].append(gone)
                own.append(reached & ~seen[index])
                seen[index] |= reached
            found = list(_common_victims(choices, false))
            rounds_left -= bool(found)
        fewest = min((links for links, _, _ in found), default=0)
        best = [
            self._forcing_chain(choice, victim, layers)
            for links, choice, victim in found
            if links == fewest
        ]
        return min(best, key=lambda chain: (chain.size, -chain.victims.bit_count()), default=None)

    def _forcing_chain(
        self, choice: int, victim: int, layers: dict[int, list[int]]
    ) -> ForcingChain:
        branches: dict[int, tuple[int, ...]] = {}
        victims = self._live
        for index in sorted(indices(CHOICES[choice] & self._live)):
            if self._rivals[index] >> victim & 1:
                branches[index], victims = (), victims & self._rivals[index]
                continue
            depth, end = next(
                (depth, min(ends))
                for depth, layer in enumerate(layers[index], 1)
                if (ends := [n for n in indices(layer) if self._clashes[n] >> victim & 1])
            )
            numbers = self._numbers_on_path(layers[index][:depth], end)
            off, _ = self._effects(self._rivals[index] & self._live)
            numbers.insert(0, min(indices(off & self._strong[numbers[0]])))
            branches[index] = tuple(self._nodes[number] for number in numbers)
            victims &= self._clashes[end]
        return ForcingChain(choice, branches, victims)

    def _path(self, layers: list[int], end: int) -> Iterator[int]:
        return (self._nodes[number] for number in self._numbers_on_path(layers, end))

    def _numbers_on_path(self, layers: list[int], end: int) -> list[int]:
        """True and false nodes by turns, from one of the first layer to this one of the last."""
        path = [end]
        for layer in reversed(layers[:-1]):
            before = min(n for n in indices(layer) if self._onward[n] >> path[-1] & 1)
            path += [min(indices(self._weak[before] & self._strong[path[-1]])), before]
        return path[::-1]


def _common_victims(
    choices: list[tuple[int, list[int]]], false: dict[int, list[int]]
) -> Iterator[tuple[int, int, int]]:
    """The strong links needed, the choice, and a candidate that all of its options make false."""
    for choice, options in choices:
        common = ~CHOICES[choice]
        for option in options:
            common &= false[option][-1]
        for victim in indices(common):
            links = sum(not gone >> victim & 1 for option in options for gone in false[option])
            yield links, choice, victim
