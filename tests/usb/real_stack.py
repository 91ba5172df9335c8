"""The commands on Linux's own USB stack. `make test-usb` runs this file, and `make test` does not.

Flashing needs the chip's factory bootloader, which is Atmel's: name its HEX file in BOOTLOADER.
"""

import os
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from lafortuna.device import Orientation
from lafortuna.device.bridge import SHIPPED_SHIM
from lafortuna.device.firmware import format_hex, read_firmware
from lafortuna.device.picture import pygame, to_frame
from lafortuna.emulator.avr import Memory, Simulator, UsbRedirect
from lafortuna.game.storage.store import read_save
from tests.device.rigs import SWITCHES
from tests.support.puzzles import TEXT
from tests.usb.guest import boot, wait_for

BOOTLOADER = os.environ.get("BOOTLOADER")
SHIM_ID, BOOTLOADER_ID = "16c0/27dd", "3eb/2ffb"
needs_bootloader = pytest.mark.skipif(not BOOTLOADER, reason="needs BOOTLOADER=FILE")


@pytest.fixture(scope="module")
def usb_socket():
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        yield Path(folder) / "usb"


@pytest.fixture(scope="module")
def guest(tmp_path_factory, usb_socket):
    with boot(tmp_path_factory.mktemp("guest"), usb_socket) as guest:
        yield guest


@pytest.fixture
def lafortuna(guest):
    """Start the command in the guest."""
    return partial(guest.start, Path(sys.executable).with_name("lafortuna"))


@pytest.fixture
def plug_in(guest, usb_socket):
    """Start a board, and wait until the guest sees it."""

    def start(firmware, usb_id=SHIM_ID):
        bootloader = Path(BOOTLOADER) if BOOTLOADER else None
        board = Simulator(firmware, bootloader=bootloader, usb=UsbRedirect(usb_socket))
        boards.enter_context(board)
        wait_for(lambda: not usb_id or usb_id in guest.usb_ids(), f"USB device {usb_id}")
        return board

    with ExitStack() as boards:
        yield start
        for job in [job for job in guest.jobs if job.running]:
            job.stop()
    wait_for(lambda: not guest.usb_ids() & {SHIM_ID, BOOTLOADER_ID}, "the board to go")


def cells(board):
    save = read_save(board.eeprom()).save
    return save.game.board.cells if save and save.game else None


def holds(board, firmware):
    flash = read_firmware(firmware).flash
    with board.hold() as machine:
        return machine.read(Memory.FLASH, 0, 0x1E000) == flash.ljust(0x1E000, b"\xff")


def test_ports_lists_the_board(plug_in, lafortuna):
    plug_in(SHIPPED_SHIM)
    ports = lafortuna("ports")
    assert (ports.wait(), ports.stdout) == (0, "/dev/ttyACM0\tLaFortuna shim\n")


def test_another_device_with_the_same_id_is_left_alone(plug_in, lafortuna, tmp_path):
    shim = read_firmware(SHIPPED_SHIM)
    flash = shim.flash.replace("sudoku".encode("utf-16-le"), "kettle".encode("utf-16-le"))
    (tmp_path / "other.hex").write_text(format_hex(flash))
    plug_in(tmp_path / "other.hex")
    selftest = lafortuna("selftest")
    assert (selftest.wait(), "no board found" in selftest.stderr) == (1, True)


def test_selftest_sees_every_control(plug_in, lafortuna):
    board = plug_in(SHIPPED_SHIM)
    selftest = lafortuna("selftest", "--seconds", 200)
    selftest.wait_for_text("Press each")
    for switch in SWITCHES.values():
        board.tap(switch)
    board.turn(2)
    board.wait(100)
    board.turn(-2)
    assert (selftest.wait(), "Every control answered" in selftest.stdout) == (0, True)


