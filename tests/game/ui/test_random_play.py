from tests.support.random_play import Monkey


def test_random_play_breaks_nothing_and_gets_everywhere():
    monkey = Monkey(1).play(5000)
    assert monkey.faults == set()
    seen = monkey.seen
    screens = ["Home", "Play", "Pause", "Busy", "Settings", "Hint", "Table", "Library", "Browse"]
    assert {*(f"{name}Screen" for name in screens), "Dialog", "restart", "power cut"} <= set(seen)
    assert {"chord", "selection", "colours", "Colouring"} <= set(seen)
