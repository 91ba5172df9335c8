import pytest

from lafortuna import native
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.grading import filled, needs, propagated
from lafortuna.game.sudoku.grid import mask_of
from lafortuna.game.sudoku.levels import LEVELS
from lafortuna.game.sudoku.logic.engine import hardest
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import TECHNIQUES, Family
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.native._generator import generate_for_chains
from lafortuna.native._grader import propagate
from tests.support.reference import solutions

EMPTIES = [20, 24, 27, 30, 35, 40, 44, 47, 50, 55, 60]
WORDS = [("Single", "Full House")] * 7 + [
    ("Pointing", "Claiming"),
    ("Pair", "Triple"),
    ("Wing", "fish", "Fish", "Skyscraper", "Kite", "Empty Rectangle"),
    ("Chain", "chain", "Colouring"),
]


def stuck(puzzle, family):
    position = Position.of(Board.start(puzzle), unique=True)
    finders = [each.find for each in TECHNIQUES if each.family <= family]
    while step := next(filter(None, (find(position) for find in finders)), None):
        position = position.after(step)
    return position


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_has_its_count_and_needs_its_technique(level):
    puzzles = [make_puzzle(level, seed) for seed in (*range(7), 2**64 - 1)]
    assert len(set(puzzles)) == 8
    assert make_puzzle(level, 3) == puzzles[3]
    assert len(solutions(puzzles[0].givens, 2)) == 1
    for puzzle in puzzles:
        assert puzzle.givens.count(0) == EMPTIES[level]
        assert native.count_solutions(puzzle.givens, 2) == 1
        technique = hardest(puzzle).technique
        assert technique.endswith(WORDS[level])
        assert "ontradiction" not in technique
        if level > 6:
            assert 0 in stuck(puzzle, list(Family)[level - 7]).cells


def test_grading_for_a_chain_agrees_with_the_whole_engine():
    grids = [*map(generate_for_chains, range(25)), *map(native.generate_minimal, range(40))]
    verdicts = []
    for puzzle in map(Puzzle, grids):
        technique = hardest(puzzle).technique
        verdicts.append(technique.endswith(WORDS[10]) and "ontradiction" not in technique)
        assert needs(puzzle, Family.CHAIN) == verdicts[-1]
    assert sum(verdicts[:25]) >= 18
    assert not all(verdicts[25:])


def test_sifting_with_chains_keeps_the_solution_and_finishes_more():
    finished = 0
    for grid in map(native.generate_minimal, range(300)):
        before = propagated(grid, Family.SUBSET)
        masks, solution = propagate(before, 3), native.solve(grid).solution
        assert all(mask & mask_of(digit) for mask, digit in zip(masks, solution, strict=True))
        finished += 0 in filled(before) and filled(masks) == solution
    assert finished > 50


@pytest.mark.parametrize("depth", range(4))
@pytest.mark.parametrize("mask", [0, 1, 3, 7, 511])
def test_sifting_an_open_or_hopeless_grid_ends_and_adds_nothing(mask, depth):
    assert all(left | mask == mask for left in propagate([mask] * 81, depth))


@pytest.mark.parametrize("family", [Family.SINGLE, Family.LOCKED, Family.SUBSET])
def test_sifting_in_c_stops_where_the_techniques_do(family):
    unfinished = 0
    for seed in range(60):
        grid = native.generate_minimal(seed)
        position, masks = stuck(Puzzle(grid), family), propagated(grid, family)
        assert filled(masks) == position.cells
        assert masks == [position.candidates[c] | mask_of(position.cells[c]) for c in range(81)]
        unfinished += 0 in position.cells
    assert unfinished > 10


@pytest.mark.parametrize(
    ("masks", "depth"),
    [([1] * 80, 0), ([512] * 81, 0), ([-1] * 81, 0), ("1" * 81, 0), (None, 0), ([511] * 81, 4)],
)
def test_sifting_checks_its_arguments(masks, depth):
    with pytest.raises(ValueError, match="must be"):
        propagate(masks, depth)
