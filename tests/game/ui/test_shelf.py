import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from lafortuna.device import Drop, Paste
from lafortuna.game.archive.archive import Archive
from lafortuna.game.archive.database import Problem
from tests.support.around import TODAY, person, tour_around, win
from tests.support.layout import layout_faults
from tests.support.player import Player
from tests.support.puzzles import PUZZLE, SEVERAL, TEXT


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite"


def begun(path=None):
    """A player at the first menu, with notes, an undone move and time on the clock."""
    player = person(Archive(path, lambda: TODAY)).send(Paste, TEXT)
    return player.do("key f; key 5; key u; wait 4000").choose("Main menu")


def drop(player, tmp_path):
    (tmp_path / "one.txt").write_text(SEVERAL)
    player.send(Drop, tmp_path / "one.txt")


def editor(player, _):
    player.choose("Own Puzzle").do("key 1").click("Play")
    while "Start a new game?" not in player.words:
        player.do("centre")


ROUTES = {
    "New Game": lambda player, _: player.choose("New Game"),
    "Killer": lambda player, _: player.choose("Killer"),
    "Library": lambda player, _: player.choose("Library").do("centre; centre"),
    "Daily": lambda player, _: player.choose("Daily").do("centre"),
    "paste": lambda player, _: player.send(Paste, SEVERAL),
    "drop": drop,
    "editor": editor,
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_replaced_game_comes_back_whole_in_a_later_run(route, path, tmp_path):
    player = begun(path)
    game = player.save.game
    ROUTES[route](player, tmp_path)
    assert "goes to the shelf" in player.words
    assert player.do("centre; key f").save.game.puzzle != PUZZLE
    later = person(Archive(path), image=player.image)
    assert "00:04, 30 left" in later.do("wheel 1").words
    back = later.do("centre").save.game
    assert replace(back, details=replace(back.details, shelf_id=None)) == game
    assert later.choose("Main menu").do("wheel 1; centre").save.game.board == player.save.game.board


def solved_then_undone(player):
    return player.choose("Solve").do("centre; key u")


def won_then_cleared(player):
    return win(player).choose("See the board").choose("Clear board")


@pytest.mark.parametrize("reopen", [solved_then_undone, won_then_cleared])
def test_a_game_that_is_played_on_after_its_end_is_shelved_until_it_is_finished(reopen, path):
    player = reopen(person(Archive(path)).send(Paste, TEXT).do("key f")).write(0, 5)
    board, image = player.save.game.board, player.image
    assert "Untimed, 29 left" in player.choose("Main menu").words
    assert "goes to the shelf" in player.choose("New Game").words
    assert player.do("centre").choose("Main menu").do("wheel 1; centre").save.game.board == board
    win(player).choose("Main menu").choose("New Game")
    archive = Archive(path)
    assert (archive.shelf.games(), archive.history.totals().games) == ([], 1)

    script = Player(image=image).do("centre")  # It is asked nothing, as in release 0.1.
    assert script.save.game.puzzle != PUZZLE
    assert [kept.game.board for kept in script.app.session.archive.shelf.games()] == [board]


def test_looking_back_through_a_won_game_shelves_nothing(path):
    player = win(person(Archive(path)).send(Paste, TEXT)).choose("See the board").do("key home")
    assert player.choose("Main menu").choose("New Game").save.game.puzzle != PUZZLE
    assert Archive(path).shelf.games() == []


@pytest.mark.parametrize(("moves", "kept"), [(9, False), (10, True)])
@pytest.mark.parametrize("portrait", [False, True])
def test_a_move_after_undo_all_shelves_the_moves_that_it_drops(moves, kept, portrait, path):
    player = person(Archive(path), portrait=portrait).send(Paste, TEXT)
    game = player.do("key f;" + "key shift+5;" * (moves - 1)).save.game
    assert "All undone" in player.do("key home").words
    assert layout_faults(player.app.canvas) == []
    assert ("kept under Load Game" in player.do("key 5").words) == kept
    assert layout_faults(player.app.canvas) == []
    shelved = [shelved.game for shelved in Archive(path).shelf.games(player.save.game)]
    assert [(each.board, each.history) for each in shelved] == [(game.board, game.history)] * kept
    assert "Undo brings it back" in player.choose("Clear board").words
    assert layout_faults(player.app.canvas) == []


@pytest.mark.parametrize("problem", Problem)
def test_the_question_fits_whatever_is_wrong_with_the_file(problem):
    player = begun()
    player.app.session.archive.database.problem = problem
    assert problem.value in player.choose("New Game").words
    assert layout_faults(player.app.canvas) == []


def test_the_menu_opens_on_load_game_but_not_for_a_script():
    image = begun().image
    assert person(image=image).do("centre; key 5").cells[0] == 5
    assert "Start a new game?" in Player(image=image).do("centre").words
    assert "30 empty cells" in person().words


def test_a_game_goes_on_at_its_last_move_but_for_a_script_in_the_first_cell():
    *_, moved, undone = (cell for cell, given in enumerate(PUZZLE.givens) if not given)
    image = Player(PUZZLE).write(moved, 2).write(undone, 3).do("key u").image
    cells = person(image=image).do("centre; key 5").cells
    assert (cells[0], cells[moved], cells[undone]) == (0, 5, 0)
    cells = Player(image=image).choose("Load Game").do("key 5").cells
    assert (cells[0], cells[moved], cells[undone]) == (5, 2, 0)


@pytest.mark.parametrize("row", ["Fill notes", "Clear board"])
def test_a_move_on_the_whole_board_does_not_lose_the_place_to_go_on_at(row):
    *_, moved = (cell for cell, given in enumerate(PUZZLE.givens) if not given)
    image = Player(PUZZLE).write(moved, 2).choose(row).image
    cells = person(image=image).do("centre; key 5").cells
    assert (cells[0], cells[moved]) == (0, 5)


def test_after_a_win_load_game_offers_the_shelf(path):
    player = begun(path).choose("New Game").do("centre").choose("Solve").do("centre")
    assert person(Archive(path), image=player.image).do("centre").save.game.puzzle == PUZZLE
    assert person(Archive(path)).do("centre").save.game.puzzle == PUZZLE  # with another EEPROM


@pytest.mark.parametrize("ask", ["hold centre", "key delete"])
def test_a_shelved_game_is_removed_only_when_the_player_confirms(path, ask):
    player = begun(path).choose("New Game").do("centre").choose("Main menu")
    assert "Remove" not in player.do(ask).words
    assert ("current game" in player.words) == (ask == "key delete")
    assert "2 of 2" in player.do(f"wheel 1; {ask}; centre").words
    assert "of 2" not in player.do(ask).choose("Remove it").words
    assert Archive(path).shelf.games() == []


def test_a_puzzle_that_is_already_begun_can_be_continued_or_started_again():
    player = begun().choose("New Game").do("centre").send(Paste, TEXT)
    assert player.choose("Continue").save.game.seconds == 4
    assert player.send(Paste, TEXT).choose("Start again").save.game.seconds == 0
    assert player.choose("Main menu").do("wheel 1; centre").save.game.seconds == 4


@pytest.mark.parametrize("change", ["save_version = 200", "game = x'00'"])
def test_a_shelved_game_that_cannot_be_read_says_so_and_stays(path, change):
    begun(path).choose("New Game").do("centre")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"UPDATE shelf SET {change}")
    player = person(Archive(path)).choose("Load Game")
    assert "Unreadable game" in player.words
    player.do("centre").choose("New Game")
    assert len(Archive(path).shelf.games()) == 1


