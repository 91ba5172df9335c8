"""The shelf, the history and `games`, through the real command."""

import json
import subprocess
from contextlib import nullcontext
from datetime import date

import pytest

from lafortuna.device import MemoryDevice, MemoryEeprom, Paste
from lafortuna.game.cli import commands
from lafortuna.game.cli.hardware import eeprom
from lafortuna.game.errors import GameError
from lafortuna.game.storage.store import read_save
from lafortuna.game.sudoku.daily import daily_puzzle
from tests.support.around import win
from tests.support.faults import full_disk
from tests.support.player import Player
from tests.support.puzzles import KILLER, PUZZLE, SEVERAL, SOLUTION_TEXT, TEXT
from tests.support.systems import needs_posix

BLANK = b"\xff" * 4096


@pytest.fixture
def play(lafortuna, tmp_path):
    def run(script, *options):
        (tmp_path / "script").write_text(script.replace("; ", "\n"))
        return lafortuna("play", "--headless", "--script", "script", *options)

    return run


@pytest.fixture
def games(capsys):
    def run(*options):
        capsys.readouterr()
        arguments = ["games", "--json", *map(str, options)]
        assert commands.lafortuna.main(arguments, standalone_mode=False) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_games_lists_each_game_and_line_and_writes_nothing(play, games, lafortuna, home):
    assert (games(), home.exists()) == ([], False)
    play("key 5; wait 2000", "--puzzle", "." + SOLUTION_TEXT[1:])
    play("key shift+2; key 1; wait 7000; key u; key 5; key m", "--puzzle", f"{TEXT} # \x1b[2J")
    play("choose New Game")
    files = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    current, shelved, line, won = listed = games()
    assert [each["state"] for each in listed] == ["current", "shelved", "set-aside", "won"]
    assert [(each["moves"], each["seconds"], each["assisted"]) for each in listed] == [
        *((0, 0, False), (2, 7, True), (2, 0, True), (1, 0, False))
    ]
    assert (shelved["givens"], shelved["cells"], won["cells"]) == (
        TEXT,
        f"5{TEXT[1:]}",
        SOLUTION_TEXT,
    )
    assert (line["cells"], line["notes"]) == (f"1{TEXT[1:]}", ["2", *[""] * 80])
    assert line["id"].startswith(f"{shelved['id']}.") and current["id"] != shelved["id"]
    table = lafortuna("games").stdout
    assert [row.split()[0] for row in table.splitlines()] == ["ID", *(g["id"] for g in listed)]
    assert "\x1b" not in table
    assert files == {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def test_games_names_a_file_that_it_cannot_read(lafortuna, tmp_path):
    (tmp_path / "bad").write_text("junk" * 999)
    for option, cause in (("--shelf", "bad is damaged"), ("--eeprom", "no EEPROM file")):
        result = lafortuna("games", option, "bad")
        assert (result.returncode, result.stdout, cause in result.stderr) == (1, "", True)


def test_a_headless_run_on_another_eeprom_leaves_the_players_shelf_alone(play, games, home):
    play("key 5", "--puzzle", TEXT)
    (path,) = home.rglob("games.sqlite")
    before, load = path.read_bytes(), "choose Load Game; expect 00:00"
    play("key 1", "--eeprom", "e.bin", "--puzzle", SEVERAL)
    assert play(load, "--eeprom", "new.bin").returncode == 1
    assert path.read_bytes() == before
    assert play(load, "--eeprom", "new.bin", "--shelf", path).returncode == 0


def test_a_run_without_a_shelf_backs_up_the_game_that_it_found(play, home, tmp_path):
    (tmp_path / "e.bin").write_bytes(image := Player(PUZZLE).do("key 5").image)
    script = "choose Load Game; key 1; key home; key 2; key escape; choose Main menu; choose Killer"
    errors = play(script, "--eeprom", "e.bin").stderr
    (backup,) = home.rglob("backups/*")
    assert (backup.read_bytes(), str(backup) in errors) == (image, True)


def test_a_given_puzzle_replaces_no_game_that_the_file_refuses(play, tmp_path):
    (tmp_path / "e.bin").write_bytes(image := Player(PUZZLE).do("key 5").image)
    (tmp_path / "bad").write_text("junk" * 999)
    result = play("", "--eeprom", "e.bin", "--shelf", "bad", "--puzzle", SEVERAL)
    assert (result.returncode, "the current game would be lost" in result.stderr) == (1, True)
    assert (tmp_path / "e.bin").read_bytes() == image
    assert (tmp_path / "bad").read_text() == "junk" * 999


@needs_posix("a limit on the size of files")
@pytest.mark.usefixtures("no_side_files")
def test_new_game_waits_while_the_system_refuses_to_write(command, tmp_path):
    (tmp_path / "e.bin").write_bytes(image := Player(PUZZLE).do("key 5").image)
    (tmp_path / "script").write_text("choose New Game\nexpect would be lost\ncentre")
    limited = f"ulimit -f 8; '{command}' --headless --script script --eeprom e.bin --shelf s"
    result = subprocess.run(limited, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, "not kept in it" in result.stderr) == (0, True), result.stderr
    assert (tmp_path / "e.bin").read_bytes() == image


def test_the_date_can_be_given(play, lafortuna, tmp_path):
    play("choose Daily; choose Play", "--eeprom", "e.bin", "--date", "2024-02-27")
    game = read_save((tmp_path / "e.bin").read_bytes()).save.game
    assert game.puzzle == daily_puzzle(date(2024, 2, 27))
    assert "not a date" in lafortuna("play", "--date", "2023-02-29").stderr


@pytest.fixture(params=["pull", "push"])
def copy(request, tmp_path, monkeypatch):
    """Copies one image over another, and returns what is then there and any error."""

    def run(new, old, *options):
        pull, file = request.param == "pull", tmp_path / "e.bin"
        board = MemoryDevice(MemoryEeprom(new if pull else old))
        file.write_bytes(old if pull else new)
        monkeypatch.setattr(eeprom, "connected", lambda _: nullcontext(board))
        try:
            arguments = ["eeprom", request.param, str(file), *options]
            error = commands.lafortuna.main(arguments, standalone_mode=False) or ""
        except GameError as refusal:
            error = str(refusal)
        return file.read_bytes() if pull else board.eeprom.read(), error

    return run


@pytest.mark.parametrize(
    ("incoming", "moves", "states"),
    [
        (KILLER, "", ["current", "shelved"]),
        (PUZZLE, "key 4", ["current", "set-aside"]),
        (PUZZLE, "key 5; right; key 2", ["current"]),
    ],
    ids=["another puzzle", "other moves", "a later state"],
)
def test_copying_an_eeprom_keeps_the_game_that_it_replaces(
    copy, games, incoming, moves, states, tmp_path
):
    new = Player(incoming).do(moves).image
    assert copy(new, Player(PUZZLE).do("key 5").image) == (new, "")
    listed = games("--eeprom", tmp_path / "e.bin")
    assert ([each["state"] for each in listed], listed[-1]["cells"][0]) == (states, "5")


def test_copying_an_eeprom_keeps_the_better_of_each_statistic(copy):
    old = win(win(Player().choose("New Game"), 90).choose("Next puzzle"), 70)
    new = win(Player().choose("New Game"), 50)
    win(new.send(Paste, TEXT), 9)
    save = read_save(copy(new.image, old.image)[0]).save
    assert save.statistics == {(3, False): (2, 50, 160, 0), (None, False): (1, 9, 9, 0)}
    assert save.game == new.save.game
    assert copy(new.image, old.image, "--force") == (new.image, "")


@pytest.mark.parametrize(("image", "cause"), [(BLANK, "is blank"), (bytes(4096), "holds no save")])
def test_a_save_is_replaced_with_no_save_only_by_force(copy, image, cause):
    old = win(Player(PUZZLE)).image
    after, error = copy(image, old)
    assert (after, cause in error) == (old, True)
    assert copy(image, old, "--force") == (image, "")


def test_nothing_is_copied_over_a_game_that_cannot_be_kept(copy):
    old = Player(PUZZLE).do("key 5").image
    with full_disk(None):
        after, error = copy(Player(KILLER).image, old)
    assert (after, "full disk" in error) == (old, True)
