import pytest

from lafortuna import native
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.grid import mask_of
from lafortuna.game.sudoku.levels import LEVELS, make_puzzle
from lafortuna.game.sudoku.logic.engine import hardest
from lafortuna.game.sudoku.logic.grading import filled, sifted
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import TECHNIQUES, Family
from lafortuna.game.sudoku.puzzle import Puzzle
from tests.reference import solutions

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
            assert 0 in stuck(puzzle, level - 7).cells


@pytest.mark.parametrize("family", [Family.SINGLE, Family.LOCKED, Family.SUBSET])
def test_sifting_in_c_stops_where_the_techniques_do(family):
    unfinished = 0
    for seed in range(60):
        grid = native.generate_minimal(seed)
        position, masks = stuck(Puzzle(grid), family), sifted(grid, family)
        assert filled(masks) == position.cells
        assert masks == [position.candidates[c] | mask_of(position.cells[c]) for c in range(81)]
        unfinished += 0 in position.cells
    assert unfinished > 10


@pytest.mark.parametrize(
    ("masks", "depth"),
    [([1] * 80, 0), ([512] * 81, 0), ([-1] * 81, 0), ("1" * 81, 0), (None, 0), ([511] * 81, 3)],
)
def test_sifting_checks_its_arguments(masks, depth):
    with pytest.raises(ValueError, match="must be"):
        native.sift(masks, depth)
