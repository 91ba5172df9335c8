"""Making a classic puzzle for a level. docs/levels.md says what each level needs."""

from collections.abc import Callable
from functools import partial
from random import Random

from lafortuna import native
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.levels import EMPTY_CELLS
from lafortuna.game.sudoku.logic.deduction import Deduction
from lafortuna.game.sudoku.logic.registry import BY_NAME, Family
from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle
from lafortuna.native.internal import Goal, fill_hidden_singles, generate_towards

from .grading import filled, hard_steps, propagated
from .seeds import draw_seed

_BOX_SINGLES_UP_TO, _SUBSETS, _FISH_AND_WINGS, _CHAINS = 4, 8, 9, 10  # levels
_SPARSE = 55  # empty cells: quick to make, and often needing more than singles

# For levels 4 to 8, the grid that is left when the level's techniques are stuck.
_FILL: dict[int, Callable[[bytes], bytes]] = {
    4: partial(fill_hidden_singles, in_lines=False),
    5: partial(fill_hidden_singles, in_lines=True),
    6: lambda grid: filled(propagated(grid, Family.SINGLE)),
    7: lambda grid: filled(propagated(grid, Family.LOCKED)),
    8: lambda grid: filled(propagated(grid, Family.SUBSET)),
}

# Left to chance, a third of level 9 would be Skyscrapers, and one puzzle in a hundred an X-Wing.
_SHARES = {
    Goal.X_WING: 4,
    Goal.SWORDFISH: 2,
    Goal.TURBOT: 3,
    Goal.XY_WING: 3,
    Goal.XYZ_WING: 2,
    Goal.W_WING: 2,
}
_GOALS = [goal for goal, share in _SHARES.items() for _ in range(share)]
_SEARCHES = 3  # for one goal, before another is drawn

_MOST_CHAINS = 2
_SHORT_CHAIN = 7.3  # the rating of a chain with five or six strong links


def make_puzzle(level: int, seed: int, check_cancelled: CancelCheck = lambda: None) -> Puzzle:
    """One solution, the level's count of empty cells, and the hardest step that it calls for."""
    chance = Random(seed)
    while True:
        check_cancelled()
        if (grid := _draft(level, seed, chance)) and fits_level(puzzle := Puzzle(grid), level):
            return puzzle
        seed = draw_seed(chance)


def fits_level(puzzle: Puzzle, level: int) -> bool:
    """Whether a puzzle with one solution needs the level's techniques, and no harder ones."""
    if level <= _BOX_SINGLES_UP_TO:
        return 0 not in _FILL[_BOX_SINGLES_UP_TO](puzzle.givens)
    if 0 not in _FILL[min(level - 1, _SUBSETS)](puzzle.givens):
        return False
    if level <= _SUBSETS and 0 in _FILL[level](puzzle.givens):
        return False
    if level == _CHAINS:
        return _needs_short_chains(puzzle)
    return level < _SUBSETS or _hardest_family(puzzle) is (
        Family.SUBSET if level == _SUBSETS else Family.FISH_OR_WING
    )


def _draft(level: int, seed: int, chance: Random) -> bytes | None:
    empties = EMPTY_CELLS[level]
    if level <= _BOX_SINGLES_UP_TO:
        return native.generate(seed, empties)
    if level == _CHAINS:
        return generate_towards(seed, empties, Goal.CHAIN)
    if level == _FISH_AND_WINGS:
        goal = _GOALS[int(chance.random() * len(_GOALS))]
        found = (generate_towards(draw_seed(chance), empties, goal) for _ in range(_SEARCHES))
        return next(filter(None, found), None)
    grid = native.generate(seed, _SPARSE)
    return _filled_back(grid, _FILL[min(level - 1, 6)](grid), empties, chance)


def _filled_back(grid: bytes, stuck: bytes, empties: int, chance: Random) -> bytes | None:
    """Give away cells that easier singles would have filled, which leaves the hard part alone."""
    if not 0 < stuck.count(0) <= empties:
        return None
    easy = sorted(
        (cell for cell in CELLS if stuck[cell] != grid[cell]), key=lambda _: chance.random()
    )
    givens = bytearray(grid)
    for cell in easy[: grid.count(0) - empties]:
        givens[cell] = stuck[cell]
    return bytes(givens)


def _family(step: Deduction) -> Family:
    return BY_NAME[step.technique].family


def _hardest_family(puzzle: Puzzle) -> Family | None:
    """None if it takes more than the common fish and wings, or if two families tie."""
    steps = []
    for _, step in hard_steps(puzzle, "W-Wing"):
        if step is None:
            return None
        steps.append(step)
    top = max(step.rating for step in steps)
    families = {_family(step) for step in steps if step.rating == top}
    return families.pop() if len(families) == 1 else None


def _needs_short_chains(puzzle: Puzzle) -> bool:
    """Beside its chains it may use the common fish and wings, and Unique Rectangles."""
    chains, common = 0, BY_NAME["W-Wing"].ratings[0]
    for _, step in hard_steps(puzzle, "Alternating chain"):
        if step is None or step.rating > _SHORT_CHAIN:
            return False
        if step.rating > common and step.technique != "Unique Rectangle":
            chains += 1
            if _family(step) is not Family.CHAIN or chains > _MOST_CHAINS:
                return False
    return chains > 0
