"""The win screen, the history and the daily puzzle."""

from datetime import date, timedelta

import pytest

from lafortuna.device import Paste
from lafortuna.game.archive.archive import Archive
from lafortuna.game.sudoku.daily import daily_puzzle
from lafortuna.game.sudoku.game import Details
from lafortuna.game.sudoku.generate.classic import make_puzzle
from tests.support.around import TODAY, person, win
from tests.support.puzzles import PUZZLE, TEXT


def test_a_win_is_compared_with_the_best_time_and_leads_to_the_next_puzzle():
    player = win(person().choose("Killer", "wheel -3; centre"), 100)
    assert "01:40 No help Your first win" in player.words
    first = player.save.game.puzzle
    game = player.do("centre").save.game
    assert (game.category, game.open, game.puzzle != first) == ((0, True), True, True)
    assert "02:05 No help Best 01:40  (+00:25)" in win(player, 125).words
    assert "New best! It was 01:40" in win(player.do("centre"), 99).words


def test_the_history_lists_games_and_plays_one_again():
    player = win(person().send(Paste, f"{TEXT} # Mine"), 61)
    for _ in range(9):
        player.choose("Main menu").choose("New Game").choose("Solve").choose("Solve")
    assert "Easy Shown" in player.choose("Main menu").choose("History").words
    assert "2 of 2 Today Easy Shown Today Mine 01:01 1 won, 1 without" in player.do("right").words
    assert "Rating 1.2 Won on 25 March 2026" in player.do("wheel 5; centre").words
    game = player.do("centre").save.game
    assert (game.puzzle, game.open, game.details.title) == (PUZZLE, True, "Mine")


def test_the_daily_puzzle_depends_only_on_the_date():
    seed = person().app.session.store.save.seed
    player = person().choose("Daily").do("right; down; centre")  # Later days cannot be chosen.
    other = person(seed=77, level=0).choose("Daily").do("centre")
    assert player.save.game.puzzle == other.save.game.puzzle == daily_puzzle(TODAY)
    assert player.save.seed == seed
    assert daily_puzzle(TODAY - timedelta(7)) != daily_puzzle(TODAY)


def test_a_daily_puzzle_is_continued_and_counts_towards_a_streak():
    player = win(person().choose("Daily").do("left; centre"), 30)
    player.choose("Main menu").choose("Daily").do("centre; key f; wait 2000")
    player.choose("Main menu").choose("New Game").choose("Main menu").choose("Daily")
    assert "Begun, 00:02 1 day in a row Continue" in player.words
    assert "2 days in a row" in win(player.do("centre")).words


def test_the_calendar_crosses_months_and_stops_at_its_first_day():
    player = person(Archive(today=lambda: date(2000, 3, 1))).choose("Daily")
    assert "February 2000" in player.do("left").words
    assert "Saturday Killer Medium" in player.do("wheel -99").words


@pytest.mark.parametrize(("days_ago", "streak"), [([0, 1, 3], 2), ([1, 2, 3], 3), ([2, 3], 0)])
def test_the_streak_of_daily_puzzles(days_ago, streak):
    player = person()
    for days in days_ago:
        player.app.start(PUZZLE, Details(daily=TODAY.toordinal() - days))
        win(player)
    assert f"{streak} days in a row" in player.choose("Main menu").choose("Daily").words


def test_a_rated_puzzle_is_compared_within_its_band():
    player = person()
    for seconds, rating in [(9, 12), (90, 42)]:
        player.app.start(make_puzzle(3, rating), Details(rating=rating))
        assert "Your first win" in win(player, seconds).words
    player.app.start(PUZZLE, Details("'; DROP TABLE history", 59))
    assert "Best 01:30" in win(player, 100).words
