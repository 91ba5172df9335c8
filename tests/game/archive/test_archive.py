from dataclasses import replace
from datetime import date

import pytest

from lafortuna.device import MemoryEeprom
from lafortuna.game.archive.archive import Archive
from lafortuna.game.archive.keys import puzzle_from_key
from lafortuna.game.storage.save import Play, Restore, Reveal, Seek, SetClock, Start
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.game import Details
from lafortuna.game.sudoku.hints import solving_move
from lafortuna.game.sudoku.moves import Action, Edit
from tests.support.puzzles import KILLER, PUZZLE

TODAY = date(2026, 3, 1)


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path / "games.sqlite", lambda: TODAY)


def opened(archive, image=None):
    eeprom = MemoryEeprom(image) if image else MemoryEeprom()
    store = Store(eeprom, 0)
    store.subscribe(archive.follow)
    return store, eeprom


def note(digit):
    return Play((Edit(Action.TOGGLE_NOTE, 0, digit),), 7)


def win(store, puzzle=PUZZLE, level=None, seconds=9, **details):
    store.commit(Start(puzzle, level, 0, Details(**details)))
    store.commit(Play(solving_move(store.save.game.board), seconds))


def shelved(archive, store):
    return [entry.game for entry in Archive(archive.database.path).shelf.games(store.save.game)]


def test_a_replaced_game_is_shelved_whole(archive):
    store, _ = opened(archive)
    for change in (Start(KILLER, 7, 0, Details("Mine", 45, 2)), note(1), note(2), Seek(1)):
        store.commit(change)
    game = store.save.game
    store.commit(Start(PUZZLE, None, 0))
    (kept,) = shelved(archive, store)
    assert replace(kept, details=replace(kept.details, shelf_id=None)) == game


def test_a_game_that_is_taken_up_again_is_kept_once_and_leaves_when_it_is_won(archive):
    store, eeprom = opened(archive)
    for change in (Start(PUZZLE, None, 0), note(1), Start(KILLER, None, 0)):
        store.commit(change)
    image = eeprom.read()
    store.commit(Restore(shelved(archive, store)[0]))
    assert [game.puzzle for game in shelved(archive, store)] == [KILLER]
    # Had the power failed before the EEPROM was written, the shelf would still have the game.
    assert PUZZLE in [game.puzzle for game in shelved(archive, opened(archive, image)[0])]
    store.commit(note(2))
    store.commit(Restore(shelved(archive, store)[0]))
    (kept,) = shelved(archive, store)
    assert kept.board.notes[0] == 0b11
    store.commit(Restore(kept))
    store.commit(Play(solving_move(kept.board)))
    assert [entry.game.puzzle for entry in archive.shelf.games()] == [KILLER]


def test_copies_of_a_game_that_go_different_ways_are_both_kept(archive):
    store, eeprom = opened(archive)
    for change in (Start(PUZZLE, None, 0), note(1), Start(KILLER, 3, 0)):
        store.commit(change)
    store.commit(Restore(shelved(archive, store)[0]))
    for each, digit in ((opened(archive, eeprom.read())[0], 2), (store, 3)):
        each.commit(note(digit))
        each.commit(Start(KILLER, 3, 0))
    assert [game.board.notes[0] for game in shelved(archive, store)] == [0b101, 0b11]


@pytest.mark.parametrize(
    ("level", "seconds", "following", "count"),
    [(3, 9, KILLER, 0), (3, 10, KILLER, 1), (None, 0, KILLER, 1), (None, 60, PUZZLE, 0)],
)
def test_which_games_without_a_move_are_kept(archive, level, seconds, following, count):
    store, _ = opened(archive)
    for change in (Start(PUZZLE, level, 0), SetClock(seconds), Start(following, None, 0)):
        store.commit(change)
    assert len(shelved(archive, store)) == count


def test_a_game_that_cannot_be_shelved_is_rescued_before_it_is_replaced(tmp_path):
    rescued = []
    store, _ = opened(Archive(tmp_path, rescue=lambda: rescued.append(store.save.game.puzzle)))
    for change in (Start(PUZZLE, None, 0), note(1), Start(KILLER, None, 0)):
        store.commit(change)
    assert rescued == [PUZZLE]


def test_each_game_enters_the_history_once(archive):
    store, _ = opened(archive)
    win(store, KILLER, 4, title="'; DROP TABLE history", hints=2)
    store.commit(Seek(0))
    store.commit(Seek(1))
    store.commit(Start(PUZZLE, None, 0))
    store.commit(Reveal(solving_move(store.save.game.board)))
    revealed, won = archive.history.games()
    assert (puzzle_from_key(revealed.puzzle), revealed.won) == (PUZZLE, False)
    assert (puzzle_from_key(won.puzzle), won.day, won.category) == (KILLER, TODAY, (4, True))
    assert (won.seconds, won.details) == (9, Details("'; DROP TABLE history", hints=2))
    assert archive.history.totals() == (2, 1, 0)
    assert archive.history.solved_puzzles() == {won.puzzle: 9}
    assert archive.shelf.games() == []


def test_the_time_to_beat_is_of_the_same_level_or_band_of_ratings(archive):
    store, _ = opened(archive)
    times = []
    for seconds, level, rating in [(50, 3, None), (40, 3, None), (9, None, 12), (90, None, 42)]:
        win(store, level=level, seconds=seconds, rating=rating)
        times.append(archive.time_to_beat)
    win(store, rating=59)
    assert (times, archive.time_to_beat) == ([None, 50, None, None], 90)


@pytest.mark.parametrize(("days_ago", "streak"), [([0, 1, 3], 2), ([1, 2, 3], 3), ([2, 3], 0)])
def test_the_streak_of_daily_puzzles(archive, days_ago, streak):
    store, _ = opened(archive)
    for days in days_ago:
        win(store, daily=TODAY.toordinal() - days)
    assert archive.history.streak() == streak
