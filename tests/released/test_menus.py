"""The rows of every released menu, counted from the top.

A menu may gain rows at its end, so no script here wraps from the first row to the last.
"""

import sys

import pytest

from tests.released.puzzles import LAST_CELL, PUZZLE, SEVERAL, SOLUTION

THEMES = ["Night", "Contrast", "Colourfast", "Sepia", "Forest", "Blossom", "Amber", "Harbour"]
# From the first row of the first menu, this changes the theme to Night. Elsewhere it does not.
NIGHT = "down*2, wheel 1"


def row(index):
    return f"down*{index}, centre"


def pause(index):
    return f"hold centre, {row(index)}"


def test_home_new_game_and_its_level(play):
    state = play("centre")
    assert (state.level, state.givens.count("."), state.cages) == (3, 30, [])
    assert play("wheel 3, left*2, right").settings["level"] == 5
    assert play("wheel -20, centre, centre").level == 0


def test_home_load_game(play):
    play("key 5", "--puzzle", PUZZLE)
    assert play(f"{row(1)}, right, key 2").cells == "52" + PUZZLE[2:]


def test_home_theme(play):
    assert play(row(2)).settings["theme"] == THEMES[0]
    assert [play(NIGHT).settings["theme"] for _ in THEMES[1:]] == THEMES[1:]


def test_home_killer_and_its_level(play):
    state = play("down*4, wheel -2, centre", "--seed", 1)
    assert (state.level, bool(state.cages)) == (1, True)


@pytest.mark.parametrize("index", [7, 8], ids=["Statistics", "Help"])
def test_home_pages_take_the_arrows_until_centre_closes_them(play, index):
    state = play(f"{row(index)}, up, wheel 1, centre, up*{index - 2}, wheel 1")
    assert (state.game, state.settings["theme"]) == (None, "Night")


def test_the_dialog_for_no_saved_game(play):
    state = play(f"{row(1)}, {row(1)}, {row(1)}")
    assert (state.game, state.settings["theme"]) == (None, "Night")
    assert play(f"{row(1)}, {row(0)}").level == 3


def test_the_dialog_that_guards_an_unfinished_game(play):
    play("key 5", "--puzzle", PUZZLE)
    state = play(f"centre, {row(2)}, {NIGHT}")
    assert (state.cells[:2], state.settings["theme"]) == ("5.", "Night")
    assert play("centre, wheel 1, centre, right, key 2").cells == "52" + PUZZLE[2:]
    assert play(f"centre, {row(0)}").level == 3


SETTINGS = [
    ("cell_size", 8),
    ("portrait", True),
    ("theme", "Night"),
    ("show_clashes", False),
    ("highlight_peers", False),
    ("highlight_digit", False),
    ("show_counts", False),
    ("sweep_notes", False),
    ("show_clock", False),
    ("wheel_reversed", True),
    ("wheel_edges", 3),
]


def test_settings_rows(play):
    expected = play("", "--puzzle", PUZZLE).settings
    for index, (name, value) in enumerate(SETTINGS):
        assert expected[name] != value
        expected[name] = value
        assert play(f"{row(3)}, {row(index)}").settings == expected


@pytest.mark.parametrize("back", [row(11), "hold centre", "key escape"])
def test_settings_wheel_and_back(play, back):
    settings = play(f"{row(3)}, wheel -5, left*2, right, {back}, up, wheel 1").settings
    assert (settings["cell_size"], settings["theme"]) == (19, "Night")


# A script, with the first two cells and their notes after it.
PAUSE = {
    "Resume": (f"{pause(0)}, key 5", "5.", ["", ""]),
    "Resume by holding": ("hold centre*2, key 5", "5.", ["", ""]),
    "Notes": (f"{pause(1)}, key 5", "..", ["5", ""]),
    "Notes held": ("hold centre, down, hold centre", "..", ["25", "2"]),
    "Hint": (f"key 2, {pause(2)}, centre*2, right, key 2", ".2", ["", ""]),
    "Undo": (f"key 1, key 2, key 3, key 4, {pause(3)}, wheel -2, centre, wheel 5", "6.", ["", ""]),
    "Undo held": ("key 1, key 2, hold centre, down*3, hold centre", "..", ["", ""]),
    "Redo": (f"key 1, key 2, key 3, key home, {pause(4)}, wheel 1", "2.", ["", ""]),
    "Redo held": ("key 1, key 2, key home, hold centre, down*4, hold centre", "2.", ["", ""]),
    "Undo mistakes": (f"key 5, right, key 3, key 4, {pause(5)}", "5.", ["", ""]),
    "Fill notes": (pause(6), "..", ["25", "2"]),
    "All notes": (pause(7), "..", ["123456789", ""]),
    "No notes": (f"key f, {pause(8)}", "..", ["", "2"]),
    "Clear board": (f"key f, key 5, {pause(9)}", "..", ["", ""]),
    "Solve, Back": (f"{pause(10)}, {row(2)}, key 5", "5.", ["", ""]),
    "Copy": (f"key 5, {pause(11)}, right, key 2", "52", ["", ""]),
    "Help": (f"{pause(13)}, right, centre, key 5", "5.", ["", ""]),
    "The wheel moves": ("hold centre, wheel 7, centre", "..", ["123456789", ""]),
    "Right changes column": ("key f, hold centre, right, centre", "..", ["", "2"]),
}


