"""The shelf and the history, through the real command."""

from contextlib import nullcontext
from datetime import date

import pytest
from click.testing import CliRunner

from lafortuna.device import MemoryDevice, MemoryEeprom
from lafortuna.game.archive.archive import Archive
from lafortuna.game.cli import commands
from lafortuna.game.cli.hardware import eeprom
from lafortuna.game.storage.store import read_save
from lafortuna.game.sudoku.daily import daily_puzzle
from tests.support.player import Player
from tests.support.puzzles import KILLER, PUZZLE, SEVERAL, TEXT


@pytest.fixture
def play(lafortuna, tmp_path):
    def run(script, *options):
        (tmp_path / "script").write_text(script.replace("; ", "\n"))
        result = lafortuna("play", "--script", "script", "--eeprom", "e.bin", *options)
        assert result.returncode == 0, result.stderr
        return read_save((tmp_path / "e.bin").read_bytes()).save.game, result.stderr

    return run


def test_a_window_uses_the_shelf_and_a_headless_script_only_when_asked(play, home, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    play("key 5", "--headless", "--puzzle", TEXT)
    assert not list(home.rglob("*.sqlite"))
    assert "on the shelf" in play("key 1", "--puzzle", SEVERAL)[1]
    (path,) = home.rglob("games.sqlite")
    before, load = path.read_bytes(), "down; wheel 1; centre"
    assert play(load, "--headless")[0].puzzle != PUZZLE
    assert path.read_bytes() == before
    assert play(load, "--headless", "--shelf", path)[0].board.cells[0] == 5


def test_a_game_that_the_file_refuses_goes_to_a_backup(play, home, tmp_path):
    (tmp_path / "e.bin").write_bytes(image := Player(PUZZLE).do("key 5").image)
    (tmp_path / "bad").write_text("junk" * 999)
    game, errors = play("centre; centre", "--headless", "--shelf", "bad")
    (backup,) = home.rglob("backups/*")
    assert (game.level, backup.read_bytes()) == (3, image)
    assert "bad is damaged" in errors and str(backup) in errors
    assert (tmp_path / "bad").read_text() == "junk" * 999


def test_the_date_can_be_given(play, lafortuna):
    game, _ = play("down; " * 10 + "centre; centre", "--headless", "--date", "2024-02-27")
    assert game.puzzle == daily_puzzle(date(2024, 2, 27))
    assert "not a date" in lafortuna("play", "--date", "2023-02-29").stderr


@pytest.mark.parametrize("command", ["pull", "push"])
@pytest.mark.parametrize(
    ("incoming", "moves", "shelved"),
    [(KILLER, "", 1), (PUZZLE, "key 4", 1), (PUZZLE, "key 5; right; key 2", 0)],
    ids=["another puzzle", "other moves", "a later state"],
)
def test_copying_an_eeprom_shelves_the_game_that_it_replaces(
    command, incoming, moves, shelved, tmp_path, home, monkeypatch
):
    old, new = Player(PUZZLE).do("key 5").image, Player(incoming).do(moves).image
    on_board, in_file = (new, old) if command == "pull" else (old, new)
    board, file = MemoryDevice(MemoryEeprom(on_board)), tmp_path / "e.bin"
    file.write_bytes(in_file)
    monkeypatch.setattr(eeprom, "connected", lambda _: nullcontext(board))
    assert CliRunner().invoke(commands.lafortuna, ["eeprom", command, str(file)]).exit_code == 0
    assert board.eeprom.read() == file.read_bytes() == new
    games = [game for path in home.rglob("games.sqlite") for game in Archive(path).shelf.games()]
    assert [entry.game.board.cells[0] for entry in games] == [5] * shelved
