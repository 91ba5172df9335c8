"""What only the real firmware shows: its pins, timer and USB, and the way that it is built."""

import os
import subprocess
import tty
from contextlib import suppress
from pathlib import Path

import pytest

from lafortuna.device import Orientation
from lafortuna.device.bridge.packets import Kind, Unpacker, pack, read_status
from lafortuna.emulator.avr import SimulatedBoard
from tests.device.shim.core_script import SESSION

ROOT = Path(__file__).parents[3]
SWITCHES = ["north", "east", "south", "west", "centre"]


class Rig:
    """A stepped board and its port."""

    def __init__(self, board):
        self.board = board
        board.wait_for_usb()
        self.port = os.open(board.port, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        tty.setraw(self.port)

    def ask(self, kind, payload, answer):
        os.write(self.port, pack(kind, payload))
        unpacker = Unpacker()
        for _ in range(500):
            self.board.wait(2)
            with suppress(BlockingIOError):
                for packet in unpacker.feed(os.read(self.port, 4096)):
                    if answer(packet):
                        return packet.payload
        raise AssertionError("the shim did not answer")

    def hello(self):
        self.ask(Kind.HELLO, SESSION, lambda packet: packet.kind == Kind.WELCOME)

    def events(self, first=0):
        token = first + 1
        status = self.ask(Kind.POLL, bytes([first, token]), lambda p: p.payload[5] == token)
        return read_status(status).events


@pytest.fixture
def stepped(shim_hex):
    with SimulatedBoard(shim_hex, speed=0) as board:
        yield board
        assert board.crash is None
        assert 0x20FF - board.stack_low_water <= 256  # what shim.mk allows for


@pytest.fixture
def rig(stepped):
    rig = Rig(stepped)
    yield rig
    os.close(rig.port)


def test_each_switch_is_debounced_and_timed(rig):
    rig.hello()
    for code, name in enumerate(SWITCHES):
        for closed in (True, False):
            for bounce in range(6):
                rig.board.set_switch(name, closed == (bounce % 2 == 0))
                rig.board.wait(0.8)
            rig.board.set_switch(name, closed)
            rig.board.wait(95)
        press, release = rig.events(2 * code)
        assert (press[:2], release[:2]) == ((code, 1), (code, 0))
        assert 98 <= press.age - release.age <= 102


def test_the_wheel_counts_every_edge(rig):
    rig.hello()
    for first, edges in [(0, 3), (3, -2)]:
        rig.board.turn(edges)
        rig.board.wait(10)
        assert [event[:2] for event in rig.events(first)] == [(5, edges // abs(edges))] * abs(edges)


def test_a_switch_held_at_power_on_is_no_press(stepped):
    stepped.set_switch("centre", True)
    rig = Rig(stepped)
    rig.hello()
    stepped.wait(50)
    stepped.set_switch("centre", False)
    stepped.wait(50)
    stepped.tap("west")
    assert [event[:2] for event in rig.events()] == [(3, 1), (3, 0)]
    os.close(rig.port)


def test_the_waiting_screen_shows_until_a_session_and_after_it(rig, core):
    waiting = core().pixels
    assert len(set(memoryview(waiting).cast("H"))) == 2
    assert (rig.board.panel().pixels, rig.board.backlight) == (waiting, 255)
    rig.hello()
    os.write(rig.port, pack(Kind.DRAW, bytes.fromhex("FA48 F400EF F800 DFFF0000")))
    os.write(rig.port, pack(Kind.BACKLIGHT, b"\0", 1))
    rig.events()
    rig.board.wait(2900)
    assert rig.board.panel(Orientation.PORTRAIT).pixels.startswith(bytes(2 * 8192))
    assert rig.board.backlight == 0
    rig.board.wait(300)
    assert (rig.board.panel().pixels, rig.board.backlight) == (waiting, 255)


def test_a_pc_that_does_not_read_holds_nothing_up(rig):
    rig.hello()
    for _ in range(40):
        os.write(rig.port, pack(Kind.READ, b"\0\0\x40") * 50)
        rig.board.wait(60)
    os.write(rig.port, pack(Kind.BACKLIGHT, b"\0"))
    rig.board.wait(200)
    assert rig.board.backlight == 0


def test_the_bootloader_is_entered_after_the_write(rig):
    rig.hello()
    write = pack(Kind.WRITE, SESSION + b"\0\0" + b"last words")
    os.write(rig.port, write + pack(Kind.BOOTLOADER, SESSION))
    rig.board.wait(400)
    assert (rig.board.in_bootloader, rig.board.enumerated) == (True, False)
    assert rig.board.eeprom().startswith(b"last words\xff")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("AVR_PREFIX=absent-", "apt install gcc-avr avr-libc"),
        ("SHIM_FLASH=4096", "too big"),
        ("SHIM_RAM=1024", "too big"),
    ],
)
def test_a_build_that_fails_says_why_and_leaves_no_firmware(need, tmp_path, setting, words):
    need("make", "avr-gcc")
    (tmp_path / "device").symlink_to(ROOT / "device")
    command = ["make", "-f", "device/shim/shim.mk", "shim", setting]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode != 0
    assert words in result.stdout + result.stderr
    assert not (tmp_path / "build" / "shim.hex").exists()
