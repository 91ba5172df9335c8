"""The keys, buttons and menus of the two editors under Own Puzzle."""

import pytest

from tests.released.puzzles import PUZZLE, SOLUTION

CLASSIC = "choose Library, choose Own Puzzle"
KILLER = "choose Library, choose Own Killer"
# This makes the cage below, and leaves the cursor on the third cell.
MAKE_CAGE = "centre, right, key 7, centre"
CAGE = [7, [0, 1]]


def typed(text):
    return ", ".join(f"key {digit}" for digit in text.replace(".", "0"))


def test_classic_play_and_solve(play):
    state = play(f"{CLASSIC}, {typed(PUZZLE)}, centre, centre, key 5")
    assert (state.givens, state.cells, state.level) == (PUZZLE, "5" + PUZZLE[1:], None)
    assert play(f"{CLASSIC}, choose Solve").cells == SOLUTION


def test_the_dialog_for_several_solutions(play):
    state = play(f"{CLASSIC}, key 1, choose Play, choose Back, key 2")
    assert (state.game, state.drafts["classic"]["givens"][:3]) == (None, "12.")
    assert play(f"{CLASSIC}, choose Play, choose Go on anyway").givens == "12" + "." * 79


# A script that follows the typing of 1 and 2, and the first four cells after it.
GIVENS = {
    "Undo": ("centre, choose Undo", "1..."),
    "Clear": ("hold centre, choose Clear, key 9", "..9."),
    "Main menu": (f"key escape, choose Main menu, key 9, {CLASSIC}, key 8", "82.."),
    "Back": ("centre, choose Back, key 9", "129."),
    "Undo keys": ("key 3, key u, key ctrl+z", "1..."),
    "Wheel and Delete": ("wheel 4, left, key delete", "1.4."),
}


@pytest.mark.parametrize("name", GIVENS)
def test_classic(play, name):
    script, givens = GIVENS[name]
    state = play(f"{CLASSIC}, key 1, key 2, {script}")
    assert (state.game, state.drafts["classic"]["givens"]) == (None, givens + "." * 77)


# A script that follows MAKE_CAGE, and the cages after it.
CAGES = {
    "Sum by wheel": ("centre, down, wheel 2, centre", [CAGE, [4, [2, 11]]]),
    "Sum of two digits": ("centre, right, key 1, key 2, key enter", [CAGE, [12, [2, 3]]]),
    "Click": ("click 66 14, click 66 40, key 5, centre", [CAGE, [5, [2, 11]]]),
    "Edit": ("left, centre, wheel 1, centre", [[8, [0, 1]]]),
    "Backspace": ("left, centre, key backspace, centre", [[7, [0]]]),
    "Delete": ("left, centre, key delete", []),
    "Escape": ("left, centre, wheel 1, key escape, right, centre, key 3, centre", [CAGE, [3, [2]]]),
    "Undo": ("centre, key 3, centre, hold centre, choose Undo", [CAGE]),
    "Clear": ("centre, key 3, centre, hold centre, choose Clear", []),
    "Main menu": (
        f"hold centre, choose Main menu, {KILLER}, centre, key 3, centre",
        [CAGE, [3, [2]]],
    ),
    "Back": ("right, hold centre, choose Back, centre, key 3, centre", [CAGE, [3, [3]]]),
    "Cage: drop this cell": (
        "left, centre, hold centre, choose Drop this cell, centre",
        [[7, [0]]],
    ),
    "Cage: erase": ("left, centre, hold centre, choose Erase the cage", []),
    "Cage: leave as it was": (
        "left, centre, wheel 1, hold centre, choose Leave it as it was, centre",
        [CAGE],
    ),
    "Cage: back": ("left, centre, wheel 1, hold centre, choose Back, centre", [[8, [0, 1]]]),
}


@pytest.mark.parametrize("name", CAGES)
def test_killer(play, name):
    script, cages = CAGES[name]
    state = play(f"{KILLER}, {MAKE_CAGE}, {script}")
    assert (state.game, state.drafts["killer"]["cages"]) == (None, cages)


def test_killer_givens(play):
    draft = play(f"{KILLER}, key 4, right, wheel 6").drafts["killer"]
    assert draft["givens"] == "46" + "." * 79


@pytest.mark.parametrize("label", ["Play", "Solve"])
def test_killer_sample_then_play_or_solve(play, label):
    state = play(f"{KILLER}, hold centre, choose Sample, choose {label}")
    assert sum(total for total, _ in state.cages) == 405
    assert (state.cages, state.solved) == (state.drafts["killer"]["cages"], label == "Solve")
