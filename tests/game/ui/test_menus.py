"""The menus: their rows, their defaults, and what they keep up with."""

from datetime import timedelta

import pytest

from lafortuna.device import Paste
from lafortuna.game.archive.archive import Archive
from lafortuna.game.sudoku.levels import LEVELS, find_level, level_name
from lafortuna.game.ui.script_view import ScriptView
from tests.support.around import TODAY, person, win
from tests.support.player import Player
from tests.support.puzzles import KILLER, PUZZLE, SEVERAL, TEXT


def rows(player):
    return [choice.label for choice in ScriptView(player.app).choices() if not choice.pixel]


def test_the_first_menu():
    assert rows(Player()) == [
        *("Load Game", "New Game", "Killer", "Daily", "Learn", "Library", "History", "Settings")
    ]


def test_the_games_menu_is_short_and_leads_to_a_new_game_like_this_one_and_to_learn():
    player = Player().choose("Killer", "wheel -2; centre").do("key 1; key escape")
    assert len(rows(player)) == 8
    first = player.save.game
    assert player.choose("Learn").do("hold centre").save.game == first
    game = player.choose("New Game").save.game
    assert (game.category, game.puzzle == first.puzzle) == ((1, True), False)


@pytest.mark.parametrize(
    ("label", "puzzle", "actions"),
    [
        ("Combinations", KILLER, ""),
        ("Clear colours", PUZZLE, "key z"),
        ("To checkpoint", PUZZLE, "key i; key 1"),
        ("Lines", PUZZLE, "key 1; key u"),
    ],
)
def test_the_tools_list_only_what_applies(label, puzzle, actions):
    assert label not in rows(Player(PUZZLE).do("key t"))
    assert label in rows(Player(puzzle).do(f"{actions}; key t"))


def test_left_and_right_go_through_the_columns_of_the_tools():
    player = Player(PUZZLE).do("key t; right; right")
    assert "2 of 2" in player.words and "Select" in player.do("centre").words


def test_the_statistics_are_above_the_first_game_of_the_history():
    player = win(Player(PUZZLE), 61).choose("Main menu").choose("History")
    assert "Custom 1 01:01" in player.do("up; centre").words


def test_every_level_has_a_name_that_finds_it():
    names = [level_name(level) for level in LEVELS]
    assert [find_level(name) for name in names] == list(LEVELS)
    assert all(name.isalpha() for name in names)


def test_going_back_is_the_default_answer_about_several_solutions():
    player = Player().choose("Library").choose("Own Puzzle").do("key 1; choose Play")
    assert "Several solutions" in player.words and not player.do("centre").save.game


def test_notes_mode_comes_back_with_its_game():
    player = person().send(Paste, TEXT).do("key n").choose("Main menu")
    assert player.resumed().do("key 5").save.game.board.notes[0] == 16
    other = player.send(Paste, SEVERAL).do("key 5")
    assert other.cells[0] == 5
    assert other.choose("Main menu").do("wheel 1; centre; key 2").save.game.board.notes[0] == 2


def test_the_first_menu_notices_midnight():
    days = [TODAY]
    player = person(Archive(today=lambda: days[-1])).do("find Daily")
    assert "Today's puzzle: Tricky" in player.words
    days.append(TODAY + timedelta(1))
    assert "Today's puzzle: Tough" in player.do("wait 300").words


def test_a_second_paste_takes_the_place_of_the_first_and_its_question():
    player = Player(PUZZLE).do("key 5").send(Paste, TEXT).send(Paste, TEXT)
    assert "Already begun" in player.words
    assert player.choose("Back").do("key escape; key 2").cells[0] == 2


def test_a_script_reads_each_value_after_its_own_label():
    player = Player().choose("Settings").choose("Theme")
    assert "Theme Night" in player.words
