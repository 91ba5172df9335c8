import random

import pytest

from lafortuna.game.sudoku.grid import PEERS, digits_in
from lafortuna.game.sudoku.moves import Action, Edit
from tests.support.player import Player
from tests.support.puzzles import EMPTY, PUZZLE, SOLUTION


def notes(player, cell):
    return digits_in(player.save.game.board.notes[cell])


def test_notes_by_buttons_by_keys_and_by_mouse():
    by_buttons = (
        Player(PUZZLE).choose("Notes mode").do("wheel 2; centre; wheel 4; centre; centre; centre")
    )
    by_keys = Player(PUZZLE).do("key shift+3; key shift+7")
    by_mouse = Player(PUZZLE).click("Notes").do("click 305 62; click 255 122")
    assert notes(by_buttons, 0) == notes(by_keys, 0) == notes(by_mouse, 0) == (3, 7)


@pytest.mark.parametrize("digit", range(1, 10))
def test_a_note_has_its_fixed_ninth_of_the_cell(digit):
    pixels = Player(PUZZLE).do(f"key shift+{digit}").point(80).cell_pixels(0)
    inked = {
        (at // 25 * 3 // 25, at % 25 * 3 // 25)
        for at, pixel in enumerate(pixels)
        if pixel != pixels[0]
    }
    assert inked == {divmod(digit - 1, 3)}


def test_all_and_no_notes_of_a_cell():
    player = Player(PUZZLE).choose("Cell: all notes")
    assert len(notes(player, 0)) == 9
    assert notes(player.choose("Cell: no notes"), 0) == ()


def test_filling_notes_gives_the_candidates():
    player = Player(PUZZLE).choose("Fill notes")
    for cell in EMPTY:
        assert set(notes(player, cell)) == set(range(1, 10)) - {
            PUZZLE.givens[peer] for peer in PEERS[cell]
        }


def test_a_digit_sweeps_notes_unless_it_clashes_and_undo_brings_them_back():
    right, clashing = SOLUTION[0], PUZZLE.givens[2]
    player = Player(PUZZLE).do(f"right; key a; left; key {clashing}")
    assert len(notes(player, 1)) == 9
    assert set(notes(player.do(f"key {right}"), 1)) == set(range(1, 10)) - {right}
    assert len(notes(player.do("key ctrl+z"), 1)) == 9
    assert (
        len(notes(Player(PUZZLE, sweep_notes=False).do(f"right; key a; left; key {right}"), 1)) == 9
    )


def test_digits_passed_on_the_wheel_sweep_nothing():
    player = Player(PUZZLE).do("right; key a; left" + "; wheel 1" * 10 + "; right")
    assert len(notes(player, 1)) == 9


@pytest.mark.parametrize("label", ["Clashes", "Cross-hair", "Same digit", "Counts", "Clock"])
def test_each_aid_can_be_turned_off_and_stays_off(label):
    player = Player(PUZZLE).do(f"key {PUZZLE.givens[2]}")
    aided = player.resumed().pixels
    plain = player.restart().choose("Settings").choose("Aids").choose(label).resumed().pixels
    assert aided != plain


def test_undo_and_redo_by_the_wheel():
    player = Player(PUZZLE).do("key 1; key 2; key 3; key 4").choose("Undo")
    assert [player.cells[0], player.do("wheel -2").cells[0], player.do("wheel 1").cells[0]] == [
        3,
        1,
        2,
    ]
    assert player.do("centre; wheel 5; right").cells[0] == 7
    assert "Nothing to redo" in player.do("key ctrl+y").words


def test_undo_all_and_redo_all_leave_the_clock_running():
    player = Player(PUZZLE).do("key 1; right; key 2; wait 5000").choose("Undo", "hold centre")
    assert (player.cells, player.save.game.seconds) == (PUZZLE.givens, 5)
    assert player.choose("Redo", "hold centre").cells[:2] == b"\1\2"


def test_undo_mistakes_erases_only_what_is_wrong_in_one_move_and_says_so():
    wrong, *right = EMPTY[:26]
    player = Player(PUZZLE).write(wrong, 2)
    for cell in right:
        player.write(cell, SOLUTION[cell])
    before = player.cells
    assert "Erased the 2 in r1c1." in player.choose("Undo mistakes").words
    assert player.cells == b"\0" + before[1:]
    assert "No mistake" in player.do("key m").words
    assert player.do("key u").cells == before


def test_going_back_to_before_the_first_mistake_that_still_stands():
    a, b, c, d = EMPTY[:4]
    player = (
        Player(PUZZLE).write(a, SOLUTION[a] % 9 + 1).write(a, SOLUTION[a]).write(b, SOLUTION[b])
    )
    sound = player.cells
    player.write(c, SOLUTION[c] % 9 + 1).write(d, SOLUTION[d])
    assert player.choose("Tools").choose("Before mistake").cells == sound
    assert "Went back 2 moves" in player.words
    assert "No mistake" in player.do("key shift+m").words


def test_a_mistake_older_than_the_history_is_erased_and_the_good_work_stays():
    wrong, noted, *right = EMPTY[:8]
    player = Player(PUZZLE).write(wrong, SOLUTION[wrong] % 9 + 1)
    for _ in range(360):
        player.app.session.play((Edit(Action.TOGGLE_NOTE, noted, 1),))
    for cell in right:
        player.write(cell, SOLUTION[cell])
    before = player.cells
    assert player.do("key m").cells == b"\0" + before[1:]
    assert player.do("key u").cells == before


def test_clearing_the_board_can_be_undone():
    player = Player(PUZZLE).do("key 1; right; key a").choose("Clear board")
    assert (player.cells, notes(player, 1)) == (PUZZLE.givens, ())
    assert player.do("key u").cells[0] == 1


def test_the_eeprom_alone_lets_360_moves_be_undone():
    chance, player, boards = random.Random(1), Player(PUZZLE), []
    for _ in range(400):
        boards.append(player.app.session.game.board)
        player.do(f"key shift+{chance.randint(1, 9)}")
    later = player.do("key u").resumed()
    assert later.save.game.board == boards[-1]
    assert later.do("key home").save.game.board == boards[40]
