"""A file that cannot be used is never changed, and the archive still works for the run."""

import random
import sqlite3
from contextlib import closing

import pytest

from lafortuna.game.archive.archive import Archive
from lafortuna.game.archive.database import SIZE_LIMIT, Problem
from lafortuna.game.archive.keys import puzzle_from_key
from lafortuna.game.archive.places import Place
from lafortuna.game.archive.schema import MIGRATIONS
from lafortuna.game.sudoku.game import Details, Game
from lafortuna.game.sudoku.hints import solving_move
from tests.support.puzzles import KILLER, PUZZLE


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "games.sqlite"
    Archive(path).record_practice("X-Wing", True)
    return path


def sql(script):
    def run(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)

    return run


def patch(offset, data):
    def write(path):
        with path.open("r+b") as file:
            file.seek(offset)
            file.write(data)

    return write


BAD_ROW = "PRAGMA ignore_check_constraints = 1; UPDATE practice SET right_answers = 'many'"
FAULTS = {
    "newer": (sql(f"PRAGMA user_version = {len(MIGRATIONS) + 1}"), Problem.NEWER),
    "another program's": (sql("PRAGMA application_id = 0"), Problem.FOREIGN),
    "text": (lambda path: path.write_text("my notes " * 99), Problem.DAMAGED),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:9000]), Problem.DAMAGED),
    "a bad page": (patch(4096, bytes(4096)), Problem.DAMAGED),
    "a lost table": (sql("DROP TABLE places"), Problem.DAMAGED),
    "a bad row": (sql(BAD_ROW), Problem.DAMAGED),
    # SQLite treats this write version as read-only. Permissions would not stop the superuser.
    "read-only": (patch(18, b"\3"), Problem.READ_ONLY),
}


@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.parametrize("while_open", [False, True])
def test_a_file_that_cannot_be_used_is_left_alone(path, name, while_open):
    spoil, problem = FAULTS[name]
    archive = Archive(path)
    spoil(path)
    before = path.read_bytes()
    archive = archive if while_open else Archive(path)
    assert not archive.shelf.add(Game.start(PUZZLE))
    assert [shelved.game.puzzle for shelved in archive.shelf.games()] == [PUZZLE]
    assert archive.database.problem is problem
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    if problem is Problem.READ_ONLY:
        assert archive.practice() == {"X-Wing": (1, 0)}


def test_a_huge_file_is_not_read(path):
    patch(SIZE_LIMIT, b"\0")(path)
    assert Archive(path).database.problem is Problem.TOO_LARGE


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_changes_wait_for_a_lock_to_end_and_are_written_once(path, lock):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(f"BEGIN {lock}")
        archive = Archive(path)
        archive.record_practice("X-Wing", False)
        assert archive.database.problem is Problem.LOCKED
    assert archive.database.sync() and archive.database.sync()
    assert archive.database.problem is None
    assert archive.practice() == Archive(path).practice() == {"X-Wing": (1, 1)}


def test_two_copies_of_the_game_share_one_file(path):
    first, second = Archive(path), Archive(path)
    first.shelf.add(Game.start(PUZZLE))
    second.shelf.add(Game.start(KILLER))
    assert [shelved.game.puzzle for shelved in second.shelf.games()] == [KILLER, PUZZLE]


def test_the_file_is_made_by_the_first_change(tmp_path):
    archive = Archive(tmp_path / "new" / "games.sqlite")
    assert (archive.shelf.games(), list(tmp_path.iterdir())) == ([], [])
    assert archive.shelf.add(Game.start(PUZZLE))


@pytest.mark.parametrize("name", ["", "games.sqlite/inside"])
def test_a_path_that_cannot_be_a_file(path, name):
    archive = Archive(path.parent / name)
    assert not archive.shelf.add(Game.start(PUZZLE))
    assert archive.database.problem is Problem.UNREACHABLE


def test_no_damaged_byte_raises_an_error_or_changes_a_game(path):
    archive, game = Archive(path), Game.start(KILLER, 3, Details("Title", 45, 1, 739_000))
    archive.shelf.add(game)
    archive.history.add(game.play(solving_move(game.board)))
    archive.places.remember(Place("collection", 3), KILLER)
    whole, chance = path.read_bytes(), random.Random(0)
    for offset in chance.sample([at for at, byte in enumerate(whole) if byte], 200):
        path.write_bytes(whole)
        patch(offset, bytes([whole[offset] ^ 1 << chance.randrange(8)]))(path)
        archive = Archive(path)
        for shelved in archive.shelf.games():
            assert shelved.game is None or shelved.game.board == game.board
        for finished in archive.history.games():
            puzzle_from_key(finished.puzzle)
        assert archive.history.totals().games <= 1
        assert archive.history.streak() == 0
