"""A board that still runs the first release's shim, which speaks protocol 1.

released_shim.hex is what `make shim` built from the sources of version 0.1.0, with avr-gcc 5.4.
"""

from pathlib import Path

import pytest

from lafortuna.device import Button, Release, Wheel, open_board
from lafortuna.emulator.avr import Simulator
from tests.device.bridge.events import presses, until
from tests.device.pictures import BLACK, scribbles, stamps
from tests.support.player import Player
from tests.support.puzzles import PUZZLE

RELEASED_SHIM = Path(__file__).with_name("released_shim.hex")


@pytest.fixture
def old_board():
    with Simulator(RELEASED_SHIM) as board:
        board.wait_for_usb()
        yield board


def test_it_still_plays(old_board):
    player = Player(PUZZLE)
    with open_board(old_board.port) as device:
        for actions in ("", "right; key 4", "down; key f", "key escape"):
            device.present(player.do(actions).app.canvas.frame())
            assert device.shown() == old_board.panel() == player.app.canvas.frame()
        old_board.tap("east")
        assert presses(until(device, Release)) == [Button.RIGHT]
        old_board.turn(2)
        assert until(device, Wheel)[-1].steps == 1
        device.eeprom.write(7, b"saved")
    assert old_board.eeprom()[7:12] == b"saved"


def test_it_shows_any_picture(old_board):
    recoloured = stamps([(1, column, 0, 0xFFFF - column) for column in range(3)])
    with open_board(old_board.port) as device:
        for frame in [BLACK, recoloured, *(f for seed in range(4) for f in scribbles(seed, 3)[1:])]:
            device.present(frame)
            assert device.shown() == old_board.panel(frame.orientation)
