import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import pairwise
from statistics import median

import pytest

from lafortuna import native
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.generate.classic import filled_by, fits_level, make_puzzle
from lafortuna.game.sudoku.grid import mask_of
from lafortuna.game.sudoku.levels import LEVELS
from lafortuna.game.sudoku.logic.engine import hard_steps, hardest, next_step, steps
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import BY_NAME, TECHNIQUES, Family, classic_up_to
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.native.grader import Basic, Depth, basics_up_to, propagate
from tests.support.reference import solutions

EMPTIES = [20, 24, 27, 30, 35, 40, 44, 47, 50, 55, 60]
RATINGS = [(1.0, 1.2)] * 5 + [
    (1.5, 1.5),
    (2.3, 2.3),
    (2.6, 2.8),
    (3.0, 4.0),
    (3.2, 4.4),
    (4.5, 7.3),
]


@cache
def solved(level):
    """A few of the level's puzzles, each with the engine's steps."""
    puzzles = [make_puzzle(level, seed) for seed in (*range(8), 2**64 - 1)]
    return {puzzle: list(steps(puzzle)) for puzzle in puzzles}


def ratings(level):
    return [max(step.rating for step in path) for path in solved(level).values()]


def stuck(puzzle, family):
    position = Position.of(Board.start(puzzle), unique=True)
    finders = [each.find for each in TECHNIQUES if each.family <= family]
    while step := next(filter(None, (find(position) for find in finders)), None):
        position = position.after(step)
    return position


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_has_its_count_and_needs_its_technique(level):
    puzzles = list(solved(level))
    assert len(puzzles) == 9
    assert make_puzzle(level, 3) == puzzles[3]
    assert len(solutions(puzzles[0].givens, 2)) == 1
    least, most = RATINGS[level]
    assert all(least <= rating <= most for rating in ratings(level))
    for puzzle in puzzles:
        assert puzzle.givens.count(0) == EMPTIES[level]
        assert native.count_solutions(puzzle.givens, 2) == 1
        assert [other for other in LEVELS[4:] if fits_level(puzzle, other)] == [max(level, 4)]
        if level > 6:
            easier = (Family.SINGLE, Family.LOCKED, Family.SUBSET, Family.FISH_OR_WING)[level - 7]
            assert 0 in stuck(puzzle, easier).cells


def test_from_level_4_on_each_median_rating_is_higher_than_the_last():
    assert all(median(ratings(low)) < median(ratings(high)) for low, high in pairwise(LEVELS[4:]))


def test_level_9_is_spread_over_fish_and_wings():
    needed = Counter(hardest(make_puzzle(9, seed)).technique for seed in range(100))
    assert {"X-Wing", "Swordfish", "Skyscraper", "XY-Wing", "XYZ-Wing", "W-Wing"} <= set(needed)
    assert needed["X-Wing"] >= 10
    assert max(needed.values()) <= 33


# Registers a search under a new name, before the engine has read the registry.
WITH_A_NEW_TECHNIQUE = """
import sys
from lafortuna.game.sudoku.logic import registry
from lafortuna.game.sudoku.logic.technique import Family, Technique

level, family, rating, model, after = sys.argv[1:]
new = Technique("New", Family[family], (float(rating),), registry.BY_NAME[model].search)
before = registry.classic_up_to(after)
rows = (*before, new, *registry.CLASSIC_TECHNIQUES[len(before) :])
registry.CLASSIC_TECHNIQUES = registry.TECHNIQUES = rows
registry.BY_NAME["New"] = new

from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.logic.engine import hardest

print(sum(hardest(make_puzzle(int(level), seed)).technique == "New" for seed in range(60)))
"""


@pytest.mark.parametrize(
    ("row", "counts"),
    [
        (("9", "FISH_OR_WING", "4.4", "WXYZ-Wing", "W-Wing"), True),
        (("9", "ADVANCED", "4.4", "WXYZ-Wing", "W-Wing"), False),
        (("10", "CHAIN", "4.5", "XY-Chain", "W-Wing"), True),
    ],
)
def test_a_newly_registered_technique_reaches_the_level_of_its_family(row, counts):
    needed = subprocess.check_output([sys.executable, "-c", WITH_A_NEW_TECHNIQUE, *row])
    assert (int(needed) > 0) == counts


def test_an_expert_needs_one_or_two_chains_and_nothing_exotic():
    for path in solved(10).values():
        hard = [s.technique for s in path if s.rating > 4.4 and s.technique != "Unique Rectangle"]
        assert len(hard) in (1, 2)
        assert {BY_NAME[name].family for name in hard} == {Family.CHAIN}


def test_quick_grading_takes_the_same_hard_steps_as_the_engine():
    for puzzle, path in solved(10).items():
        quick = [step for _, step in hard_steps(puzzle, classic_up_to("Alternating chain"))]
        assert quick == [s for s in path if BY_NAME[s.technique].family > Family.LOCKED]


@pytest.mark.parametrize(("last", "rating"), [(Basic.BOX_SINGLE, 1.2), (Basic.LINE_SINGLE, 1.5)])
def test_hidden_singles_in_c_stop_where_the_engine_needs_more(last, rating):
    for seed in range(12):
        grid = native.generate(seed, 52)
        position = Position.of(Board.start(Puzzle(grid)), unique=True)
        while 0 in position.cells and (step := next_step(position)).rating <= rating:
            position = position.after(step)
        assert filled_by(grid, basics_up_to(last)) == position.cells


@pytest.mark.parametrize("grid", [bytes(80), bytes([10] * 81)])
def test_hidden_singles_in_c_check_the_grid(grid):
    with pytest.raises(ValueError, match="must"):
        filled_by(grid, Depth.SINGLES)


@pytest.mark.parametrize("depth", Depth)
@pytest.mark.parametrize("mask", [0, 1, 3, 7, 511])
def test_propagating_an_open_or_hopeless_grid_ends_and_adds_nothing(mask, depth):
    assert all(left | mask == mask for left in propagate([mask] * 81, depth))


@pytest.mark.parametrize(("family", "depth"), [*zip(Family, Depth, strict=False)])
def test_propagating_in_c_stops_where_the_techniques_do(family, depth):
    unfinished = 0
    for seed in range(60):
        grid = native.generate_minimal(seed)
        position = stuck(Puzzle(grid), family)
        masks = propagate([mask_of(digit) or 511 for digit in grid], depth)
        assert filled_by(grid, depth) == position.cells
        assert masks == [position.candidates[c] | mask_of(position.cells[c]) for c in range(81)]
        unfinished += 0 in position.cells
    assert unfinished > 10


@pytest.mark.parametrize(
    ("masks", "depth"),
    [(masks, Depth.SINGLES) for masks in ([1] * 80, [512] * 81, [-1] * 81, "1" * 81, None)]
    + [([511] * 81, 3)],
)
def test_propagating_checks_its_arguments(masks, depth):
    with pytest.raises(ValueError, match="must be"):
        propagate(masks, depth)
