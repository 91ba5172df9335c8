from itertools import pairwise

import pytest

from lafortuna.game.sudoku.generate.killer import make_killer
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.levels import KILLER_NEEDS, LEVELS
from lafortuna.game.sudoku.logic.engine import hardest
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
