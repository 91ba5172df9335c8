import pytest

from lafortuna.device import Disconnected, Focus, Key, Reconnected
from lafortuna.game.sudoku.game import Outcome
from tests.support.player import Player, winning_script
from tests.support.puzzles import EMPTY, PUZZLE, SOLUTION
from tests.support.reference import solutions


@pytest.mark.parametrize(
    ("level", "empties"), list(enumerate((20, 24, 27, 30, 35, 40, 44, 47, 50, 55, 60)))
)
def test_each_level_has_its_count_and_one_solution(level, empties):
    game = Player(seed=level).do(f"wheel -20; wheel {level}; centre").save.game
    assert (game.level, game.puzzle.givens.count(0)) == (level, empties)
    assert len(solutions(game.puzzle.givens, 2)) == 1


def test_no_start_repeats_a_puzzle():
    player, seen = Player(), set()
    for _ in range(8):
        seen.add(player.choose("New Game").save.game.puzzle)
        player = player.restart()
    assert len(seen) == 8


def test_a_given_seed_repeats_and_leaves_the_stored_one_alone():
    used = Player().do("centre")
    seeded = Player(image=used.image, seed=7).choose("New Game").save
    assert seeded.game.puzzle == Player(seed=7).do("centre").save.game.puzzle
    assert seeded.seed == used.save.seed


@pytest.mark.parametrize(("steps", "digit"), [(1, 1), (9, 9), (-1, 9), (12, 2)])
def test_the_wheel_goes_round(steps, digit):
    assert Player(PUZZLE).do(f"wheel {steps}; wait 1000").cells[0] == digit


def test_turning_through_digits_is_one_move():
    game = Player(PUZZLE).do("wheel 1; wheel 1; wheel 1; right").save.game
    assert (game.board.cells[0], len(game.history)) == (3, 1)


def test_givens_cannot_change():
    player = Player(PUZZLE).do("right; right; wheel 1; key 4; key delete; wait 1000")
    assert player.cells == PUZZLE.givens
    assert "given cannot change" in player.words


def test_a_remark_stays_until_the_cursor_has_come_to_rest():
    player = Player(PUZZLE).do("right; right; key 4; left")
    assert "given cannot change" in player.words
    assert "given cannot change" not in player.do("wait 300").words
    assert "given cannot change" in player.do("right; key 4; left; right; key 4; wait 1000").words
    assert "given cannot change" not in player.do("left; key 4").words


def test_the_cursor_wraps_and_repeats():
    assert Player(PUZZLE).do("up; down; left; right; key 4").cells[0] == 4
    held, stepped = Player(PUZZLE).do("hold down"), Player(PUZZLE).do("down;" * 7)
    assert held.pixels == stepped.pixels


def test_a_clash_shows_at_once_and_clears():
    player = Player(PUZZLE)
    calm = player.cell_pixels(2)
    corner = player.do(f"wheel {PUZZLE.givens[2]}").cell_pixels(2)
    assert corner[24] != corner[-25], "a mark in the corner, not a tint alone"
    assert player.do("key delete").cell_pixels(2) == calm


def test_centre_says_how_the_game_stands():
    player = Player(PUZZLE)
    assert "Unfinished" in player.do("centre").words
    for cell in EMPTY:
        player.write(cell, 1)
    assert "Wrong" in player.do("centre").words


def test_a_win_is_celebrated_and_stays_in_the_save():
    player = Player(PUZZLE).do("wait 65000").do(winning_script(PUZZLE.givens, SOLUTION))
    game = player.save.game
    assert (game.board.cells, game.outcome) == (SOLUTION, Outcome.WON)
    assert "Solved!" in player.words
    assert f"01:{game.seconds - 60:02}" in player.words
    assert player.pixels != player.do("wait 300").pixels
    later = player.resumed().do("wait 5000; centre")
    assert "Solved" in later.words
    assert later.save.game == game


def test_the_clock_runs_only_in_play():
    player = Player(PUZZLE).do("wait 10000; key escape; wait 9000; centre")
    player.send(Focus, False).do("wait 9000").send(Focus, True)
    player.send(Disconnected).do("wait 9000").send(Reconnected)
    assert player.do("wait 2000; centre").save.game.seconds == 12


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (b"\xff" * 4096, "not started"),
        (bytes(range(256)) * 16, "Another program"),
        (b"\7".ljust(4096, b"\xff"), "Another program"),
    ],
    ids=["blank", "foreign", "one-byte-score"],
)
def test_load_without_a_save_says_why_and_offers_a_game(image, words):
    player = Player(image=image).choose("Load Game")
    assert words in player.words
    assert player.image == image
    assert player.choose("New Game").save.game
    assert player.backups == ([] if words == "not started" else [image])


def test_load_of_a_damaged_save_says_so():
    image = bytearray(Player(PUZZLE).image)
    image[2088] ^= 1
    player = Player(image=bytes(image)).choose("Load Game")
    assert "Damaged" in player.words
    assert player.choose("New Game").save.game
    assert player.backups == [image]


def test_settings_are_kept():
    player = Player().choose("Settings").choose("Theme").choose("Cell size", "wheel -9")
    player = player.choose("Screen").restart()
    settings = player.save.settings
    assert (settings.theme, settings.cell_size, settings.portrait) == ("Night", 16, True)
    assert player.app.canvas.frame().size == (240, 320)


def test_an_option_lasts_for_one_run():
    player = Player(PUZZLE, cell_size=8)
    assert player.pixels != Player(PUZZLE).pixels
    assert player.save.settings.cell_size == 25


def test_the_mouse_alone_plays():
    player = Player().click("Settings").click("Theme").click("Settings").click("New Game")
    cell = player.cells.index(0)
    assert player.point(cell).do("click 280 92").cells[cell] == 5
    assert player.save.settings.theme == "Night"
    assert (player.click("Erase").cells[cell], "Paused" in player.click("Menu").words) == (0, True)


def test_a_screen_that_fell_due_while_it_was_covered_does_not_stop_the_loop():
    player = Player(PUZZLE).do("key 5; key f1; wait 1000")
    player.app.step([Key(player.device.now(), "escape")], player.device.now())
    assert player.app.due > player.device.now()
