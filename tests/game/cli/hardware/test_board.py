"""The commands, through pyserial and a pty to the real shim on the simulated board."""

import os
import signal
import subprocess

import pytest

from lafortuna.device import Orientation
from lafortuna.device.picture import pygame, to_frame
from lafortuna.emulator.avr import SimulatedBoard
from lafortuna.game.storage.store import read_save
from tests.device.rigs import SWITCHES
from tests.support.player import Player, walk
from tests.support.puzzles import EMPTY, PUZZLE, SOLUTION, SOLUTION_TEXT, TEXT
from tests.support.waiting import eventually


@pytest.fixture
def start(command):
    started = []

    def run(*arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([command, *arguments], **pipes))
        return started[-1]

    yield run
    for process in started:
        with process:
            process.kill()


def cells(board):
    save = read_save(board.eeprom()).save
    return save.game.board.cells if save else None


def test_a_game_is_won_on_the_board_though_the_cable_is_pulled(board, start):
    game = start("play", "--port", board.port, "--puzzle", TEXT[:27] + SOLUTION_TEXT[27:])
    eventually(lambda: cells(board))
    empty, arrows = [cell for cell in EMPTY if cell < 27], {"down": "south", "right": "east"}
    for before, cell in zip([0, *empty], empty, strict=False):
        for arrow in filter(None, walk(before, cell).split(";")):
            board.tap(arrows[arrow], 15)
        board.turn(2 * SOLUTION[cell])
        if cell == empty[3]:
            board.wait(100)
            board.unplug()
            board.power_cut()
            board.plug()
            while "back" not in (line := game.stderr.readline()):
                assert line
            eventually(lambda: cells(board)[empty[3]])
    eventually(lambda: cells(board) == SOLUTION)
    game.send_signal(signal.SIGINT)
    assert game.wait(30) == 0


@pytest.mark.parametrize("orientation", ["landscape", "portrait"])
def test_the_lcd_matches_the_emulator(board, lafortuna, start, tmp_path, orientation):
    (tmp_path / "script").write_text(
        f"key 4\nright\nkey 1\nkey escape\nshot {tmp_path}/shot.png\nwait 60000"
    )
    options = ["--script", str(tmp_path / "script"), "--puzzle", TEXT, "--orientation", orientation]
    lafortuna("--headless", *options)
    held = Orientation[orientation.upper()]
    expected = to_frame(pygame.image.load(tmp_path / "shot.png"), held)
    start("--port", board.port, *options)
    assert eventually(lambda: board.panel(held) == expected)


def test_another_programs_data_is_backed_up_first(shim_hex, lafortuna, tmp_path, home):
    (tmp_path / "board.bin").write_bytes(b"high scores".ljust(4096, b"\xff"))
    (tmp_path / "script").write_text("centre")
    with SimulatedBoard(shim_hex, tmp_path / "board.bin") as board:
        board.wait_for_usb()
        result = lafortuna("--port", board.port, "--script", "script")
        assert cells(board)
    (backup,) = home.rglob("backups/*")
    assert backup.read_bytes().startswith(b"high scores")
    assert str(backup) in result.stderr


def test_push_and_pull_carry_a_game(board, lafortuna, tmp_path, home):
    image, replaced = Player(PUZZLE).do("key 5").image, Player().do("centre").image
    (tmp_path / "out.bin").write_bytes(image)
    (tmp_path / "in.bin").write_bytes(replaced)
    assert lafortuna("eeprom", "push", "out.bin", "--port", board.port).returncode == 0
    assert lafortuna("eeprom", "pull", "in.bin", "--port", board.port).returncode == 0
    assert board.eeprom() == (tmp_path / "in.bin").read_bytes() == image
    assert [path.read_bytes() for path in home.rglob("backups/*")] == [replaced]


def test_moves_that_never_reach_the_board_are_kept_on_the_pc(board, start, tmp_path, home):
    (tmp_path / "script").write_text("wait 2500\nkey 7")
    game = start("--port", board.port, "--puzzle", TEXT, "--script", str(tmp_path / "script"))
    eventually(lambda: cells(board))
    board.unplug()
    assert "eeprom push" in game.communicate(timeout=60)[1]
    (backup,) = home.rglob("backups/*")
    assert (game.returncode, read_save(backup.read_bytes()).save.game.board.cells[0]) == (1, 7)


def test_selftest_echoes_every_control_and_writes_nothing(board, start):
    test = start("selftest", "--port", board.port)
    while "Press each" not in (line := test.stdout.readline()):
        assert line
    for switch in SWITCHES.values():
        board.tap(switch)
    board.turn(2)
    board.wait(50)
    board.turn(-2)
    out = test.communicate(timeout=60)[0]
    assert (test.returncode, out.count("pressed"), "+2 edges" in out) == (0, 5, True)
    assert board.eeprom() == b"\xff" * 4096


def test_selftest_names_the_silent_controls(board, lafortuna):
    result = lafortuna("selftest", "--port", board.port, "--seconds", 0)
    assert (result.returncode, "whole screen" in result.stdout) == (1, True)
    assert "no sign of: up, right" in result.stderr


@pytest.fixture
def dfu(tmp_path, monkeypatch):
    """A stand-in for dfu-programmer, which finds a device once the file `bootloader` exists."""

    def install(version):
        program = tmp_path / "dfu-programmer"
        program.write_text(
            f'#!/bin/sh\n[ "$1" = --version ] && echo "dfu-programmer {version}" >&2 && exit\n'
            f'[ -e {tmp_path}/bootloader ] || {{ echo "dfu: no device present."; exit 1; }}\n'
            f'echo "$@" >> {tmp_path}/orders\n'
        )
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


@pytest.mark.parametrize(
    ("version", "erase", "launch"),
    [("0.6.1", "erase", "start"), ("1.1.0", "erase --force", "launch --no-reset")],
)
def test_flash_reboots_the_shim_into_the_bootloader(
    board, shim_hex, start, dfu, tmp_path, version, erase, launch
):
    dfu(version)
    flash = start("flash", str(shim_hex), "--port", board.port)
    eventually(lambda: board.in_bootloader)
    (tmp_path / "bootloader").touch()
    assert flash.wait(30) == 0
    orders = [f"at90usb1286 {order}" for order in (erase, f"flash {shim_hex}", launch)]
    assert (tmp_path / "orders").read_text().splitlines() == orders


def test_flash_without_a_shim_says_what_to_press(shim_hex, lafortuna, dfu):
    dfu("0.7.2")
    result = lafortuna("flash", shim_hex, "--port", "missing", "--wait", 0)
    assert (result.returncode, "reset button" in result.stderr) == (1, True)


def test_flash_without_dfu_programmer_says_so(shim_hex, lafortuna, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "dfu-programmer is missing" in lafortuna("flash", shim_hex, "--port", "missing").stderr


def test_flash_checks_the_file_before_it_erases(lafortuna, dfu, tmp_path):
    dfu("0.7.2")
    (tmp_path / "bootloader").touch()
    (tmp_path / "bad.hex").write_text("hello")
    assert lafortuna("flash", "bad.hex", "--port", "missing").returncode == 1
    assert not (tmp_path / "orders").exists()
