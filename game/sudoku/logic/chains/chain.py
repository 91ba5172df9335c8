"""What the searches for chains return.

A *node* is a set of candidates for one digit, and is true when one of them is. A *strong link* is a
pair of nodes of which at least one is true, and a *weak link* is a pair of which at most one is.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from lafortuna.game.sudoku.logic.position import Position

from .bits import CHOICES, clashing_with, indices, live_in, rivals_for

Nodes = tuple[int, ...]  # false, true, false... true, so each two make a strong link


def size_of(nodes: Nodes) -> int:
    return sum(map(int.bit_count, nodes))


def victims_of(position: Position, ends: Iterable[int]) -> int:
    """The candidates that are false whichever of these nodes is true."""
    return clashing_with(reduce(or_, ends), live_in(position), rivals_for(position.puzzle.peers))


class ForcingChain(NamedTuple):
    choice: int  # its number in CHOICES
    branches: Mapping[int, Nodes]  # by candidate, the nodes that it makes false and true
    victims: int  # the candidates that clash with the end of every branch

    @classmethod
    def of(cls, position: Position, choice: int, chains: Sequence[Nodes]) -> "ForcingChain":
        """From a chain for each live candidate of the choice, in order."""
        options = sorted(indices(CHOICES[choice] & live_in(position)))
        branches = dict(zip(options, chains, strict=True))
        ends = (nodes[-1] if nodes else 1 << option for option, nodes in branches.items())
        return cls(choice, branches, victims_of(position, ends))

    @property
    def size(self) -> int:
        return sum(1 + size_of(nodes) for nodes in self.branches.values())
