"""An archive of each schema version must open in every later one. These files are never remade."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from lafortuna.game.archive import database
from lafortuna.game.archive.archive import Archive
from lafortuna.game.archive.keys import puzzle_from_key
from tests.support.puzzles import KILLER, PUZZLE

FIXTURE = Path(__file__).parents[2] / "fixtures" / "archive-v1.sqlite"


@pytest.fixture
def path(tmp_path):
    return shutil.copyfile(FIXTURE, tmp_path / "games.sqlite")


def assert_whole(archive):
    assert archive.database.problem is None
    (shelved,) = archive.shelf.games()
    game, details = shelved.game, shelved.game.details
    assert (shelved.day, game.puzzle, game.level, game.seconds) == (
        date(2026, 3, 25),
        KILLER,
        7,
        33,
    )
    assert (details.title, details.rating, details.hints) == ("Café", 45, 2)
    assert (game.board.cells[1], game.board.notes[0], game.seek(3).board.notes[0]) == (2, 16, 20)
    revealed, won = archive.history.games()
    assert (puzzle_from_key(revealed.puzzle), revealed.won) == (KILLER, False)
    assert (revealed.details.rating, won.category, won.details.hints) == (26, (3, False), 1)
    assert archive.history.solved_dailies() == {date(2026, 3, 24): 83}
    places = archive.places
    assert (places.source(PUZZLE), places.position("Killer samples")) == (("Classics", 16), 2)
    assert places.solved_counts() == {"Classics": 1}
    assert archive.practice()["X-Wing"] == (2, 1)


def test_an_archive_of_version_1(path):
    assert_whole(Archive(path))
    assert path.read_bytes() == FIXTURE.read_bytes()


def test_an_older_file_is_upgraded_by_its_first_change(path, monkeypatch):
    migrations = (*database.MIGRATIONS, ("ALTER TABLE places ADD COLUMN extra DEFAULT 7",))
    monkeypatch.setattr(database, "MIGRATIONS", migrations)
    archive = Archive(path)
    assert archive.database.read("SELECT DISTINCT extra FROM places") == [(7,)]
    assert path.read_bytes() == FIXTURE.read_bytes()
    archive.record_practice("Kite", True)
    assert_whole(Archive(path))
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("PRAGMA user_version").fetchone() == (len(migrations),)
    monkeypatch.undo()
    assert Archive(path).database.problem is database.Problem.NEWER
