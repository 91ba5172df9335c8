from itertools import pairwise

import pytest

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.generate.killer import make_killer
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.levels import KILLER_NEEDS, LEVELS
from lafortuna.game.sudoku.logic.engine import hardest
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import TECHNIQUES, Family
from lafortuna.native import Verdict

HARDEST = {
    5: (2.6, 2.8),
    6: (2.9, 2.9),
    7: (3.0, 3.0),
    8: (3.0, 4.0),
    9: (3.2, 4.3),
    10: (3.2, 4.4),
}


def connected(cells):
    reached = [cells[0]]
    for cell in reached:
        beside = (c for c in cells if abs(c // 9 - cell // 9) + abs(c % 9 - cell % 9) == 1)
        reached += [other for other in beside if other not in reached]
    return len(reached) == len(cells)


def check_fit_to_play(puzzle):
    assert puzzle.solve().verdict is Verdict.UNIQUE
    assert len(puzzle.cage_of) == 81
    assert all(len(cage.cells) > 1 and connected(cage.cells) for cage in puzzle.cages)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_has_its_givens_and_needs_its_reasoning(level):
    least, most = HARDEST.get(level, (1, 2.5))
    for seed in 0, 7, 2**64 - 1:
        puzzle = make_killer(level, seed)
        check_fit_to_play(puzzle)
        assert any(puzzle.givens) == (level < 5)
        assert least <= hardest(puzzle).rating <= most
    assert 0 < len(KILLER_NEEDS[level]) <= 40


def finished_by(puzzle, most):
    """Whether the hints finish it with cage techniques, singles and subsets rated up to `most`."""
    families = Family.SINGLE, Family.LOCKED, Family.SUBSET, Family.CAGE
    allowed = [each for each in TECHNIQUES if each.family in families and each.ratings[0] <= most]
    if most < 3.7:  # Naked Pair shares a rating with two innies, but belongs to level 8.
        allowed = [each for each in allowed if each.family is not Family.SUBSET]
    position = Position.of(Board.start(puzzle), unique=True)
    while step := next(filter(None, (each.find(position) for each in allowed)), None):
        position = position.after(step)
    return 0 not in position.cells


@pytest.mark.parametrize("level", range(5, 11))
def test_the_hints_finish_a_level_with_its_techniques_and_not_with_those_below(level):
    below, most = (2.4, 2.8, 2.9, 3.0, 4.0, 4.1, 4.4)[level - 5 : level - 3]
    for seed in range(1, 5):
        puzzle = make_killer(level, seed)
        assert finished_by(puzzle, most)
        assert not finished_by(puzzle, below)


def test_a_seed_always_gives_the_same_killer():
    assert make_killer(6, 1) == make_killer(6, 1) != make_killer(6, 2)


def test_a_tick_can_cancel_partway():
    ticks = iter(range(2))
    with pytest.raises(StopIteration):
        make_killer(10, 0, lambda: next(ticks))


def test_the_samples_go_from_easy_to_hard():
    for puzzle in SAMPLES:
        check_fit_to_play(puzzle)
    assert all(a < b for a, b in pairwise(hardest(puzzle).rating for puzzle in SAMPLES))
