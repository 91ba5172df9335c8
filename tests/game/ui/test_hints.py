import threading

import pytest

from lafortuna.game.sudoku.game import Outcome
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.grid import grid_from_text, mask_of
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.job import ThreadRunner
from tests.support.player import Player
from tests.support.puzzles import PUZZLE, SEVERAL, SOLUTION
from tests.support.waiting import eventually


def test_a_hint_has_three_stages_and_only_the_last_changes_the_board():
    player = Player(PUZZLE).choose("Hint")
    assert "Where to look" in player.words
    assert "Where to look" not in player.do("centre").words
    assert player.cells == PUZZLE.givens
    cells = player.do("centre").cells
    (cell,) = [cell for cell in range(81) if cells[cell] != PUZZLE.givens[cell]]
    assert player.cells[cell] == SOLUTION[cell]


def test_a_wrong_entry_comes_first():
    player = Player(PUZZLE).write(0, SOLUTION[0] % 9 + 1).click("Hint")
    assert "box 1 is wrong" in player.words
    assert "r1c1" in player.click("Why").words
    assert player.click("Apply").cells == PUZZLE.givens


@pytest.mark.parametrize("level", [7, 8, 9, 10])
@pytest.mark.parametrize("opening", ["", "key f"], ids=["no notes", "all notes"])
def test_hints_alone_finish_a_game_and_never_remove_the_true_digit(level, opening):
    puzzle = make_puzzle(level, 1)
    player, solution = Player(puzzle).do(opening), puzzle.solution()
    for _ in range(200):
        game = player.do("key h; key h; key h").app.session.game
        assert all(
            not n or n & mask_of(digit) for n, digit in zip(game.board.notes, solution, strict=True)
        )
        if not game.open:
            break
    assert (game.board.cells, game.outcome) == (solution, Outcome.WON)


def test_with_several_solutions_any_completion_wins():
    puzzle = Puzzle(grid_from_text(SEVERAL))
    assert puzzle.solution() != SOLUTION
    player = Player(puzzle)
    for cell in range(27, 45):
        player.write(cell, SOLUTION[cell])
    for _ in range(150):
        if player.app.session.game.open:
            player.do("key h; key h; key h")
    assert (player.save.game.outcome, player.cells[27:45]) == (Outcome.WON, SOLUTION[27:45])


def test_long_work_shows_progress_and_can_be_cancelled(monkeypatch):
    stopped = threading.Event()

    def endless(_, check_cancelled):
        try:
            while not stopped.wait(0.001):
                check_cancelled()
        finally:
            stopped.set()

    monkeypatch.setattr("lafortuna.game.sudoku.hints.next_step", endless)
    player = Player(PUZZLE, jobs=ThreadRunner())
    assert "Working for 1.0 s" in player.do("key h; wait 1000").words
    assert "Working" not in player.do("centre").words
    eventually(stopped.is_set)
