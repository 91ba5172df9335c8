import json
import sys

import pytest

from lafortuna.device import Frame, Key, Orientation
from lafortuna.device.picture import pygame
from lafortuna.emulator import open_emulator
from lafortuna.emulator.board_window import BoardWindow
from lafortuna.emulator.events import ResetPressed
from lafortuna.emulator.geometry import Geometry

SCALE_1 = (496, 276)


@pytest.fixture(autouse=True)
def invisible(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")  # whose desktop is 1024x768


@pytest.fixture
def path(tmp_path):
    return tmp_path / "window.json"


def size():
    return pygame.display.get_surface().get_size()


def resize(window, to):
    pygame.display.set_mode(to, pygame.RESIZABLE)
    pygame.event.post(pygame.event.Event(pygame.WINDOWSIZECHANGED))
    window.poll()


def test_the_picture_survives_a_resize_that_ends_at_the_same_size():
    with open_emulator(scale=1) as window:
        window.present(Frame(b"\xff" * 153600))
        before = pygame.image.tobytes(pygame.display.get_surface(), "RGB")
        pygame.display.set_mode((700, 400), pygame.RESIZABLE).fill("black")
        resize(window, SCALE_1)
        assert pygame.image.tobytes(pygame.display.get_surface(), "RGB") == before


def test_the_size_is_saved_even_if_the_display_fails_as_it_stops(path, monkeypatch):
    window = open_emulator(state_file=path)
    resize(window, (700, 400))
    with monkeypatch.context() as patch:
        patch.setattr(pygame.display, "quit", lambda: sys.exit(1))  # as Xlib does on an error
        with pytest.raises(SystemExit):
            window.close()
    pygame.display.quit()
    with open_emulator(state_file=path):
        assert size() == (700, 400)


def test_the_size_comes_back_for_each_shape_unless_a_scale_is_given(path):
    portrait = Frame(bytes(153600), Orientation.PORTRAIT)
    with open_emulator(state_file=path) as window:
        resize(window, (700, 400))
        window.present(portrait)
        resize(window, (500, 600))
    with open_emulator(state_file=path) as window:
        assert size() == (700, 400)
        window.present(portrait)
        assert size() == (500, 600)
    with open_emulator(state_file=path, scale=1):
        assert size() == SCALE_1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"landscape": [99999, -5]}', (1024, 276)),
        ('{"landscape": "big"}', SCALE_1),
        ("[" * 4000, SCALE_1),
        ("\0\xff", SCALE_1),
    ],
    ids=["out of range", "wrong type", "nested", "binary"],
)
def test_a_bad_state_file_does_not_stop_the_window(path, text, expected):
    path.write_text(text)
    with open_emulator(state_file=path):
        assert size() == expected


def test_a_newer_state_file_is_left_alone(path):
    path.write_text('{"version": 2}')
    with open_emulator(state_file=path) as window:
        resize(window, (700, 400))
    assert path.read_text() == '{"version": 2}'


def test_f11_is_remembered_and_still_reaches_the_program(path):
    for full_screen in (True, False):
        with open_emulator(state_file=path) as window:
            pygame.event.post(
                pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F11, scancode=0, mod=0)
            )
            assert [event.name for event in window.poll() if isinstance(event, Key)] == ["f11"]
        assert json.loads(path.read_text())["full_screen"] is full_screen


def test_the_boards_case_has_an_led_and_a_reset_button():
    geometry = Geometry(SCALE_1, (320, 240))
    with BoardWindow("board", 1, None) as window:
        greens = []
        for brightness in (0, 20, 128, 255):
            window.set_led(brightness)
            greens.append(pygame.display.get_surface().get_at(geometry.led).g)
        assert greens == sorted(set(greens))
        window.poll()
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=geometry.reset, button=1))
        assert [type(event) for event in window.poll()] == [ResetPressed]
