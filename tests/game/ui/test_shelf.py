"""Games that others replace, and what happens when the PC cannot keep them."""

import sqlite3
from contextlib import closing

import pytest

from lafortuna.device import DeviceError, Drop, Paste
from lafortuna.game.archive.archive import Archive
from lafortuna.game.archive.database import Problem
from lafortuna.game.archive.keeper import Loss, UnkeptError
from lafortuna.game.ui.session import Refusal
from tests.support.around import TODAY, person, win
from tests.support.faults import full_disk, locked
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


def shelved(path, player):
    shelf, current = Archive(path).shelf, player.save.game
    return [shelf.game(index, current).game for index in range(shelf.count(current))]


def drop(player, tmp_path):
    (tmp_path / "one.txt").write_text(SEVERAL)
    player.send(Drop, tmp_path / "one.txt")


ROUTES = {
    "New Game": lambda player, _: player.choose("New Game"),
    "Killer": lambda player, _: player.choose("Killer"),
    "Library": lambda player, _: player.choose("Library").do("centre; centre"),
    "Daily": lambda player, _: player.choose("Daily").do("centre"),
    "paste": lambda player, _: player.send(Paste, SEVERAL),
    "drop": drop,
    "editor": lambda player, _: (
        player.choose("Library")
        .choose("Own Puzzle")
        .do("key 1; choose Play")
        .choose("Go on anyway")
    ),
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_game_is_replaced_without_a_question_and_comes_back_whole(route, path, tmp_path):
    player = begun(path)
    game = player.save.game
    ROUTES[route](player, tmp_path)
    assert player.do("key f; wait 500").save.game.puzzle != PUZZLE
    later = person(Archive(path), image=player.image)
    assert "00:04, 30 left" in later.do("wheel 1").words
    assert later.do("centre").save.game == game
    assert later.choose("Main menu").do("wheel 1; centre").save.game.board == player.save.game.board


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(("fault", "cause"), [(full_disk, "full disk"), (locked, "is locked")])
def test_a_game_that_cannot_be_kept_is_not_replaced(route, fault, cause, path, tmp_path):
    player = begun(path)
    with fault(path):
        said = player.choose("Load Game").words + player.do("key 5; wait 500").words
        assert "Games are not being kept" in said and cause in said
        assert "Not kept" in player.do("wait 5000").words
        game = player.choose("Main menu").save.game
        ROUTES[route](player, tmp_path)
        assert f"{cause}" in player.words and "the current game would be lost" in player.words
        assert "It cannot be kept" in player.choose("Try again").words
        assert player.save.game == game
    assert player.choose("Try again").save.game.puzzle != PUZZLE
    assert shelved(path, player) == [game]


def test_going_back_is_the_default_and_insisting_backs_the_eeprom_up(path):
    path.write_bytes(junk := b"not a database" * 99)
    assert "file is damaged" in person(Archive(path)).words
    player = begun(path)
    image = player.image
    assert player.choose("New Game").do("centre").image == image
    assert player.choose("New Game").choose("Go on anyway").save.game.level == 3
    assert (player.backups, path.read_bytes()) == ([image], junk)
    assert player.choose("Main menu").do("wheel 1; centre").save.game.puzzle == PUZZLE


def test_a_move_that_would_drop_moves_that_are_not_kept_waits_for_the_player_once(path):
    player = begun(path).choose("Load Game")
    with full_disk(path):
        assert player.do("key 1").cells[0] == 1, "The undone 5 is in the file already."
        assert "moves would be lost" in player.do("key u; key 2").words
        assert player.do("centre; key r").cells[0] == 1
        assert player.do("key u; key 2").choose("Go on anyway").cells[0] == 2
        assert "are kept" not in player.do("key 4; key 5; key 6; key 7; key home; key 3").words
        assert player.cells[0] == 3
        assert "current game would be lost" in player.choose("Main menu").choose("Killer").words


def test_foreign_data_that_cannot_be_backed_up_is_not_written_over():
    def fail(_):
        raise DeviceError("no space")

    player = Player(image=(image := b"other game......" * 256), session={"back_up": fail})
    assert "No backup can be written" in player.choose("Settings").choose("Theme").words
    assert player.do("centre").choose("Back").choose("New Game").image == image
    assert player.choose("Go on anyway").save.game.level == 3
    assert "No backup could be made" in player.words


@pytest.mark.parametrize("problem", Problem)
@pytest.mark.parametrize("loss", Loss)
def test_the_question_fits_whatever_is_wrong(problem, loss):
    player = Player()
    error = UnkeptError(loss, f"the shelf's file {problem.value}")
    player.app.session.refusal = Refusal(error, print)
    assert problem.value in player.do("").words
    assert layout_faults(player.app.canvas) == []


def test_a_file_that_is_deleted_during_a_game_gets_that_game_again(path):
    player = begun(path).choose("Load Game").do("key 1; wait 500").choose("Main menu")
    path.unlink()
    (game,) = shelved(path, player.choose("New Game"))
    assert [line.board.cells[0] for line in Archive(path).shelf.log(game).lines()] == [5]


def solved_then_undone(player):
    return player.choose("Solve").choose("Solve").do("key u")


def won_then_cleared(player):
    return win(player).choose("See the board").choose("Clear board")


@pytest.mark.parametrize("reopen", [solved_then_undone, won_then_cleared])
def test_a_game_that_is_played_on_after_its_end_is_shelved_until_it_is_finished(reopen, path):
    player = reopen(person(Archive(path)).send(Paste, TEXT).do("key f")).write(0, 5)
    board = player.save.game.board
    assert "Untimed, 29 left" in player.choose("Main menu").words
    player.choose("New Game").choose("Main menu")
    assert player.do("wheel 1; centre").save.game.board == board
    win(player).choose("Main menu").choose("New Game")
    assert (shelved(path, player), Archive(path).history.totals().games) == ([], 1)


def test_looking_back_through_a_won_game_shelves_nothing(path):
    player = win(person(Archive(path)).send(Paste, TEXT)).choose("See the board").do("key home")
    assert shelved(path, player.choose("Main menu").choose("New Game")) == []


@pytest.mark.parametrize(("actions", "kept"), [("wait 9000", 0), ("wait 10000", 1), ("key f", 1)])
def test_a_generated_puzzle_that_was_only_glanced_at_is_not_kept(path, actions, kept):
    player = person(Archive(path)).choose("New Game").do(f"{actions}; key escape")
    assert len(shelved(path, player.choose("Main menu").choose("New Game"))) == kept


def test_the_menu_opens_on_load_game_when_there_is_a_game_to_continue():
    assert person(image=begun().image).do("centre; key 5").cells[0] == 5
    assert "30 empty cells" in person().words


def test_a_game_goes_on_at_its_last_move():
    *_, moved, undone = (cell for cell, given in enumerate(PUZZLE.givens) if not given)
    cells = Player(PUZZLE).write(moved, 2).write(undone, 3).do("key u").resumed().do("key 5").cells
    assert (cells[0], cells[moved], cells[undone]) == (0, 5, 0)


@pytest.mark.parametrize("row", ["Fill notes", "Clear board"])
def test_a_move_on_the_whole_board_does_not_lose_the_place_to_go_on_at(row):
    *_, moved = (cell for cell, given in enumerate(PUZZLE.givens) if not given)
    cells = Player(PUZZLE).write(moved, 2).choose(row).resumed().do("key 5").cells
    assert (cells[0], cells[moved]) == (0, 5)


def test_after_a_win_load_game_offers_the_shelf(path):
    player = begun(path).choose("New Game").choose("Solve").choose("Solve")
    assert person(Archive(path), image=player.image).do("centre").save.game.puzzle == PUZZLE
    assert person(Archive(path)).do("centre").save.game.puzzle == PUZZLE  # with another EEPROM


@pytest.mark.parametrize("ask", ["hold centre", "key delete"])
def test_a_shelved_game_is_removed_only_when_the_player_confirms(path, ask):
    player = begun(path).choose("New Game").choose("Main menu")
    assert "Remove" not in player.do(ask).words
    assert ("current game" in player.words) == (ask == "key delete")
    assert "2 of 2" in player.do(f"wheel 1; {ask}; centre").words
    assert "of 2" not in player.do(ask).choose("Remove it").words
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("SELECT 1 FROM games UNION SELECT 1 FROM logs").fetchall() == []


def test_a_puzzle_that_is_already_begun_can_be_continued_or_started_again():
    player = begun().choose("New Game").send(Paste, TEXT)
    assert player.choose("Continue").save.game.seconds == 4
    assert player.send(Paste, TEXT).choose("Start again").save.game.seconds == 0
    assert player.choose("Main menu").do("wheel 1; centre").save.game.seconds == 4


@pytest.mark.parametrize("change", ["save_version = 200", "game = x'00'"])
def test_a_shelved_game_that_cannot_be_read_says_so_and_stays(path, change):
    begun(path).choose("New Game")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"UPDATE games SET {change}")
    player = person(Archive(path)).choose("Load Game")
    assert "Unreadable game" in player.words
    assert shelved(path, player.do("centre").choose("New Game")) == [None]


def test_a_sample_replaces_a_killer_only_after_a_question_and_undo_brings_it_back(path):
    def editor(player):
        return player.choose("Library").choose("Own Killer")

    player = editor(person(Archive(path))).do("centre; right; key 7; centre")
    mine = player.save.drafts[True]
    assert player.choose("Sample").do("centre").save.drafts[True] == mine
    assert len(player.choose("Sample").choose("Show a sample").save.drafts[True].cages) > 9
    later = editor(person(Archive(path), image=player.image))
    sample = later.save.drafts[True]
    assert later.do("key u").save.drafts[True] == mine
    assert "An earlier draft" in later.words and layout_faults(later.app.canvas) == []
    assert later.choose("Redo").save.drafts[True] == sample
    assert later.do("key u; key 4; key u; key u").save.drafts[True] == sample


def test_killer_has_a_level_of_its_own():
    later = person(image=person().do("wheel 2").choose("Killer", "wheel -2").image)
    assert later.choose("Killer").save.game.category == (1, True)
    assert later.choose("Main menu").choose("New Game").save.game.category == (5, False)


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
    assert middle_of(begun().do("key delete"), "This is the current game")[0] == 160