def test_a_game_shows_pixel_for_pixel_even_after_a_power_cut(plug_in, lafortuna, guest):
    board, shot = plug_in(SHIPPED_SHIM), guest.folder / "game.png"
    actions = f"key f\nkey 4\nright\nkey 1\ndown\nkey escape\nshot {shot.name}\nwait 600000"
    (guest.folder / "script").write_text(actions)
    game = lafortuna("play", "--port", "auto", "--puzzle", TEXT, "--script", "script")
    wait_for(lambda: shot.exists() or not game.running, "the screenshot")
    expected = to_frame(pygame.image.load(shot), Orientation.LANDSCAPE)
    wait_for(lambda: board.panel() == expected, "the picture")
    board.power_cut()
    game.wait_for_text("the board is back")
    wait_for(lambda: board.panel() == expected, "the picture to come back")
    assert game.stop() == 0


def test_no_move_is_lost_to_a_cable_pull_or_a_power_cut(plug_in, lafortuna, guest):
    board = plug_in(SHIPPED_SHIM)
    game = lafortuna("play", "--port", "auto", "--puzzle", "." * 9 + TEXT[9:])
    wait_for(lambda: cells(board), "the first save")

    def pull_cable():
        board.unplug()
        board.wait(500)
        board.plug()

    for cell, mishap in enumerate([pull_cable, board.power_cut] * 2):
        before = board.panel()
        board.turn(2 * (cell + 1))
        # The game shows the digit at once, but saves it only when the wheel has come to rest.
        wait_for(lambda before=before: board.panel() != before, "the digit")
        board.wait(100)
        mishap()
        game.wait_for_text("the board is back", cell + 1)
        wait_for(lambda cell=cell: cells(board)[cell] == cell + 1, "the move to be saved")
        board.tap("east")
    assert game.stop() == 0
    assert lafortuna("eeprom", "pull", "pulled.bin").wait() == 0
    assert (guest.folder / "pulled.bin").read_bytes() == board.eeprom()
    assert list(cells(board)[:5]) == [1, 2, 3, 4, 0]


@needs_bootloader
def test_flash_a_blank_chip(plug_in, lafortuna, tmp_path):
    (tmp_path / "blank.hex").write_text(":02000000FFFF00\n:00000001FF\n")
    board = plug_in(tmp_path / "blank.hex", BOOTLOADER_ID)
    flash = lafortuna("flash")
    assert (flash.wait(), "it answers at /dev/ttyACM0" in flash.stderr) == (0, True)
    assert holds(board, SHIPPED_SHIM)


@needs_bootloader
def test_flash_after_the_reset_button(plug_in, lafortuna, tmp_path):
    (tmp_path / "loop.hex").write_text(format_hex(b"\xff\xcf"))
    board = plug_in(tmp_path / "loop.hex", None)
    flash = lafortuna("flash", "--wait", 200)
    flash.wait_for_text("press its reset button")
    board.reset()
    assert (flash.wait(), "it answers at" in flash.stderr) == (0, True)
    assert holds(board, SHIPPED_SHIM)


@needs_bootloader
def test_flash_from_a_running_shim_keeps_the_eeprom(plug_in, lafortuna, guest):
    board = plug_in(SHIPPED_SHIM)
    with board.hold() as machine:
        machine.write(Memory.EEPROM, 0, b"a saved game")
    other = guest.folder / "other.hex"  # a shim that can be told from the running one
    other.write_text(format_hex(read_firmware(SHIPPED_SHIM).flash + b"longer"))
    # dfu-programmer refuses a byte-order mark, a blank line, EEPROM data and no last newline.
    *records, end = other.read_text().split()
    odd = "\n".join(["\ufeff", *records, ":02000004008179", ":010000002AD5", end])
    (guest.folder / "odd.hex").write_text(odd, encoding="utf-8")
    flash = lafortuna("flash", "odd.hex", "--port", "/dev/ttyACM0")
    assert (flash.wait(), "it answers at" in flash.stderr) == (0, True)
    assert "reset" not in flash.stderr
    assert holds(board, other)
    assert board.eeprom().startswith(b"a saved game\xff")
