import threading
from itertools import groupby

import pytest

from lafortuna.device import Drop, Paste
from lafortuna.game.archive.archive import Archive
from lafortuna.game.formats.collections import (
    Collection,
    built_in_collections,
    file_collection,
    folder_collections,
)
from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.reader import read_text
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.grid import grid_from_text, grid_text
from lafortuna.game.sudoku.ratings import BANDS, band_of, rate
from lafortuna.game.ui.job import ThreadRunner
from tests.support.around import person, win
from tests.support.player import Player
from tests.support.puzzles import IMPOSSIBLE, KILLER, PUZZLE, SEVERAL, TEXT
from tests.support.systems import WINDOWS, needs_links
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


def test_the_library_remembers_its_place_and_marks_puzzles_in_a_later_run(tmp_path):
    path = tmp_path / "games.sqlite"
    player = person(Archive(path)).choose("Library").choose("Killer samples").do("right; centre")
    win(player, 75).choose("Next puzzle").do("key f")
    later = person(Archive(path), image=player.image).choose("Library")
    assert "Killer samples 1 solved" in later.words
    assert "3 of 6 Killer samples Begun" in later.do("centre").words
    assert "Solved in 01:15" in later.do("left").words
    assert "3 of 6" in later.do("key f").words
    assert "1 of 6" in later.do("left; hold centre; centre").words


def test_a_typed_number_jumps_to_its_puzzle():
    player = person().choose("Library").choose("Classics")
    assert "Go to 40" in player.do("key 4; key 0").words
    assert "42 of" in player.do("key backspace; key 2; wait 1600").words
    game = player.do("key 7; centre").save.game
    assert game.puzzle == list(built_in_collections()[0].read(None))[6].puzzle
    assert game.details.title == "Classics 7"
    assert "Classics 7 Rating 1.2" in player.words
    last = player.choose("Main menu").choose("Library").do("centre; key end").words
    assert player.do("key home; key 9; key 9; key 9; wait 1600").words == last


def test_a_filter_leafs_through_one_band_of_ratings(tmp_path):
    locked = [grid_text(make_puzzle(7, seed).givens) for seed in range(2)]
    path = tmp_path / "Mixed.txt"
    path.write_text("\n".join([TEXT, locked[0], IMPOSSIBLE, SEVERAL, TEXT, f"{locked[1]} # Last"]))
    player = person(collections=[file_collection(path)]).choose("Library")
    assert "Rated 2 to 3" in player.do("right; right; right").words
    assert "2 of 6" in player.choose("Mixed").words
    assert "6 of 6" in player.do("wheel 3").words
    assert "2 of 6" in player.do("right").words
    assert "No puzzle here is rated 3 to 4." in player.do("key f").words
    details = player.do("key 6; centre").save.game.details
    assert (details.title, details.rating in (26, 28)) == ("Last", True)


def test_next_puzzle_skips_what_is_solved_or_unplayable_even_in_a_dropped_file(file):
    player = win(person().send(Drop, file).do("centre")).choose("Next puzzle")
    assert player.save.game.details.title == "Sunday 4"
    assert "Every puzzle of this collection is solved" in win(player).choose("Next puzzle").words


def test_the_library_names_its_folder(tmp_path):
    words = person().choose("Library").words
    assert "~" not in words if WINDOWS else "~/.local/share/lafortuna/collections" in words
    folder = tmp_path.joinpath(*["a long name"] * 20, "collections")
    player = Player(session={"collections_folder": folder}).choose("Library")
    assert player.words.endswith(str(folder.relative_to(folder.parents[1])))
    assert player.do("key ctrl+c").copied == [str(folder)]


@needs_links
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
    assert "Sunday 4" in player.do("wheel 3; centre").words


@pytest.mark.parametrize("text", ["", "hello", "\0\U0001f600", IMPOSSIBLE])
def test_pasting_something_else_says_so_and_loses_nothing(text):
    player = Player(PUZZLE).do("wheel 4").send(Paste, text)
    assert any(cause in player.words for cause in ("no puzzle", "not a text", "No solution"))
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


def test_the_classics_are_sound_and_climb_through_every_band():
    puzzles = [entry.puzzle for entry in built_in_collections()[0].read(None)]
    assert len(set(puzzles)) == 300
    assert all(puzzle.check() for puzzle in puzzles)
    bands = [band_of(rate(puzzle).tenths) for puzzle in puzzles[14::20]]
    assert [band for band, _ in groupby(bands)] == list(BANDS)
