import pytest

from lafortuna.game.sudoku.game import HISTORY_LIMIT
from tests.support.kept_work import Forgetful
from tests.support.random_play import Monkey


def test_random_play_breaks_nothing_and_gets_everywhere():
    monkey = Monkey(1).play(5000)
    assert monkey.faults == set()
    seen = monkey.seen
    screens = ["Home", "Play", "Pause", "Busy", "Settings", "Hint", "Table", "Library", "Browse"]
    assert {*(f"{name}Screen" for name in screens), "Dialog", "restart", "power cut"} <= set(seen)
    assert {"chord", "selection", "colours", "Colouring"} <= set(seen)


@pytest.mark.parametrize(
    ("seed", "limit"), [(1, HISTORY_LIMIT), (2, 6)], ids=["as it is", "cramped"]
)
def test_every_position_that_was_reached_can_still_be_reached(seed, limit, tmp_path, monkeypatch):
    # Random play seldom makes 360 edits in one game, so one run has an EEPROM that holds six.
    for module in ("sudoku.game", "archive.log"):
        monkeypatch.setattr(f"lafortuna.game.{module}.HISTORY_LIMIT", limit)
    monkey = Forgetful(seed, tmp_path / "games.sqlite")
    with monkey.fault:
        for _ in range(10):
            assert monkey.play(500).lost() == []
    assert {"kill", "copy", "insisting", "power cut", "LinesScreen"} <= set(monkey.seen)
    assert sum(map(len, monkey.reached.values())) > 100
