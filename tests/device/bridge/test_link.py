"""The bridge and the real shim, on a cable that is not to be trusted."""

import random

import pytest
import serial

from lafortuna.device import (
    Button,
    DeviceError,
    Disconnected,
    Frame,
    Orientation,
    Press,
    Reconnected,
    Release,
    Wheel,
    open_board,
)
from tests.device.bridge.cables import listed, lossy
from tests.device.bridge.events import presses, until
from tests.device.rigs import SWITCHES
from tests.support.player import Player
from tests.support.puzzles import PUZZLE
from tests.support.systems import needs_posix


def test_a_lossy_cable_and_resets_lose_nothing(board):
    chance, faults, player = random.Random(2), [], Player(PUZZLE)
    with lossy(board, faults) as port, open_board(port) as device:
        for turn in range(3):
            device.present(player.do("right; down").app.canvas.frame())
            device.eeprom.write(chance.randrange(3000), chance.randbytes(150))
            if turn:
                board.wait(chance.randrange(400))
                (board.reset if turn == 1 else board.power_cut)()
                assert presses(until(device, Reconnected)) == []
            tapped = chance.choices(list(Button), k=6)
            for button in tapped:
                board.tap(SWITCHES[button])
            board.turn(2)
            assert presses(until(device, Wheel)) == tapped
        device.eeprom.flush()
        assert device.shown() == board.panel() == player.app.canvas.frame()
        assert board.eeprom() == device.eeprom.read()
        assert device.poll(200) == []
    assert len(faults) > 300


def test_resets_at_random_moments_leave_screen_and_eeprom_right(board):
    chance, player = random.Random(3), Player(PUZZLE)
    with open_board(board.port) as device:
        for _ in range(4):
            device.present(player.do("right").app.canvas.frame())
            device.eeprom.write(chance.randrange(100), chance.randbytes(70))
            board.wait(chance.randrange(200))
            chance.choice([board.reset, board.power_cut])()
            until(device, Reconnected)
        device.eeprom.flush()
        assert device.shown() == board.panel() == player.app.canvas.frame()
        assert board.eeprom() == device.eeprom.read()


def test_what_is_done_while_unplugged_arrives_afterwards(board):
    frame, said = Player(PUZZLE).app.canvas.frame(), []
    with open_board(board.port, report=said.append) as device:
        board.set_switch("north", True)
        until(device, Press)
        board.unplug()
        assert [type(event) for event in until(device, Disconnected)] == [Disconnected, Release]
        board.set_switch("north", False)
        device.present(frame)
        device.eeprom.write(5, b"move")
        device.eeprom.flush()
        board.plug()
        until(device, Reconnected)
        board.tap("east")
        assert presses(until(device, Release)) == [Button.RIGHT]
        assert device.shown() == board.panel() == frame
    assert board.eeprom()[5:9] == b"move"
    assert ["disconnected" in said[0], "back" in said[1]] == [True, True]


def test_pyserials_stray_errors_while_a_board_comes_and_goes_lose_no_write(board, monkeypatch):
    def failing_at_first(function, *errors):
        errors = list(errors)

        def call(*arguments, **keywords):
            if errors:
                raise errors.pop()
            return function(*arguments, **keywords)

        return call

    termios = pytest.importorskip("termios", reason="needs termios, which only POSIX has")
    found = [listed(board.port)]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: found)
    with open_board() as device:
        vanishing = failing_at_first(lambda: found, *[TypeError("int() of None")] * 4)
        monkeypatch.setattr("serial.tools.list_ports.comports", vanishing)
        for name, error in [
            ("open", termios.error(5, "Input/output error")),
            ("cancel_read", TypeError("no file descriptor")),
            ("read", TypeError("no file descriptor")),
        ]:
            method = failing_at_first(getattr(serial.Serial, name), error)
            monkeypatch.setattr(serial.Serial, name, method)
        until(device, Disconnected)
        device.eeprom.write(5, b"move")
        until(device, Reconnected)
    assert board.eeprom()[5:9] == b"move"


@needs_posix("a link to a pty")
def test_a_board_that_comes_back_with_other_data_is_left_alone(board, tmp_path):
    link = tmp_path / "port"
    link.symlink_to(board.port)
    device = open_board(str(link))
    link.unlink()
    board.reset()
    until(device, Disconnected)
    device.eeprom.write(0, b"ours")
    board.wait_for_usb()
    with open_board(board.port) as other:
        other.eeprom.write(100, b"theirs")
    link.symlink_to(board.port)
    with pytest.raises(DeviceError, match="other data"), device:
        until(device, Reconnected)
    assert board.eeprom().strip(b"\xff") == b"theirs"


def test_arrows_follow_the_picture_and_the_wheel_its_settings(board):
    with open_board(board.port) as device:
        named = []
        for orientation in Orientation:
            device.present(Frame(bytes(153600), orientation))
            board.tap("east")
            named += presses(until(device, Release))
        assert named == [Button.RIGHT, Button.UP, Button.LEFT, Button.DOWN]
        device.set_wheel(-4)
        board.turn(8)
        board.tap("centre")
        assert (
            sum(event.steps for event in until(device, Release) if isinstance(event, Wheel)) == -2
        )