@pytest.mark.parametrize("name", PAUSE)
def test_pause_rows(play, name):
    script, cells, notes = PAUSE[name]
    state = play(script, "--puzzle", PUZZLE)
    assert (state.cells, state.notes[:2]) == (cells + PUZZLE[2:], notes)


def test_pause_solve_is_no_win(play):
    state = play(f"wait 2000, {pause(10)}, {row(0)}", "--puzzle", PUZZLE)
    assert (state.cells, state.solved, state.seconds, state.wins) == (SOLUTION, True, 0, {})
    assert play(f"{row(1)}, key 0").cells == LAST_CELL


@pytest.mark.parametrize("skip", ["hold centre", "key escape", "key end"])
def test_pause_watch_it_solve_takes_the_keys_until_it_is_skipped(play, skip):
    script = f"{pause(10)}, {row(1)}, key 1, right, {skip}, right, key 0"
    assert play(script, "--puzzle", PUZZLE).cells == "5." + SOLUTION[2:]


def test_pause_settings_and_main_menu(play):
    state = play(f"{pause(12)}, wheel -1, hold centre, key 5", "--puzzle", PUZZLE)
    assert (state.settings["cell_size"], state.cells[0]) == (24, "5")
    assert play(f"{row(1)}, {pause(14)}, up, wheel 1").settings["level"] == 4


def test_win_see_the_board(play):
    # Centre is ignored for the first second, so the 1 is typed at the dialog and is lost.
    script = "wait 4000, key 5, centre, key 1, wait 1000, centre, key u"
    state = play(script, "--puzzle", LAST_CELL)
    assert (state.cells, state.wins) == (LAST_CELL, {"classic None": [1, 4, 4]})


@pytest.mark.parametrize("choice", [row(1), "up, centre"])
def test_win_main_menu(play, choice):
    state = play(f"key 5, wait 1000, {choice}, {NIGHT}", "--puzzle", LAST_CELL)
    assert (state.solved, state.settings["theme"]) == (True, "Night")
    assert play("centre").level == 3


@pytest.fixture
def library(tmp_path):
    """A folder of two collections. The 50 puzzles of the second differ in their empty cell."""
    folder = tmp_path / "library"
    folder.mkdir()
    (folder / "a.txt").write_text(PUZZLE)
    lines = [f"{SOLUTION[:cell]}.{SOLUTION[cell + 1 :]}\n" for cell in range(50)]
    (folder / "B.txt").write_text("".join(lines))
    return folder


@pytest.mark.skipif(sys.platform != "linux", reason="the XDG variables are Linux's")
@pytest.mark.parametrize("index", range(5))
def test_library_rows(play, library, home, index):
    (home / "data/lafortuna/collections").mkdir(parents=True)
    (home / "data/lafortuna/collections/mine.txt").write_text(SEVERAL)
    options = "--library", library / "a.txt", "--library", library
    state = play(f"{row(6)}, {row(index)}, centre", *options)
    if index < 4:
        assert state.givens == [PUZZLE, PUZZLE, LAST_CELL, SEVERAL][index]
    else:
        assert state.cages, "the Killer samples follow the collections"


def test_library_back(play):
    assert play(f"{row(6)}, {row(1)}, up*4, wheel 1").settings["theme"] == "Night"


@pytest.mark.parametrize(
    ("script", "number"),
    [
        ("wheel 3, right*2, left", 4),
        ("down*2, up, wheel 1", 21),
        ("wheel -1", 49),
        ("wheel 3, hold centre, centre, wheel 1, key escape, centre", 0),
    ],
)
def test_leafing_through_a_collection(play, library, script, number):
    state = play(f"{row(6)}, centre, {script}, centre", "--library", library / "B.txt")
    assert state.givens.index(".") == number
