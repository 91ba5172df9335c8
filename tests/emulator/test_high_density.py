"""The window that macOS gets, on a screen with two pixels to each of the desktop's units."""

import json

import pytest

from lafortuna.device import Frame, Key, Orientation, PointerDown
from lafortuna.device.picture import pygame
from lafortuna.emulator import open_emulator, sdl_window
from lafortuna.emulator.geometry import Geometry


class RetinaWindow(sdl_window.Window):
    """SDL's dummy driver has no dense screen, so this window is twice as large as it says."""

    def __init__(self, title, size, **options):
        super().__init__(title, (2 * size[0], 2 * size[1]), **options)

    @property
    def size(self):
        return tuple(side // 2 for side in super().size)

    @size.setter
    def size(self, size):
        super(RetinaWindow, type(self)).size.__set__(self, (2 * size[0], 2 * size[1]))


@pytest.fixture
def emulator(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")
    monkeypatch.setattr(sdl_window, "Window", RetinaWindow)
    monkeypatch.setattr(sdl_window, "NATIVE_WINDOW", sdl_window.HighDensityWindow)
    with open_emulator(scale=1, state_file=tmp_path / "window.json") as emulator:
        emulator.poll()
        yield emulator


@pytest.mark.parametrize(
    ("orientation", "pixels"),
    [(Orientation.LANDSCAPE, (992, 552)), (Orientation.PORTRAIT, (832, 712))],
)
def test_every_pixel_of_the_screen_is_drawn(emulator, orientation, pixels):
    emulator.present(Frame(b"\x00\xf8\x1f\x00" * 38400, orientation))
    emulator.present(Frame(b"\x1f\x00\x00\xf8" * 38400, orientation))
    screen = emulator._window._renderer.to_surface()
    left, top = Geometry(pixels, orientation.size).lcd_corner
    row = [screen.get_at((left + x, top))[:3] for x in range(4)]
    assert (screen.get_size(), row) == (pixels, [(0, 0, 255)] * 2 + [(255, 0, 0)] * 2)


def test_a_click_lands_on_the_pixel_under_it(emulator):
    left, top = Geometry((496, 276), (320, 240)).lcd_corner
    click = {"button": pygame.BUTTON_LEFT, "pos": (left + 300, top + 7)}
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, click))
    (event,) = emulator.poll()
    assert (type(event), event.x, event.y) == (PointerDown, 300, 7)


def test_the_size_is_remembered_in_the_desktops_units(emulator, tmp_path):
    emulator._window.resize((700, 400))
    emulator.poll()
    emulator.close()
    assert json.loads((tmp_path / "window.json").read_text())["landscape"] == [700, 400]


def test_cmd_works_as_ctrl(emulator):
    key = {"key": pygame.K_z, "scancode": 0, "mod": pygame.KMOD_LGUI}
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key))
    (event,) = emulator.poll()
    assert (type(event), event.name) == (Key, "ctrl+z")
