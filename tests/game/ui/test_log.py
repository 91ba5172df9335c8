"""What the log gives the player: lines, checkpoints, undo without end, and honest records."""

import itertools
import random

import pytest

from lafortuna.device import Paste
from lafortuna.game.archive.archive import Archive
from lafortuna.game.archive.events import Kind
from lafortuna.game.sudoku.game import Details
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.grid import grid_text
from lafortuna.game.sudoku.moves import Action, Edit
from tests.support.around import person, win
from tests.support.player import chord
from tests.support.puzzles import EMPTY, PUZZLE, SEVERAL, SOLUTION, TEXT


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite"


@pytest.fixture
def player(path):
    return person(Archive(path)).send(Paste, TEXT)


def later(player, path):
    """In a later run, after the player has paused long enough for the log to be written."""
    return person(Archive(path), image=player.do("wait 300").image).choose("Load Game")


def fill(player, cells):
    for cell in cells:
        player.write(cell, SOLUTION[cell])
    return player.cells


def test_the_log_has_each_move_with_its_time_and_the_hints_and_checks(player, path):
    player.do(
        "wait 3000; key 2; wait 5000; centre; key m; key u; key u; wait 60000; key h; key escape"
    )
    game = player.do("key 5; wait 300").save.game
    events = [event for event, _ in Archive(path).shelf.log(game).events]
    assert [(event.kind.name, event.seconds) for event in events[1:]] == [
        *(("MOVE", 3), ("CHECK", 8), ("SOLUTION_CHECK", 8), ("MOVE", 8), ("GO", 8), ("GO", 8)),
        *(("HINT", 68), ("MOVE", 68)),
    ]
    assert events[-2].data in (b"Full House", b"Hidden Single")


@pytest.mark.parametrize(
    "slip",
    [
        "key u;" * 23 + "key 9",
        "key home; key t; choose Solve; choose Solve",
        "key home; key f",
    ],
    ids=["undo and move", "undo all and solve", "undo all and move"],
)
def test_moves_that_a_slip_drops_are_taken_up_again_from_lines(player, path, slip):
    work = fill(player, EMPTY[:24])
    other = player.do(slip).save.game.board
    player = later(player, path).choose("Tools").choose("Lines")
    assert "Line 1 of 1" in player.words and "6 cells left" in player.words
    assert player.do("centre").cells == work
    assert player.do("key w; centre").save.game.board == other


def test_the_moves_of_a_shelved_game_outlast_a_slip_and_the_next_game(player, path):
    work = fill(player, EMPTY[:12])
    player.choose("Main menu").choose("New Game").choose("Main menu").do("wheel 1; centre")
    assert "12 moves that you undid are kept" in player.do("key home; key 9").words
    player.choose("Main menu").choose("New Game").choose("Main menu")
    assert "1 of 2" in player.words, "Lines stay under their game."
    assert player.do("wheel 1; centre; key w; centre").cells == work


def test_the_lines_of_a_finished_game_are_reached_from_the_history(player):
    win(player.do("key 2; key u")).choose("Next puzzle").choose("Main menu").choose("History")
    assert player.do("centre").choose("Open it").cells == SOLUTION
    assert player.do("key w; centre").cells == b"\2" + PUZZLE.givens[1:]


def test_making_the_same_moves_again_adds_no_line(player):
    assert "No other lines" in player.do("key 1; key 2; key home; key 1; key 2; key w").words


def test_undo_reaches_past_what_the_eeprom_holds_and_redo_comes_back(player, path):
    chance, boards, session = random.Random(1), [], player.app.session
    for _ in range(900):
        boards.append(session.game.board)
        session.play((Edit(Action.TOGGLE_NOTE, chance.choice(EMPTY), chance.randint(1, 9)),))
    last, player = session.game.board, later(player, path)
    player.choose("Undo")
    assert player.do("wheel -359").save.game.board == boards[540]
    assert player.do("wheel -1").save.game.board == boards[539]
    player = later(player.do("key home"), path)
    assert player.save.game.board == boards[0]
    assert player.do("key end").save.game.board == last
    assert "No other lines" in player.do("key w").words


def test_checkpoints_nest_and_work_on_buttons_alone(player, path):
    def tool(label):
        return player.choose("Tools").choose(label)

    assert "No earlier checkpoint" in player.do("key o").words
    first = player.do("wheel 5; right").cells
    tool("Checkpoint")
    second = player.do("wheel 2; down").cells
    tool("Checkpoint")
    guess = player.do("right; right; wheel 7; right").cells
    player = later(player, path)
    assert len({first, second, guess}) == 3
    assert (tool("To checkpoint").cells, tool("To checkpoint").cells) == (second, first)
    assert player.do(chord("right; right")).cells == guess


def test_a_checkpoint_is_taken_away_by_setting_it_again(player):
    assert "taken away" in player.do("key 1; key i; key i").words
    assert player.do("key 2; key o").cells[0] == 2


def test_restart_begins_the_clock_again_and_keeps_the_earlier_attempt(player):
    seed = player.do("key 5; wait 65000").save.seed
    player.choose("Tools").choose("Restart")
    assert (player.cells, player.save.game.seconds, player.save.seed) == (PUZZLE.givens, 0, seed)
    game = player.do("key 1").choose("Main menu").do("wheel 1; centre").save.game
    assert (game.board.cells[0], game.seconds) == (5, 65)
    assert "No other lines" in player.do("key w").words


