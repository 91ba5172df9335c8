from dataclasses import replace

import pytest

from lafortuna.device import (
    Button,
    Drop,
    Frame,
    Key,
    Paste,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Quit,
    Release,
    Wheel,
)
from lafortuna.device.picture import pygame
from lafortuna.emulator.display import sdl_library
from tests.device.rigs import emulator


@pytest.fixture
def rig(request, tmp_path):
    with emulator(request, tmp_path) as rig:
        yield rig


def events(rig):
    return [replace(event, time=0) for event in rig.device.poll()]


def from_hub(rig, x, y):
    hub = rig.geometry().hub
    return hub[0] + 2 * x, hub[1] + 2 * y


def click(rig, position, button=1):
    rig.post(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
    rig.post(pygame.MOUSEBUTTONUP, pos=position, button=button)
    return events(rig)


@pytest.mark.parametrize(
    ("button", "x", "y"),
    [("up", 0, -30), ("right", 30, 0), ("down", 0, 30), ("left", -30, 0), ("centre", 0, 0)],
)
def test_the_drawn_buttons_take_clicks(rig, button, x, y):
    assert click(rig, from_hub(rig, x, y)) == [Press(0, Button(button)), Release(0, Button(button))]


def test_a_held_button_lights_up(rig):
    spot = from_hub(rig, 10, -38)
    before = pygame.display.get_surface().get_at(spot)
    rig.post(pygame.KEYDOWN, key=pygame.K_UP, scancode=0, mod=0)
    assert rig.device.poll()
    assert rig.device.poll() == []
    assert pygame.display.get_surface().get_at(spot) != before


def test_the_wheel_turns_by_click_and_by_drag(rig):
    assert click(rig, from_hub(rig, 54, 0)) == [Wheel(0, 1)]
    assert click(rig, from_hub(rig, -54, 0)) == [Wheel(0, -1)]
    rig.post(pygame.MOUSEBUTTONDOWN, pos=from_hub(rig, 0, -54), button=1)
    rig.post(pygame.MOUSEMOTION, pos=from_hub(rig, -54, 1))
    rig.post(pygame.MOUSEBUTTONUP, pos=from_hub(rig, -54, 1), button=1)
    assert events(rig) == [Wheel(0, -6)]


def test_a_click_on_the_lcd_is_in_its_pixels(rig):
    left, top = rig.geometry().lcd_corner
    assert click(rig, (left + 21, top + 9), 3) == [PointerDown(0, 10, 4, True), PointerUp(0)]


def test_a_drag_reports_each_new_pixel_and_stops_at_the_edge(rig):
    left, top = rig.geometry().lcd_corner
    rig.post(pygame.MOUSEMOTION, pos=(left + 50, top))
    rig.post(pygame.MOUSEBUTTONDOWN, pos=(left, top), button=1)
    for position in [(left + 1, top), (left + 6, top + 2), (5000, -9)]:
        rig.post(pygame.MOUSEMOTION, pos=position)
    rig.post(pygame.MOUSEBUTTONUP, pos=(5000, -9), button=1)
    rig.post(pygame.MOUSEMOTION, pos=(left + 50, top))
    moves = [PointerMove(0, 3, 1), PointerMove(0, 319, 0)]
    assert events(rig) == [PointerDown(0, 0, 0), *moves, PointerUp(0)]


def test_shift_and_an_arrow_is_a_press_that_knows_of_the_shift(rig):
    rig.key(pygame.K_UP, mod=pygame.KMOD_LSHIFT)
    press, release = events(rig)
    assert (press, release) == (Press(0, Button.UP), Release(0, Button.UP))
    assert (press.shift, press.ctrl) == (True, False)


@pytest.mark.parametrize(
    ("key", "scancode", "mod", "name"),
    [
        (pygame.K_5, pygame.KSCAN_5, 0, "5"),
        (pygame.K_5, pygame.KSCAN_5, pygame.KMOD_LSHIFT, "shift+5"),
        (pygame.K_KP_8, pygame.KSCAN_KP_8, 0, "8"),
        (ord("é"), pygame.KSCAN_2, 0, "2"),
        (pygame.K_MINUS, pygame.KSCAN_6, 0, "6"),
        (pygame.K_z, pygame.KSCAN_W, pygame.KMOD_LCTRL, "ctrl+z"),
    ],
    ids=["plain", "shift", "numpad", "azerty-2", "azerty-6", "azerty-z"],
)
def test_keys(rig, key, scancode, mod, name):
    rig.key(key, scancode, mod)
    assert events(rig) == [Key(0, name)]


def test_a_dropped_file_is_an_event(rig, tmp_path):
    rig.post(pygame.DROPFILE, file=str(tmp_path))
    assert events(rig) == [Drop(0, tmp_path)]


def test_closing_the_window_is_an_event(rig):
    rig.post(pygame.QUIT)
    assert events(rig) == [Quit(0)]


def test_f12_saves_the_bare_frame_under_a_new_name(rig, tmp_path):
    rig.device.present(Frame(b"\x00\xf8" * 76800))
    rig.key(pygame.K_F12)
    rig.key(pygame.K_F12)
    assert events(rig) == []
    image = pygame.image.load(tmp_path / "lafortuna-002.png")
    assert (image.get_size(), image.get_at((5, 5))[:3]) == ((320, 240), (255, 0, 0))


def test_a_clipboard_that_is_not_utf_8_is_still_pasted(rig):
    sdl_library().SDL_SetClipboardText(b"Gr\xfc\xdfe 123")
    rig.key(pygame.K_v, mod=pygame.KMOD_LCTRL)
    assert events(rig) == [Paste(0, "Grüße 123")]
