import random
from dataclasses import replace

import pytest

from lafortuna import native
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.generate.grading import filled, propagated
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.logic.engine import hardest, next_step, steps
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import BY_NAME, TECHNIQUES, Family
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError
from tests.support.puzzles import DUPLICATE, IMPOSSIBLE, PUZZLE, SOLUTION
from tests.support.reference import solutions

NAMES = {
    "Full House", "Hidden Single", "Naked Single", "Pointing", "Claiming",
    "Naked Pair", "Naked Triple", "Naked Quad", "Hidden Pair", "Hidden Triple", "Hidden Quad",
    "X-Wing", "Swordfish", "Jellyfish", "Finned X-Wing", "Finned Swordfish", "Finned Jellyfish",
    "Skyscraper", "Kite", "Turbot Fish", "Empty Rectangle", "XY-Wing", "XYZ-Wing", "W-Wing",
    "WXYZ-Wing", "VWXYZ-Wing", "Unique Rectangle", "Unique Loop", "BUG",
}  # fmt: skip


def check(step, position, solution):
    assert step.placements or step.eliminations
    assert all(solution[cell] == digit for cell, digit in step.placements), step
    assert all(solution[cell] != digit for cell, digit in step.eliminations), step
    for cell, digit in step.placements + step.eliminations + step.pattern + step.contrast:
        assert position.places[digit] >> cell & 1, step
    assert step.region
    assert len(step.where) <= 70, step
    assert len(step.why) <= 260, step
    assert (step.where + step.why).isascii()


def hard_puzzles(count):
    grids = (native.generate_minimal(seed) for seed in range(count))
    return [Puzzle(grid) for grid in grids if 0 in filled(propagated(grid, Family.SUBSET))]


def test_every_technique_is_sound_even_where_it_is_not_the_easiest():
    seen, chance = set(), random.Random(1)
    for puzzle in hard_puzzles(200):
        solution, position = puzzle.solution(), Position.of(Board.start(puzzle), unique=True)
        while 0 in position.cells:
            found = [next_step(position)]
            if found[0].rating > 2.8 or chance.random() < 0.02:
                found += filter(
                    None, (each.find(position) for each in TECHNIQUES if each.family < Family.CAGE)
                )
            for step in found:
                check(step, position, solution)
                seen.add(step.technique)
            position = position.after(found[0])
    assert not NAMES - seen


def test_with_several_solutions_only_a_choice_loses_any():
    choices = 0
    for seed in range(25):
        grid = bytearray(native.generate(seed, 48))
        while native.count_solutions(grid, 2) == 1:
            grid[next(cell for cell in range(81) if grid[cell])] = 0
        puzzle = Puzzle(bytes(grid))
        left, position = (
            solutions(puzzle.givens, 1000),
            Position.of(Board.start(puzzle), unique=False),
        )
        for step in steps(puzzle):
            if step.technique == "Choice":
                ((cell, digit),) = step.placements
                kept = [solution for solution in left if solution[cell] == digit]
                assert 0 < len(kept) < len(left)
                left, choices = kept, choices + 1
            for solution in left:
                check(step, position, solution)
            position = position.after(step)
        assert [position.cells] == left
    assert choices >= 25


def test_an_empty_grid_has_a_hint():
    position = Position.of(Board.start(Puzzle(bytes(81))), unique=False)
    step = next_step(position)
    assert step.technique == "Choice"
    assert Puzzle(position.after(step).cells).solve().solution


def test_the_last_resort_removes_a_false_candidate():
    position = Position.of(Board.start(PUZZLE), unique=True)
    step = BY_NAME["Trial and Error"].find(position)
    assert step.technique == "Trial and Error"
    check(step, position, SOLUTION)


def test_a_tick_can_cancel():
    def cancel():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        next(steps(PUZZLE, cancel))


def test_a_full_grid_has_no_step_and_one_gap_has_the_easiest():
    assert hardest(Puzzle(SOLUTION)) is None
    step = hardest(replace(PUZZLE, givens=b"\0" + SOLUTION[1:]))
    assert (step.technique, step.rating, step.placements) == ("Full House", 1, ((0, SOLUTION[0]),))


@pytest.mark.parametrize(("text", "cause"), [(DUPLICATE, "duplicate"), (IMPOSSIBLE, "no solution")])
def test_a_puzzle_without_a_solution_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        hardest(Puzzle(grid_from_text(text)))
