"""Making a Killer for a level.

Cages are laid over a full grid, and cut anew wherever the level's reasoning comes to a stop.
That reasoning never guesses, so a puzzle that it finishes has just one solution.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from lafortuna import native

from .cages import Cage
from .grid import ALL_DIGITS, CELLS, mask_of
from .logic.cage_grading import Grade, settle, solved
from .puzzle import Puzzle, Tick

_Item = TypeVar("_Item")
_Shape = tuple[int, ...]  # a cage's cells


class _Recipe(NamedTuple):
    givens: int
    sizes: tuple[int, ...]  # that a cage is grown to, each as likely
    grade: Grade
    words: str


_RECIPES = (
    _Recipe(45, (2, 2, 3), Grade.SQUEEZE, "45 givens and small cages"),
    _Recipe(36, (2, 2, 3), Grade.SQUEEZE, "36 givens and small cages"),
    _Recipe(26, (2, 2, 3), Grade.SQUEEZE, "26 givens and cage sums"),
    _Recipe(16, (2, 2, 3), Grade.SQUEEZE, "16 givens and cage sums"),
    _Recipe(7, (2, 2, 3), Grade.SQUEEZE, "7 givens and cage sums"),
    _Recipe(0, (2, 2, 2, 3), Grade.LOCKED, "No givens; digits a cage must hold"),
    _Recipe(0, (2, 2, 3), Grade.ONE_LEFT_OVER, "The rule of 45, for one cell"),
    _Recipe(0, (2, 2, 3, 3, 4), Grade.TWO_LEFT_OVER, "The rule of 45, for two cells"),
    _Recipe(0, (2, 3, 3, 4), Grade.THREE_LEFT_OVER, "Pairs, or the rule of 45 for three cells"),
    _Recipe(0, (2, 3, 3, 4, 4), Grade.MORE_LEFT_OVER, "The rule of 45, for four or five cells"),
    _Recipe(0, (2, 3, 3, 4, 5), Grade.INTERPLAY, "Several cages weighed together"),
)
_LARGEST = 6  # cells in a cage
_RECUTS = 30  # before a grid is given up
_BESIDE = [
    [other for other in CELLS if abs(cell // 9 - other // 9) + abs(cell % 9 - other % 9) == 1]
    for cell in CELLS
]


def describe_killer(level: int) -> str:
    """What the level asks of the player, in at most 40 characters."""
    return _RECIPES[level].words


def make_killer(level: int, seed: int, tick: Tick = lambda: None) -> Puzzle:
    """Connected cages over the whole grid, which need the level's reasoning and no more."""
    # Of Random's methods, only random() is promised to give the same numbers in every Python.
    chance = Random(seed * len(_RECIPES) + level)
    while True:
        tick()
        if puzzle := _Draft(_RECIPES[level], chance).finish(tick):
            return puzzle


class _Draft:
    def __init__(self, recipe: _Recipe, chance: Random) -> None:
        self.recipe, self.chance = recipe, chance
        self.solution = native.generate(int(chance.random() * 2**53), 0)
        shown = self._shuffled(CELLS)[: recipe.givens]
        self.givens = bytes(self.solution[cell] if cell in shown else 0 for cell in CELLS)
        self.shapes = self._cut(CELLS, recipe.sizes)

    def finish(self, tick: Tick) -> Puzzle | None:
        """None if it comes out too easy, or will not come out."""
        if not self.shapes:
            return None
        masks: list[int] = []
        for _ in range(_RECUTS):
            cages = tuple(Cage(sum(self.solution[c] for c in s), s) for s in self.shapes)
            if masks:
                settle(cages, masks, self.recipe.grade, tick)
            # Going on from the last stop is quick, but leans on cages that are gone.
            if not masks or solved(masks):
                masks = [mask_of(digit) or ALL_DIGITS for digit in self.givens]
                needed = settle(cages, masks, self.recipe.grade, tick)
                if solved(masks):
                    return Puzzle(self.givens, cages) if needed == self.recipe.grade else None
            self._recut([cell for cell in CELLS if masks[cell].bit_count() > 1])
        return None

    def _recut(self, stuck: list[int]) -> None:
        """Make other cages of an unfinished one and a neighbour, and no fewer."""
        for cell in self._shuffled(stuck):
            pair = cell, self._pick(_BESIDE[cell])
            old = [shape for shape in self.shapes if pair[0] in shape or pair[1] in shape]
            new = self._cut([cell for shape in old for cell in shape], (2, 2, 3))
            if len(new) >= len(old) and sorted(new) != sorted(old):
                self.shapes = [shape for shape in self.shapes if shape not in old] + new
                return

    def _cut(self, cells: Iterable[int], sizes: Sequence[int]) -> list[_Shape]:
        """Cages over these cells, or none if a cell is left alone: that would be a given."""
        free = self._shuffled(cells)
        room = {cell: sum(other in free for other in _BESIDE[cell]) for cell in free}
        shapes: list[list[int]] = []
        while room:
            shape: list[int] = []
            # Starting from the most hemmed-in cell leaves few on their own.
            options = [min(room, key=room.__getitem__)]
            for _ in range(self._pick(sizes)):
                shape.append(cell := self._pick(options))
                del room[cell]
                for other in _BESIDE[cell]:
                    if other in room:
                        room[other] -= 1
                options = [
                    o for c in shape for o in _BESIDE[c] if o in room and self._fits(o, shape)
                ]
                if not options:
                    break
            if len(shape) > 1:
                shapes.append(shape)
            elif hosts := [
                s for s in shapes if self._fits(cell, s) and set(_BESIDE[cell]) & set(s)
            ]:
                min(hosts, key=len).append(cell)
            else:
                return []
        return [tuple(sorted(shape)) for shape in shapes]

    def _fits(self, cell: int, shape: list[int]) -> bool:
        digit = self.solution[cell]
        return len(shape) < _LARGEST and all(self.solution[other] != digit for other in shape)

    def _pick(self, items: Sequence[_Item]) -> _Item:
        return items[int(self.chance.random() * len(items))]

    def _shuffled(self, cells: Iterable[int]) -> list[int]:
        return sorted(cells, key=lambda _: self.chance.random())
