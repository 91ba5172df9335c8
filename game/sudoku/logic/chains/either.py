"""A strong link together with its reason, which a proof needs in order to explain it."""

from collections.abc import Sequence
from typing import NamedTuple

from lafortuna.game.sudoku.grid import ALL_DIGITS
from lafortuna.game.sudoku.logic.cellsets import IN_UNIT, UNITS_OF, cells_of, marks_among
from lafortuna.game.sudoku.logic.claims import Candidate
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.native.grader import LARGEST_SET, sets_in

from .bits import candidates_in

Node = tuple[Candidate, ...]  # one digit in one or more cells; it is true when one of them is


class Either(NamedTuple):
    """If `off` is false, `on` is true. Without a unit or a set, they are all that a cell has."""

    off: Node
    on: Node
    unit: int | None = None  # it has no other place for their digit
    almost_locked: tuple[Candidate, ...] = ()  # the candidates of a set that has both nodes

    def reversed(self) -> "Either":
        return self._replace(off=self.on, on=self.off)


def explained(position: Position, nodes: Sequence[int]) -> list[Either]:
    """The strong links between the first and second nodes, the third and fourth, and so on."""
    pairs = zip(nodes[::2], nodes[1::2], strict=True)
    return [_explained(position, off, on) for off, on in pairs]


def _explained(position: Position, off: int, on: int) -> Either:
    link = Either(candidates_in(off), candidates_in(on))
    both = link.off + link.on
    cells, (cell, digit) = cells_of(both), both[0]
    if digit == link.on[0].digit:
        places = position.places[digit]
        return link._replace(unit=next(u for u in UNITS_OF[cell] if places & IN_UNIT[u] == cells))
    if cells.bit_count() == 1 and position.candidates[cell].bit_count() == 2:
        return link
    return link._replace(almost_locked=marks_among(position, ALL_DIGITS, _set_with(position, link)))


def _set_with(position: Position, link: Either) -> int:
    """The smallest almost locked set whose places for the link's two digits are its two nodes."""
    nodes = [(position.places[node[0].digit], cells_of(node)) for node in (link.off, link.on)]
    fitting = (
        cells
        for unit in UNITS_OF[link.off[0].cell]
        for cells, _ in sets_in(position.packed, unit, LARGEST_SET)
        if all(places & cells == node for places, node in nodes)
    )
    return min(fitting, key=int.bit_count)
