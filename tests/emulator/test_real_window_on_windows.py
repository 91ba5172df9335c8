"""The installed command in a window, worked through Windows' own keyboard, mouse and clipboard."""

import ctypes
import subprocess
import time
from ctypes import wintypes

import pytest

from lafortuna.emulator.geometry import Geometry
from lafortuna.game.storage.store import read_save
from tests.support.puzzles import EMPTY, PUZZLE, SOLUTION, TEXT
from tests.support.systems import WINDOWS, windows_only
from tests.support.waiting import eventually

pytestmark = windows_only

CTRL, UNICODE_TEXT = 0x11, 13
KEY_UP, LEFT_DOWN, LEFT_UP, MOVEABLE = 2, 2, 4, 2

if WINDOWS:
    user, kernel = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
    for call in (user.GetClipboardData, kernel.GlobalAlloc, kernel.GlobalLock):
        call.restype = ctypes.c_void_p


def press(*keys):
    for flags, order in ((0, keys), (KEY_UP, keys[::-1])):
        for key in order:
            user.keybd_event(key, user.MapVirtualKeyW(key, 0), flags, 0)
            time.sleep(0.01)


def click(window, x, y):
    point = wintypes.POINT(x, y)
    user.ClientToScreen(window, ctypes.byref(point))
    user.SetCursorPos(point.x, point.y)
    for flags in (LEFT_DOWN, LEFT_UP):
        user.mouse_event(flags, 0, 0, 0, 0)
        time.sleep(0.01)


def set_clipboard(text):
    data = f"{text}\0".encode("utf-16-le")
    block = ctypes.c_void_p(kernel.GlobalAlloc(MOVEABLE, len(data)))
    ctypes.memmove(kernel.GlobalLock(block), data, len(data))
    kernel.GlobalUnlock(block)
    eventually(lambda: user.OpenClipboard(None))
    user.EmptyClipboard()
    user.SetClipboardData(UNICODE_TEXT, block)
    user.CloseClipboard()


def clipboard():
    eventually(lambda: user.OpenClipboard(None))
    block = ctypes.c_void_p(user.GetClipboardData(UNICODE_TEXT))
    text = ctypes.wstring_at(kernel.GlobalLock(block)) if block else ""
    kernel.GlobalUnlock(block)
    user.CloseClipboard()
    return text


@pytest.fixture
def game(command, tmp_path):
    arguments = [command, "--eeprom", tmp_path / "eeprom.bin", "--scale", "1"]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, **streams) as game:
        yield game
        game.kill()


def test_a_pasted_puzzle_is_copied_and_won(game, tmp_path):
    def saved():
        save = read_save((tmp_path / "eeprom.bin").read_bytes()).save
        return save and save.game

    window = eventually(lambda: user.FindWindowW(None, "LaFortuna Sudoku"))
    eventually(lambda: user.IsWindowVisible(window))
    user.SetForegroundWindow(window)
    click(window, 4, 4)
    set_clipboard(f"{TEXT} # Grüße\r\n")
    press(CTRL, ord("V"))
    pasted = eventually(saved)
    assert (pasted.puzzle, pasted.details.title) == (PUZZLE, "Grüße")

    set_clipboard("")
    press(CTRL, ord("C"))
    assert eventually(clipboard).split()[0] == TEXT

    left, top = Geometry((496, 276), (320, 240)).lcd_corner
    for cell in EMPTY:
        click(window, left + 14 + cell % 9 * 26, top + 14 + cell // 9 * 26)
        press(ord(str(SOLUTION[cell])))
    eventually(lambda: saved().board.cells == SOLUTION)
    press(CTRL, ord("Q"))
    assert (game.communicate(timeout=30)[1], game.returncode) == (b"", 0)