def marking(player):
    player.write(player.cells.index(0), 1).choose("Settings").choose("Aids").choose("Wrong digits")
    player.choose("Back").choose("Back").choose("Settings").choose("Aids")
    return player.choose("Wrong digits").choose("Back").choose("Back")


HELP = {
    "a hint": lambda player: player.do("key h; key escape"),
    "undo mistakes, with none to undo": lambda player: player.do("key m"),
    "before the mistake": lambda player: player.do("key shift+m"),
    "marking, turned off again": marking,
    "a hint before a restart": lambda p: p.do("key h; key escape; key t").choose("Restart"),
}


@pytest.mark.parametrize("name", HELP)
@pytest.mark.parametrize("rated", [False, True], ids=["a level", "a band of ratings"])
def test_a_win_with_help_is_kept_apart_from_the_best_times(path, name, rated):
    seeds = itertools.count()

    def start(player):
        if not rated:
            return player.choose("New Game")
        player.app.start(make_puzzle(3, next(seeds)), Details(rating=12))
        return player

    player = win(start(person(Archive(path))), 100)
    assert "01:40 No help Your first win" in player.words
    player = HELP[name](start(player.choose("Main menu")).do("key f"))
    # The mark travels in the EEPROM, so it holds on a PC that has never seen the game.
    assert "With help" in win(person(image=player.image).choose("Load Game")).words
    assert "With help" in win(player, 10).words and "No help" not in player.words
    assert "New best! It was 01:40" in win(start(player.choose("Main menu")), 50).words
    assert list(player.save.statistics.values()) == [(2, 50, 150, 1)]
    assert "3 won, 2 without help" in player.choose("Main menu").choose("History").words


def solve(player):
    return player.choose("Solve").choose("Solve")


def restart(player):
    return player.choose("Tools").choose("Restart")


AGAIN = {
    "after Solve": lambda player: solve(player).send(Paste, TEXT),
    "from the history": lambda p: (
        solve(p).choose("Main menu").choose("History").do("centre; centre")
    ),
    "start again": lambda player: player.do("key 5").send(Paste, TEXT).choose("Start again"),
    "restart": lambda player: restart(player.do("key 5")),
    "restart after a long look": lambda player: restart(player.do("wait 60000")),
    "the first attempt, after the second is solved": lambda player: (
        solve(restart(player.do("key 5"))).choose("Main menu").choose("Load Game")
    ),
}


@pytest.mark.parametrize("name", AGAIN)
def test_a_puzzle_that_was_played_in_another_game_sets_no_best_time(player, name):
    assert "Played before, so no best time" in win(AGAIN[name](player), 5).words
    assert list(player.save.statistics.values()) == [(0, 0, 0, 1)]
    other = grid_text(make_puzzle(3, 1).givens)
    assert "Your first win" in win(player.send(Paste, other), 50).words


def test_an_old_copy_of_a_game_wins_back_no_time_and_forgets_no_help(player, path):
    old = player.do("key 5; wait 300").image
    player.do("wait 200000; key h; key escape; wait 300")
    assert "03:20 Assisted" in win(person(Archive(path), image=old).choose("Load Game")).words
    again = win(person(Archive(path), image=old).choose("Load Game"))
    assert ("Solved!" in again.words, again.save.statistics) == (False, {})


def test_marks_that_need_no_solution_are_no_help():
    player = person(show_impossible_notes=True).send(Paste, TEXT).do("key f; key 1; centre")
    assert "No help" in win(player).words


def test_the_statistics_are_reset_only_when_the_player_confirms(player):
    win(player, 30).choose("Main menu").choose("Settings").choose("Reset statistics")
    assert player.do("centre").save.statistics
    assert not player.choose("Reset statistics").choose("Reset them").save.statistics
    assert "1 won" in player.choose("Back").choose("History").words
    assert (
        "Your first win" in win(player.send(Paste, grid_text(make_puzzle(3, 1).givens)), 60).words
    )


def test_a_game_that_was_played_on_elsewhere_joins_its_log(player, path):
    first = player.do("key 1; wait 300").cells
    away = person(image=player.image).choose("Load Game").do("key u; key 2; right; key 3")
    back = later(away, path)
    assert back.cells[:2] == b"\2\3"
    assert back.do("key w; centre").cells == first
    kinds = [event.kind for event, _ in back.app.session.keeper.log.events]
    assert (kinds.count(Kind.MOVE), kinds.count(Kind.FOUND_MOVE)) == (1, 2)


def test_two_copies_of_a_game_that_are_played_at_once_share_one_log(player, path):
    twin = later(player.do("key 1"), path)
    for digit in (2, 3):
        player.do(f"key {digit}; wait 300")
        twin.do(f"key {digit + 4}; wait 300")
    log = Archive(path).shelf.log(player.save.game)
    assert {log.here.move[0].digit, *(line.board.cells[0] for line in log.lines())} == {3, 7}


def test_an_old_copy_of_a_game_does_not_take_back_its_win(player, path):
    old = player.do("key 5; wait 2000").image
    win(player, 30).choose("Next puzzle")
    stale = person(Archive(path), image=old).do("wait 500").send(Paste, SEVERAL)
    assert "of 2" not in stale.choose("Main menu").words
    assert stale.choose("History").do("centre").choose("Open it").cells == SOLUTION
