import threading

import pytest

from lafortuna.device import Drop, Paste
from lafortuna.game.formats.collections import Collection, folder_collections
from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.reader import read_text
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.ui.job import ThreadRunner
from tests.support.player import Player
from tests.support.puzzles import IMPOSSIBLE, KILLER, PUZZLE, SEVERAL, TEXT
from tests.support.waiting import eventually


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "Sunday.txt"
    path.write_text(f"{TEXT}\n{TEXT[:80]}\n{IMPOSSIBLE}\n{SEVERAL}\n")
    return path


def test_a_collection_is_browsed_with_ratings_and_faults(file):
    player = Player(session={"collections": lambda: folder_collections(file.parent)})
    assert "1 of 4 Sunday 51 givens Rating 1." in player.choose("Library").choose("Sunday").words
    assert "80 cells" in player.do("wheel 1; centre").words
    assert "Unplayable: no solution" in player.click("3").words
    assert "Several solutions" in player.do("right").words
    assert player.click("Play").save.game.puzzle.givens == grid_from_text(SEVERAL)


def test_a_link_that_cannot_be_followed_is_passed_over(file):
    file.with_name("Monday.txt").symlink_to("x" * 300)
    assert [collection.name for collection in folder_collections(file.parent)] == ["Sunday"]


def test_a_slow_source_never_freezes_the_screen_and_is_dropped_on_leaving():
    left = threading.Event()

    def trickle(check_cancelled):
        yield Entry("slow", PUZZLE)
        try:
            while not left.wait(0.001):
                check_cancelled()
        finally:
            left.set()

    player = Player(
        jobs=ThreadRunner(), session={"collections": lambda: [Collection("Slow", trickle)]}
    )
    player.choose("Library").choose("Slow")
    eventually(lambda: "1 of 1+" in player.do("wait 100").words)
    assert "Library" in player.do("hold centre").words
    eventually(left.is_set)


def test_one_pasted_puzzle_is_played_and_a_dropped_collection_is_browsed(file):
    player = Player().send(Paste, f"Try this:\n{TEXT}")
    assert player.save.game.puzzle == PUZZLE
    assert "1 of 4" in player.send(Drop, file).words
    assert "Start a new game?" in player.do("wheel 3; centre").words


@pytest.mark.parametrize("text", ["", "hello", "\0\U0001f600", IMPOSSIBLE])
def test_pasting_something_else_says_so_and_loses_nothing(text):
    player = Player(PUZZLE).do("wheel 4").send(Paste, text)
    assert any(cause in player.words for cause in ("no puzzle", "not a text", "no solution"))
    assert player.cells == b"\4" + PUZZLE.givens[1:]


@pytest.mark.parametrize("puzzle", [PUZZLE, KILLER], ids=["classic", "killer"])
def test_the_position_is_copied_in_a_form_that_reads_back(puzzle):
    player = Player(puzzle)
    assert "Copied" in player.do("key 5; key ctrl+c").words
    (entry,) = read_text(*player.copied, "clipboard")
    assert (entry.puzzle.givens, entry.puzzle.cages) == (player.cells, puzzle.cages)


def test_a_notice_does_not_linger_over_a_pasted_puzzle():
    player = Player(PUZZLE).do("centre")
    assert "Unfinished" in player.words
    assert "Unfinished" not in player.send(Paste, SEVERAL).words
