"""Chords, selections, digit first and the other short ways to play."""

import pytest

from lafortuna.game.sudoku.game import Outcome
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.grid import digits_in
from lafortuna.game.ui.play.actions import PAUSE_MENU, TOOLS_MENU
from tests.support.around import person
from tests.support.player import Player, chord, middle
from tests.support.puzzles import EMPTY, KILLER, PUZZLE, SOLUTION

DRAG = "drag {} {} {} {}".format(*middle(0), *middle(2))
SELECTIONS = {
    "drag": DRAG,
    "shift and arrows": "press shift; right; right; release shift",
    "ctrl and clicks": "press ctrl; click 40 14; click 92 14; click 66 14; click 92 14",
    "buttons": "hold centre; choose Tools; choose Select cells;"
    "centre; right; centre; right; centre; hold centre",
}


def notes(player, cell):
    return digits_in(player.save.game.board.notes[cell])


def test_centre_with_an_arrow_gives_notes_undo_redo_and_a_hint():
    player = Player(PUZZLE).do(f"{chord('up')}; wheel 4; centre; {chord('up')}; wheel 2; right")
    assert (notes(player, 0), player.cells[0]) == ((5,), 2)
    assert player.do(chord("left")).cells[0] == 0
    assert player.do(chord("right")).cells[0] == 2
    assert notes(player.do(chord("left; left")), 0) == ()
    assert player.do(chord("down")).save.game.details.hints == 1


def test_the_board_stays_in_sight_and_the_panel_names_the_chords():
    player = Player(PUZZLE)
    cell = player.cell_pixels(40)
    assert "Centre is held" in player.do("press centre; wait 200").words
    assert "Paused" not in player.do("up; wait 3000").words
    assert player.cell_pixels(40) == cell
    assert "Centre: note" in player.do("release centre").words


def test_a_held_chord_repeats_undo():
    player = Player(PUZZLE).do("key 2; key 3; key 4; key 5")
    assert player.do(chord("hold left")).save.game.position == 0


def test_presses_that_merely_overlap_are_no_chord():
    player = Player(PUZZLE).do("key n; press centre; press right; release centre; release right")
    assert (notes(player.do("centre"), 0), notes(player, 1)) == ((1,), (1,))


@pytest.mark.parametrize("way", ["key ctrl+5", chord("wheel 2"), chord("wheel -1")])
def test_a_digit_is_placed_without_leaving_notes_mode(way):
    player = Player(PUZZLE).do(f"key f; key n; {way}")
    assert (player.cells[0], "Centre: note" in player.words) == (5, True)


@pytest.mark.parametrize("way", ["key l", chord("wheel 1"), "centre"])
def test_one_press_places_a_lone_note(way):
    player = Player(PUZZLE, centre_places_lone_note=way == "centre")
    assert player.do(f"key f; right; {way}").cells[:2] == b"\0\2"


def test_a_right_click_places_a_lone_note_and_nothing_else():
    player = Player(PUZZLE).do("key f").right_click(*middle(0)).right_click(*middle(1))
    assert player.cells[:2] == b"\0\2"


@pytest.mark.parametrize("way", SELECTIONS)
def test_a_selection_is_noted_erased_and_coloured_in_one_move_each(way):
    player = Player(KILLER).do(SELECTIONS[way]).do("wheel 3; centre")
    assert [notes(player, cell) for cell in range(4)] == [(4,), (4,), (4,), ()]
    assert not any(player.choose("Tools").choose("Erase").save.game.board.notes)
    game = player.choose("Tools").choose("Colour").do("centre").save.game
    assert (game.board.colour_of, game.position) == ({(0, 0): 1, (1, 0): 1, (2, 0): 1}, 3)


@pytest.mark.parametrize("way", ["key escape", "left; right", "click 66 14"])
def test_a_selection_ends_with_escape_an_arrow_or_a_click(way):
    assert Player(KILLER).do(f"{DRAG}; {way}; key 1").cells[:3] == b"\0\0\1"


def test_a_killer_shows_the_sum_of_the_selection():
    player = Player(KILLER).do("press shift; right")
    assert "2 cells Sum 7" in player.words
    assert "3 cells Sum 7 + 1 unknown" in player.do("press shift; right").words
    assert "3 cells Sum 8" in player.do("key ctrl+1").words


def test_digit_first_keeps_its_digit_from_cell_to_cell():
    player = Player(KILLER).do("key d")
    assert "Digit first is on" in player.words
    player.do("key 5")
    assert player.cells == KILLER.givens
    lit = player.cell_pixels(14)  # a given 5
    assert player.point(0).point(3).do("right; centre").cells[:5] == b"\5\0\0\5\5"
    assert player.point(3).cells[3] == 0
    assert notes(player.right_click(*middle(1)), 1) == (5,)
    assert player.do("wheel 1").cell_pixels(14) != lit


def test_digit_first_never_overwrites_another_digit():
    player = Player(PUZZLE).do("key 5; key d; key 2").point(0).point(1)
    assert player.cells[:2] == b"\5\5"


@pytest.mark.parametrize("way", ["key s", "hold centre; choose Finish", "choose Finish?"])
def test_finishing_is_offered_near_the_end_and_wins(way):
    player = Player(PUZZLE).do("wait 500; key s")
    assert ("Finish?" in player.words, player.cells) == (False, PUZZLE.givens)
    for cell in EMPTY[:-6]:
        player.write(cell, SOLUTION[cell])
    assert "Finish?" in player.do("wait 500").words
    game = player.do(way).save.game
    assert (game.board.cells, game.outcome) == (SOLUTION, Outcome.WON)


def test_finishing_is_not_offered_while_a_harder_step_or_a_mistake_remains():
    assert "Finish?" not in Player(make_puzzle(9, 1)).do("wait 500").words
    player = Player(PUZZLE)
    for cell in EMPTY[2:-4]:
        player.write(cell, SOLUTION[cell])
    assert "Finish?" in player.do("wait 500").words
    assert "Finish?" not in player.write(0, 2).do("wait 500").words


def test_finishing_is_not_offered_before_the_last_quarter():
    player = Player(PUZZLE)
    for cell in EMPTY[:-8]:
        player.write(cell, SOLUTION[cell])
    assert "Finish?" not in player.do("wait 500").words
    assert "Finish?" in player.write(EMPTY[-8], SOLUTION[EMPTY[-8]]).do("wait 500").words


@pytest.mark.parametrize(
    ("opening", "action"),
    [
        pytest.param(opening, action, id=action.label)
        for opening, menu in (("key p", PAUSE_MENU), *(("key t", c) for c in TOOLS_MENU.values()))
        for action in menu
        # F1 opens Help over any screen, and the other two do not apply here.
        if action.keys and action.label not in ("Help", "Finish", "Combinations")
    ],
)
def test_the_key_beside_a_row_of_the_menu_chooses_that_row(opening, action):
    image = Player(PUZZLE).do("key shift+5; key z; key x; key u").image
    typed, chosen = (
        person(image=image).do(f"centre; key i; key 1; key u; key 2; {opening}") for _ in range(2)
    )
    before = typed.words
    typed.do(f"key {action.keys[0]}")
    chosen.choose(action.label)
    assert typed.words != before
    assert (typed.cells, typed.copied) == (chosen.cells, chosen.copied)
    assert typed.save.game.board == chosen.save.game.board
    assert type(typed.app.stage.top) is type(chosen.app.stage.top)
