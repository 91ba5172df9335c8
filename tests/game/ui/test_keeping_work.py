"""Nothing that the player has worked out is lost by a slip."""

import pytest

from lafortuna.game.sudoku.grid import digits_in, grid_from_text
from lafortuna.game.sudoku.puzzle import Puzzle
from tests.support.player import Player
from tests.support.puzzles import PUZZLE, SOLUTION

TEXT = "....47.8..9.56147...4.2.9.6.18.56.2.235..97.8.4.38215.4.32..691..6...23......5.4."
SLIPPERY = Puzzle(grid_from_text(TEXT))
R2C1, R8C1, R8C2 = 9, 63, 64


def notes(player, cell):
    return digits_in(player.save.game.board.notes[cell])


@pytest.mark.parametrize(
    "correction",
    [
        "key 7",
        "key delete; key 7",
        "wheel -1; wait 1000",
        "wheel 1; wait 1000; wheel 1; wait 1000; wheel -3; wait 1000",
        "key m; key 7",
    ],
)
def test_a_corrected_digit_gives_back_its_notes(correction):
    player = Player(SLIPPERY).do("key f").write(R8C1, 8)
    assert 8 not in notes(player, R2C1) + notes(player, R8C2)
    expected = Player(SLIPPERY).do("key f").write(R8C1, 7).save.game.board
    board = player.resumed().point(R8C1).do(correction).save.game.board
    assert (board.cells, board.notes) == (expected.cells, expected.notes)
    assert 8 in digits_in(board.notes[R2C1] & board.notes[R8C2])


def test_the_hint_that_removes_a_wrong_digit_gives_back_its_notes():
    player = Player(SLIPPERY).do("key f")
    filled = player.save.game.board.notes
    player.write(R8C1, 8)
    for _ in range(10):
        if player.cells[R8C1]:
            player.do("key h")
    assert (player.cells, player.save.game.board.notes) == (SLIPPERY.givens, filled)


def test_filling_keeps_eliminations_and_refilling_drops_them():
    player = Player(PUZZLE).do("key f; key shift+2; right; key delete; key f")
    assert (notes(player, 0), notes(player, 1)) == ((5,), (2,))
    assert "eliminations are kept" in player.words
    assert notes(player.do("key shift+f"), 0) == (2, 5)


def test_filling_keeps_an_elimination_while_a_wrong_digit_leaves_the_cell_nothing():
    player = Player(PUZZLE).do("key f; key shift+2").write(1, 5).do("key f; key delete")
    assert notes(player, 0) == (5,)


def test_a_jotted_note_that_is_taken_back_is_no_elimination():
    assert notes(Player(PUZZLE).do("key shift+5; key shift+5; key f"), 0) == (2, 5)


@pytest.mark.parametrize(("stray", "digit"), [("key 2", 2), ("key 0", 0), ("key delete", 0)])
def test_the_guard_wants_a_key_twice(stray, digit):
    player = Player(PUZZLE, guard_entries=True).do(f"key 5; {stray}")
    assert (player.cells[0], "Guarded" in player.words) == (5, True)
    assert player.do(f"wait 4000; {stray}").cells[0] == 5
    assert player.do(stray).cells[0] == digit


def test_the_guard_lets_the_wheel_fill_a_cell_but_not_brush_it():
    player = Player(PUZZLE, guard_entries=True).do("wheel 2; wait 1000; wheel 3; wait 4000")
    assert player.do("wheel 1; wheel 1; wait 1000").cells[0] == SOLUTION[0] == 5
    assert player.do("press centre; wheel 1; release centre").cells[0] == 6
