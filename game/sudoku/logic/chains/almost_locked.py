"""Patterns made of almost locked sets (ALS): ALS-XZ, ALS-XY-Wing and Death Blossom.

Two sets are *joined* by a digit when all its places in one see all its places in the other, so that
only one of the sets can hold it. Solvers call that digit a restricted common candidate.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import combinations, product
from operator import and_, or_
from typing import NamedTuple

from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.puzzle import CancelCheck

from .alternating import chain_finding
from .bits import CELL_CHOICES, OF_DIGIT, clashing_with, indices, live_in, rivals_for
from .forcing import forcing_finding
from .graph import Chain, ForcingChain
from .links import AlmostLockedSet, almost_locked_sets

_PETALS = range(3, 5)  # with two petals, it would be an ALS-XY-Wing


class _Set(NamedTuple):
    als: AlmostLockedSet
    cells: int
    candidates: int
    reach: int  # the candidates elsewhere that see all the set's places for their digit

    def node(self, layer: int) -> int:
        return self.candidates & OF_DIGIT[layer]


def als_xz(position: Position) -> Finding | None:
    """Two sets are joined by x. One of them lacks x, so it must hold z."""
    sets, joins = _joined_sets(position)
    found = [
        (first, second, x, victims)
        for number, first in enumerate(sets)
        for x, others in joins[number].items()
        for second in others
        if (victims := first.reach & second.reach & ~OF_DIGIT[x])
    ]
    if not found:
        return None
    first, second, x, victims = min(found, key=lambda each: _size(*each[:2]))
    z = _layer(victims)
    nodes = first.node(z), first.node(x), second.node(x), second.node(z)
    return _finding(position, nodes, victims, "two almost locked sets", first, second)


def als_xy_wing(position: Position, check_cancelled: CancelCheck) -> Finding | None:
    """A middle set is joined to one set by x and to another by y. One of those must hold z."""
    sets, joins = _joined_sets(position)
    found = []
    for middle, own in zip(sets, joins, strict=True):
        check_cancelled()
        reach = {x: reduce(or_, (each.reach for each in own[x])) for x in own}
        for x, y in combinations(own, 2):
            if common := reach[x] & reach[y] & ~OF_DIGIT[x] & ~OF_DIGIT[y]:
                wings = ([each for each in own[n] if each.reach & common] for n in (x, y))
                found += [
                    (first, middle, last, x, y, victims)
                    for first, last in product(*wings)
                    if (victims := first.reach & last.reach & common)
                    and not first.cells & last.cells
                ]
    if not found:
        return None
    first, middle, last, x, y, victims = min(found, key=lambda each: _size(*each[:3]))
    z = _layer(victims)
    nodes = first.node(z), first.node(x), middle.node(x), middle.node(y), last.node(y), last.node(z)
    return _finding(position, nodes, victims, "three almost locked sets", first, middle, last)


def death_blossom(position: Position, check_cancelled: CancelCheck) -> Finding | None:
    """Each candidate of a cell, the stem, takes its digit from a set, which must then hold z."""
    found = min(_blossoms(position, check_cancelled), key=lambda b: _size(*b[2]), default=None)
    if found is None:
        return None
    stem, options, petals = found
    z = _layer(victims := reduce(and_, (petal.reach for petal in petals)) & ~_digits(options))
    branches = {i: (p.node(i // 81), p.node(z)) for i, p in zip(options, petals, strict=True)}
    chain = ForcingChain(stem, branches, victims & OF_DIGIT[z])
    return forcing_finding(position, chain, sets=[petal.als for petal in petals])


def _blossoms(
    position: Position, check_cancelled: CancelCheck
) -> Iterator[tuple[int, list[int], list[_Set]]]:
    """Each stem, its candidates, and the smallest petal for each that reaches a common victim."""
    live, (sets, _) = live_in(position), _joined_sets(position)
    for stem in CELLS:
        if position.candidates[stem].bit_count() not in _PETALS:
            continue
        check_cancelled()
        options = sorted(indices(live & CELL_CHOICES[stem]))
        petals = [[each for each in sets if each.reach >> option & 1] for option in options]
        common = live & ~_digits(options)
        for own in petals:
            common &= reduce(or_, (each.reach for each in own), 0)
        for victim in indices(common):
            chosen = [next(each for each in own if each.reach >> victim & 1) for own in petals]
            if not any(one.cells & other.cells for one, other in combinations(chosen, 2)):
                yield stem, options, chosen


@lru_cache(maxsize=1)  # all three patterns start from it
def _joined_sets(position: Position) -> tuple[list[_Set], list[dict[int, list[_Set]]]]:
    """The sets, smallest first; and for each, by a digit's layer, those that it joins to it."""
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    sets = []
    with_node: dict[int, list[_Set]] = {}
    for als in almost_locked_sets(position):
        reach = sum(clashing_with(n, live & OF_DIGIT[_layer(n)], rivals) for n in als.nodes)
        sets.append(_Set(als, als.cells, sum(als.nodes), reach))
        for node in als.nodes:
            with_node.setdefault(node, []).append(sets[-1])
    by_layer = [[node for node in with_node if node & layer] for layer in OF_DIGIT]
    facing = {}  # by node, the sets whose places for its digit are all in its sight
    for node, (owner, *_) in with_node.items():
        seen = (other for other in by_layer[_layer(node)] if other & owner.reach == other)
        facing[node] = [each for other in seen for each in with_node[other]]
    joins = [
        {
            _layer(node): apart
            for node in each.als.nodes
            if (apart := [other for other in facing[node] if not other.cells & each.cells])
        }
        for each in sets
    ]
    return sets, joins


def _layer(candidates: int) -> int:
    """One less than the highest digit among them."""
    return (candidates.bit_length() - 1) // 81


def _digits(options: list[int]) -> int:
    return sum(OF_DIGIT[option // 81] for option in options)


def _size(*sets: _Set) -> int:
    return sum(each.cells.bit_count() for each in sets)


def _finding(
    position: Position, nodes: tuple[int, ...], victims: int, sought: str, *sets: _Set
) -> Finding:
    chain = Chain(nodes, victims & OF_DIGIT[_layer(victims)])
    return chain_finding(position, chain, sought, sets=[each.als for each in sets])
