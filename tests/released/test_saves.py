"""EEPROM images that the release wrote. Neither they nor their JSON files are ever regenerated.

Each JSON file holds what the release read from the image: as stored, after undoing every move, and
after redoing every move.
"""

import json
import shutil
import struct
import zlib
from pathlib import Path

import pytest

from tests.released.puzzles import PUZZLE, grid

SAVES = Path(__file__).with_name("saves")
NAMES = [
    "settings",  # every setting changed, a user's theme, and no game
    "won",  # a won game, and wins in three categories, one of them Killer
    "revealed",  # a game that Solve finished
    "edits",  # every kind of edit in the journal, some of them undone
    "notes",  # edits of notes that no later edit hides
    "both-banks",  # a full journal, and so a newer snapshot in the lower bank
]
LOAD = "choose Load Game"


def released(eeprom, name):
    shutil.copyfile(SAVES / f"{name}.eeprom", eeprom)
    return json.loads((SAVES / f"{name}.json").read_text(encoding="utf-8"))


def assert_holds(state, expected):
    assert {key: getattr(state, key) for key in expected} == expected


@pytest.mark.parametrize("name", NAMES)
def test_a_save_opens_whole_and_stays_whole_when_written_to(play, stored, eeprom, name):
    expected = released(eeprom, name)
    assert_holds(stored(), expected["stored"])
    assert eeprom.read_bytes() == (SAVES / f"{name}.eeprom").read_bytes()
    assert_holds(play("find New Game, wheel 1, wheel -1"), expected["stored"])
    if "undone" in expected:
        assert_holds(play(f"{LOAD}, key home"), expected["undone"])
        assert_holds(play(f"{LOAD}, key end"), expected["redone"])


@pytest.mark.parametrize("name", ["won", "revealed"])
def test_a_finished_game_cannot_be_won_again(play, eeprom, name):
    wins = released(eeprom, name)["stored"]["wins"]
    state = play(f"{LOAD}, click 14 14, key 0, key 5")
    assert (state.solved, state.wins) == (True, wins)


def test_a_save_of_the_original_game_opens(play, eeprom):
    eeprom.write_bytes((b"\xff\xff" + grid("5" + PUZZLE[1:]) + grid(PUZZLE)).ljust(4096, b"\xff"))
    state = play(f"{LOAD}, click 40 14, key 2")
    assert (state.givens, state.cells) == (PUZZLE, "52" + PUZZLE[2:])


def test_the_dialog_for_a_damaged_save(cli, stored, eeprom):
    def choose(*actions):
        released(eeprom, "both-banks")
        image = bytearray(eeprom.read_bytes())
        image[20] ^= 1  # in the newer snapshot, which leaves the older bank to be read
        eeprom.write_bytes(image)
        Path("script.txt").write_text("\n".join([LOAD, *actions]))
        assert cli("--headless", "--eeprom", eeprom, "--script", "script.txt").returncode == 0
        return stored()

    assert choose("choose Load that", "click 14 14", "key 5").cells == "5" + PUZZLE[1:]
    assert choose("choose New Game").level == 3
    state = choose("choose Back", "choose Settings", "choose Theme")
    assert (state.givens, state.settings["theme"]) == (PUZZLE, "Night")


def test_a_save_from_a_newer_version_is_refused_and_left_alone(cli, eeprom):
    fields = struct.pack("<BIH", 254, 1, 0)  # the version, the generation and the length
    image = (b"LFSU" + fields + struct.pack("<I", zlib.crc32(fields))).ljust(4096, b"\xff")
    eeprom.write_bytes(image)
    result = cli("--headless", "--eeprom", eeprom, "--puzzle", PUZZLE)
    assert (result.returncode, "newer" in result.stderr, eeprom.read_bytes()) == (1, True, image)
