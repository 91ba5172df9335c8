"""The window draws only what changed, so these tests watch what reaches the desktop."""

import random

import pytest

from lafortuna.device import Frame, Orientation
from lafortuna.device.picture import pygame, to_surface
from lafortuna.emulator import open_emulator
from lafortuna.emulator.geometry import Geometry
from lafortuna.emulator.lcd import draw_frame

NOISE = random.Random(1).randbytes(153600)


@pytest.fixture
def desktop(monkeypatch):
    """It gets only the areas that the window says to update."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    desktop = pygame.Surface((1600, 1100), 0, 32)

    def update(area):
        desktop.blit(pygame.display.get_surface(), area, area)

    monkeypatch.setattr(pygame.display, "update", update)
    return desktop


def rgb(surface):
    return pygame.image.tobytes(surface, "RGB")


def enlarged(frame, scale, backlight=255):
    picture = to_surface(frame)
    picture.fill((backlight,) * 3, special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.scale_by(picture, scale)


def with_pixels_changed(frame, places):
    pixels = bytearray(frame.pixels)
    for x, y in places:
        pixels[2 * (y * frame.size[0] + x) + 1] ^= 0x80
    return Frame(pixels, frame.orientation)


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_every_change_reaches_the_desktop(desktop, scale):
    chance = random.Random(scale)
    with open_emulator(scale=scale) as window:
        for orientation in (Orientation.LANDSCAPE, Orientation.PORTRAIT):
            frame, (width, height) = Frame(NOISE, orientation), orientation.size
            window.present(frame)
            geometry = Geometry(pygame.display.get_window_size(), frame.size)
            lcd = desktop.subsurface(geometry.lcd_corner, [geometry.scale * s for s in frame.size])
            scattered = [(chance.randrange(width), chance.randrange(height)) for _ in range(9)]
            corners = [[(x, y)] for x in (0, width - 1) for y in (0, height - 1)]
            for backlight in (255, 90):
                window.set_backlight(backlight)
                for places in (*corners, [], scattered[:2], scattered):
                    window.present(frame := with_pixels_changed(frame, places))
                    assert rgb(lcd) == rgb(enlarged(frame, geometry.scale, backlight))


def test_a_small_change_draws_little_and_no_change_draws_nothing():
    window, before = pygame.Surface((700, 500), 0, 32), Frame(NOISE)
    after = with_pixels_changed(before, [(100, 50)])
    area = draw_frame(window, (10, 10), 2, 255, after, before)
    assert area.contains((210, 110, 2, 2))
    assert area.height <= 16
    assert not draw_frame(window, (10, 10), 2, 255, after, after)
    assert not window.get_locked()


@pytest.mark.parametrize(
    ("size", "pixel_format"),
    [
        ((700, 500), (32,)),
        ((300, 200), (32,)),
        ((700, 500), (16,)),
        ((700, 500), (24,)),
        ((700, 500), (32, (0xFF, 0xFF00, 0xFF0000, 0))),
    ],
    ids=["usual", "too small", "16 bits", "24 bits", "blue first"],
)
def test_any_window_gets_the_frame_and_keeps_what_is_around_it(size, pixel_format):
    window = pygame.Surface(size, 0, *pixel_format)
    window.fill("orange")
    expected = window.copy()
    area = expected.blit(enlarged(Frame(NOISE), 2), (11, 7))
    assert draw_frame(window, (11, 7), 2, 255, Frame(NOISE)) == area
    assert rgb(window) == rgb(expected)


@pytest.mark.parametrize("density", [1, 2, 4])
def test_a_frame_of_any_density_fills_the_lcd(desktop, density):
    frame = Frame(random.Random(1).randbytes(153600 * density**2), density=density)
    with open_emulator(scale=2) as window:
        window.present(Frame(NOISE))
        window.present(frame)
        corner = Geometry(pygame.display.get_window_size(), frame.size).lcd_corner
        wanted = pygame.transform.scale(to_surface(frame), (640, 480))
        assert rgb(desktop.subsurface(corner, (640, 480))) == rgb(wanted)


def test_the_density_is_the_scale_until_f9_asks_for_true_pixels(desktop, tmp_path):
    def densities():
        with open_emulator(scale=2, state_file=tmp_path / "window.json") as window:
            first = window.density
            pygame.event.post(
                pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F9, scancode=0, mod=0)
            )
            window.poll()
            return first, window.density

    assert (densities(), densities()) == ((2, 1), (1, 2))
