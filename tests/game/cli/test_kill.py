import random
import subprocess
import time

from lafortuna.game.storage.banks import Condition
from lafortuna.game.storage.store import read_save
from tests.support.player import Player
from tests.support.puzzles import PUZZLE
from tests.support.systems import WINDOWS
from tests.support.waiting import eventually


def test_killed_at_any_moment_it_has_saved_some_number_of_whole_moves(command, tmp_path):
    path, chance = tmp_path / "e.bin", random.Random(1)
    path.write_bytes(Player(PUZZLE).do("key 1").image)
    for _ in range(6):
        before = path.read_bytes()
        digit = read_save(before).save.game.board.cells[0]
        keys = "".join(f"key {(digit + move) % 9 + 1}\n" for move in range(30_000))
        (tmp_path / "script").write_text("choose Load Game\n" + keys)
        arguments = [command, "--headless", "--script", tmp_path / "script", "--eeprom", path]
        with subprocess.Popen(arguments) as game:
            eventually(lambda before=before: path.read_bytes() != before)
            time.sleep(chance.random() / 4)
            game.kill()
        condition, save, _ = read_save(path.read_bytes())
        digits = [edit.digit for (edit,) in save.game.history]
        assert (game.returncode, condition) == (1 if WINDOWS else -9, Condition.SOUND)
        assert digits[1:] == [digit % 9 + 1 for digit in digits[:-1]]
