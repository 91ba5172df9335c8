"""Lays connected cages over a full grid, and changes them at random."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from random import Random

from lafortuna.game.sudoku.grid import BESIDE, CELLS, UNITS, mask_of

from .seeds import pick, shuffled

Shape = tuple[int, ...]  # a cage's cells

_LARGEST = 7  # cells in a cage
_LONGEST_SWAP = 4  # pairs of cells; cages seldom hold every pair of a longer one
_TRIES = 20  # at one change, before it is given up
_BORDERS = [(cell, other) for cell in CELLS for other in BESIDE[cell] if cell < other]
# Two rows of a band, or two columns of a stack.
_LINE_PAIRS = [(UNITS[a], UNITS[b]) for a in range(18) for b in range(a + 1, a // 3 * 3 + 3)]


class Cutter:
    """Its cages have at least two cells, and no digit twice. A method that fails returns none."""

    def __init__(self, solution: bytes, sizes: Sequence[int], chance: Random) -> None:
        self._sizes, self._chance = sizes, chance
        # Cells may share a cage only if they have no bit in common here. The low bits are digits.
        self._clashes = [mask_of(digit) for digit in solution]
        for bit, pairs in enumerate(_swaps(solution), 9):
            for cell in pick(pairs, self._chance):
                self._clashes[cell] |= 1 << bit

    def cut(self, cells: Iterable[int]) -> list[Shape]:
        room = dict.fromkeys(shuffled(cells, self._chance), 0)  # each cell's free neighbours
        for cell in room:
            room[cell] = len(room.keys() & BESIDE[cell])
        shapes: list[list[int]] = []
        while room:
            if len(shape := self._grown(room)) > 1:
                shapes.append(shape)
                continue
            beside = set(BESIDE[shape[0]])
            hosts = [s for s in shapes if not beside.isdisjoint(s) and self._may_share(s + shape)]
            if not hosts:
                return []
            min(hosts, key=len).extend(shape)
        return [tuple(sorted(shape)) for shape in shapes]

    def joined(self, shapes: list[Shape]) -> list[Shape]:
        """With two neighbouring cages made one."""
        for _ in range(_TRIES):
            cell, other = pick(_BORDERS, self._chance)
            pair = [shape for shape in shapes if cell in shape or other in shape]
            if len(pair) == 2 and self._may_share(both := sorted(pair[0] + pair[1])):
                return [*(shape for shape in shapes if shape not in pair), tuple(both)]
        return []

    def cut_again(self, shapes: list[Shape], cells: Sequence[int]) -> list[Shape]:
        """With new cages around one of these cells."""
        for _ in range(_TRIES):
            cell = pick(cells, self._chance)
            near = {cell, *BESIDE[cell]}
            old = [shape for shape in shapes if not near.isdisjoint(shape)]
            new = self.cut(each for shape in old for each in shape)
            if any(cell in shape and shape not in old for shape in new):
                return [*(shape for shape in shapes if shape not in old), *new]
        return []

    def _grown(self, room: dict[int, int]) -> list[int]:
        """Takes a cage out of the free cells. Starting in a tight corner strands fewer cells."""
        shape, held, options = [], 0, [min(room, key=room.__getitem__)]
        for _ in range(pick(self._sizes, self._chance)):
            shape.append(cell := pick(options, self._chance))
            held |= self._clashes[cell]
            del room[cell]
            for other in BESIDE[cell]:
                if other in room:
                    room[other] -= 1
                    options.append(other)
            if not (options := [other for other in options if not self._clashes[other] & held]):
                break
        return shape

    def _may_share(self, cells: list[int]) -> bool:
        clashes = [self._clashes[cell] for cell in cells]
        return len(cells) <= _LARGEST and sum(clashes) == reduce(or_, clashes)


def _swaps(solution: bytes) -> Iterator[list[tuple[int, int]]]:
    """Pairs of cells in two lines that could all swap their digits.

    If each pair shared a cage, no total would change, and the puzzle would have two solutions.
    """
    for one, other in _LINE_PAIRS:
        pairs = {solution[a]: (a, b) for a, b in zip(one, other, strict=True)}
        while pairs:
            cycle = [pairs.popitem()[1]]
            while pair := pairs.pop(solution[cycle[-1][1]], None):
                cycle.append(pair)
            if len(cycle) <= _LONGEST_SWAP:
                yield cycle