def test_with_a_damaged_file_the_player_is_warned_and_the_shelf_lasts_for_the_run(path):
    path.write_bytes(b"not a database" * 99)
    assert "is damaged, so it is left alone" in person(Archive(path)).words
    player = begun(path).choose("New Game")
    assert "only in the backups folder" in player.words
    assert layout_faults(player.app.canvas) == []
    assert player.do("centre").choose("Main menu").do("wheel 1; centre").save.game.puzzle == PUZZLE
    assert path.read_bytes() == b"not a database" * 99


def test_killer_has_a_level_of_its_own():
    player = person().do("wheel 2").choose("Killer", "wheel -2")
    later = person(image=player.image)
    assert later.choose("Killer").save.game.category == (1, True)
    assert later.choose("Main menu").choose("New Game").do("centre").save.game.category == (
        5,
        False,
    )


@pytest.mark.parametrize("portrait", [False, True])
def test_no_text_leaves_its_box_around_a_game(portrait):
    for player in tour_around(portrait=portrait):
        assert layout_faults(player.app.canvas) == []


def test_a_notice_over_the_menu_hides_the_rows_under_it():
    player = begun()
    player.app.session.configure(portrait=True)
    player.do("key delete")
    assert "current game" in player.words
    assert layout_faults(player.app.canvas) == []


def test_a_notice_is_centred_on_the_grid_or_else_on_the_screen():
    def middle_of(player, title):
        return next(label.box for label in player.app.canvas.labels if label.text == title).middle

    assert middle_of(Player(PUZZLE).do("centre"), "Unfinished")[0] == 120
    player = begun()
    player.app.stage.say("A notice")
    player.app.finish()
    assert middle_of(player, "A notice")[0] == 160
