"""Making a Killer for a level.

Small cages are laid over a full grid, and joined until they need the level's reasoning.
That reasoning never guesses, so a puzzle that it finishes has just one solution.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from lafortuna import native
from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.grid import ALL_DIGITS, BESIDE, CELLS, mask_of
from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle

from .killer_grading import Grade, narrow_by_grade, solved
from .seeds import draw_seed

_Item = TypeVar("_Item")
_Shape = tuple[int, ...]  # a cage's cells


class _Recipe(NamedTuple):
    givens: int
    sizes: tuple[int, ...]  # each cage is grown to one of these, chosen at random
    grade: Grade
    words: str


_RECIPES = (
    _Recipe(45, (2, 2, 3), Grade.COMBINATIONS, "45 givens and small cages"),
    _Recipe(36, (2, 2, 3), Grade.COMBINATIONS, "36 givens and small cages"),
    _Recipe(26, (2, 2, 3), Grade.COMBINATIONS, "26 givens and cage sums"),
    _Recipe(16, (2, 2, 3), Grade.COMBINATIONS, "16 givens and cage sums"),
    _Recipe(7, (2, 2, 3), Grade.COMBINATIONS, "7 givens and cage sums"),
    _Recipe(0, (2, 2, 2, 3), Grade.LOCKED, "No givens; digits a cage must hold"),
    _Recipe(0, (2, 2, 3), Grade.ONE_INNIE, "The rule of 45, for one cell"),
    _Recipe(0, (2, 2, 3, 3, 4), Grade.TWO_INNIES, "The rule of 45, for two cells"),
    _Recipe(0, (2, 2, 3, 3, 4), Grade.THREE_INNIES, "Pairs, or the rule of 45 for three cells"),
    _Recipe(0, (2, 3, 3, 4), Grade.MORE_INNIES, "The rule of 45, for four or five cells"),
    _Recipe(0, (2, 3, 3, 4), Grade.SEVERAL_CAGES, "Several cages weighed together"),
)
_LARGEST = 7  # cells in a cage
_TRIES = 6  # how often the cages are graded before their grid is given up


def describe_killer(level: int) -> str:
    """What the level asks of the player, in at most 40 characters."""
    return _RECIPES[level].words


def make_killer(level: int, seed: int, check_cancelled: CancelCheck = lambda: None) -> Puzzle:
    """Connected cages over the whole grid, which need the level's reasoning and no more."""
    chance = Random(seed * len(_RECIPES) + level)
    while True:
        check_cancelled()
        if puzzle := _Draft(_RECIPES[level], chance).finish(check_cancelled):
            return puzzle


class _Draft:
    def __init__(self, recipe: _Recipe, chance: Random) -> None:
        self.recipe, self.chance = recipe, chance
        self.solution = native.generate(draw_seed(chance), 0)
        shown = self._shuffled(CELLS)[: recipe.givens]
        self.givens = bytes(self.solution[cell] if cell in shown else 0 for cell in CELLS)

    def finish(self, check_cancelled: CancelCheck) -> Puzzle | None:
        """None if the first cages are too hard, or joining them does not lead to the grade."""
        easy: list[_Shape] = []  # the last cages that were too easy
        shapes, goal = self._cut(), self.recipe.grade
        if not shapes or not self._unique(shapes, check_cancelled):
            return None
        for _ in range(_TRIES):
            cages = self._cages(shapes)
            masks = [mask_of(digit) or ALL_DIGITS for digit in self.givens]
            needed = narrow_by_grade(cages, masks, goal, check_cancelled)
            if not solved(masks):
                shapes, joins = easy, 1
            elif needed < goal:
                easy, joins = shapes, goal - needed
            else:
                return Puzzle(self.givens, cages)
            for _ in range(joins):
                shapes = self._joined(shapes, check_cancelled) or shapes
            if shapes == easy:
                break
        return None

    def _cages(self, shapes: list[_Shape]) -> tuple[Cage, ...]:
        return tuple(Cage(sum([self.solution[cell] for cell in s]), s) for s in shapes)

    def _unique(self, shapes: list[_Shape], check_cancelled: CancelCheck) -> bool:
        """Asking the solver is far quicker than grading a puzzle that has several solutions."""
        check_cancelled()
        answer = native.solve_killer(self.givens, self._cages(shapes), tick=check_cancelled)
        return answer.verdict is native.Verdict.UNIQUE

    def _joined(self, shapes: list[_Shape], check_cancelled: CancelCheck) -> list[_Shape] | None:
        """The cages with two neighbours joined, or None if no join keeps the solution unique."""
        shape_of = {cell: shape for shape in shapes for cell in shape}
        pairs = {(s, shape_of[other]) for s in shapes for cell in s for other in BESIDE[cell]}
        for one, other in self._shuffled(sorted(pair for pair in pairs if pair[0] < pair[1])):
            both = tuple(sorted(one + other))
            if len({self.solution[cell] for cell in both}) == len(both) <= _LARGEST:
                joined = [shape for shape in shapes if shape not in (one, other)] + [both]
                if self._unique(joined, check_cancelled):
                    return joined
        return None

    def _cut(self) -> list[_Shape]:
        """Cages over the grid, or none if a cell is left alone: that would be a given."""
        room = {cell: len(BESIDE[cell]) for cell in self._shuffled(CELLS)}
        shapes: list[list[int]] = []
        while room:
            shape: list[int] = []
            # Starting from the most hemmed-in cell leaves few on their own.
            options = [min(room, key=room.__getitem__)]
            for _ in range(self._pick(self.recipe.sizes)):
                shape.append(cell := self._pick(options))
                del room[cell]
                for other in BESIDE[cell]:
                    if other in room:
                        room[other] -= 1
                options = [
                    o for c in shape for o in BESIDE[c] if o in room and self._fits(o, shape)
                ]
                if not options:
                    break
            if len(shape) > 1:
                shapes.append(shape)
            elif hosts := [s for s in shapes if self._fits(cell, s) and set(BESIDE[cell]) & set(s)]:
                min(hosts, key=len).append(cell)
            else:
                return []
        return [tuple(sorted(shape)) for shape in shapes]

    def _fits(self, cell: int, shape: list[int]) -> bool:
        digit = self.solution[cell]
        return len(shape) < _LARGEST and all(self.solution[other] != digit for other in shape)

    def _pick(self, items: Sequence[_Item]) -> _Item:
        return items[int(self.chance.random() * len(items))]

    def _shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        return sorted(items, key=lambda _: self.chance.random())
