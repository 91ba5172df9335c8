"""Patterns made of almost locked sets (ALS): ALS-XZ, ALS-XY-Wing and Death Blossom.

Two sets are *joined* by a digit when all its places in one see all its places in the other, so that
only one of the sets can hold it. Solvers call that digit a restricted common candidate.
"""

from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.native.grader import find_blossom, find_joined_sets

from .alternating import chain_finding
from .bits import CANDIDATES
from .chain import ForcingChain
from .forcing import forcing_finding

_PETALS = range(3, 5)  # with two petals, it would be an ALS-XY-Wing


def als_xz(position: Position) -> Finding | None:
    """Two sets are joined by x. One of them lacks x, so it must hold z."""
    return _joined(position, 2, "two almost locked sets")


def als_xy_wing(position: Position) -> Finding | None:
    """A middle set is joined to one set by x and to another by y. One of those must hold z."""
    return _joined(position, 3, "three almost locked sets")


def death_blossom(position: Position) -> Finding | None:
    """Each candidate of a cell, the stem, takes its digit from a set, which must then hold z."""
    found = find_blossom(position.packed, _PETALS)
    return forcing_finding(position, ForcingChain.of(position, *found)) if found else None


def _joined(position: Position, count: int, sought: str) -> Finding | None:
    if not (nodes := find_joined_sets(position.packed, count)):
        return None
    return chain_finding(position, nodes, sought, digit=CANDIDATES[nodes[0].bit_length() - 1].digit)
