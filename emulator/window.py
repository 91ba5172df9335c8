"""The emulator's window: a back end made of pygame."""

import os
import sys
import time
from itertools import count
from pathlib import Path

from lafortuna.device import (
    Device,
    DeviceError,
    Eeprom,
    Event,
    Frame,
    Key,
    MemoryEeprom,
    Orientation,
    Paste,
    Quit,
)
from lafortuna.device.picture import pygame, save_png, to_surface

from .case import Case
from .clipboard import read_clipboard, write_clipboard
from .controls import Controls
from .geometry import Geometry, Point, case_size, scale_within

_NO_DISPLAY = "no display to open a window on; use --headless with --script to run without one"
_INVISIBLE_DRIVERS = ("offscreen", "dummy")
_LARGEST_START_SCALE = 3
# pygame's own wait wakes every millisecond. Longer naps cost less and still feel instant.
_NAP_SECONDS = 0.004


class Emulator(Device):
    def __init__(
        self, eeprom: Eeprom | None, title: str, scale: int | None, screenshots: Path
    ) -> None:
        self.eeprom = eeprom or MemoryEeprom()
        self._screenshots = screenshots
        self._frame: Frame | None = None
        self._backlight = 255
        self._controls = Controls()
        self._start = time.monotonic()
        _start_display()
        pygame.display.set_caption(title)
        self._open(Orientation.LANDSCAPE.size, scale)

    def now(self) -> int:
        return int((time.monotonic() - self._start) * 1000)

    def poll(self, timeout: int = 0) -> list[Event]:
        deadline = time.monotonic() + timeout / 1000
        while True:
            before = self._controls.held, self._controls.detents
            events = [event for raw in pygame.event.get() for event in self._translate(raw)]
            if before != (self._controls.held, self._controls.detents):
                pygame.display.update(self._draw_controls())
            remaining = deadline - time.monotonic()
            if events or remaining <= 0:
                return events
            time.sleep(min(remaining, _NAP_SECONDS))

    def present(self, frame: Frame) -> None:
        self._frame = frame
        if frame.size != self._geometry.lcd:
            self._open(frame.size, min(self._geometry.scale, _desktop_scale(frame.size)))
        else:
            pygame.display.update(self._draw_lcd())

    def shown(self) -> Frame | None:
        return self._frame

    def _set_backlight(self, level: int) -> None:
        self._backlight = level
        pygame.display.update(self._draw_lcd())

    def copy(self, text: str) -> bool:
        return write_clipboard(text)

    def close(self) -> None:
        pygame.display.quit()
        self.eeprom.flush()

    def _translate(self, raw: pygame.event.Event) -> list[Event]:
        if raw.type == pygame.QUIT:
            return [Quit(self.now())]
        if raw.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self._fit()
        events = self._controls.translate(raw, self._geometry, self.now())
        match events:
            case [Key(name="f12")]:
                self._take_screenshot()
                return []
            case [Key(name="ctrl+v" | "shift+insert")]:
                return [Paste(self.now(), read_clipboard())]
            case [Key(name="ctrl+q")]:
                return [Quit(self.now())]
        return events

    def _open(self, lcd: Point, scale: int | None) -> None:
        scale = scale or min(_LARGEST_START_SCALE, _desktop_scale(lcd))
        width, height = case_size(lcd)
        try:
            window = pygame.display.set_mode((width * scale, height * scale), pygame.RESIZABLE)
        except pygame.error as error:
            raise DeviceError(f"cannot open a window: {error}") from error
        self._geometry = Geometry(window.get_size(), lcd)
        self._case = Case(self._geometry)
        self._fit()

    def _fit(self) -> None:
        window = _window()
        if window.get_size() != self._geometry.window:
            self._geometry = Geometry(window.get_size(), self._geometry.lcd)
            self._case = Case(self._geometry)
        self._case.draw_body(window)
        self._draw_controls()
        self._draw_lcd()
        pygame.display.flip()

    def _draw_controls(self) -> pygame.Rect:
        return self._case.draw_controls(_window(), self._controls.held, self._controls.detents)

    def _draw_lcd(self) -> pygame.Rect:
        picture = to_surface(self._frame) if self._frame else pygame.Surface(self._geometry.lcd)
        if self._backlight < 255:
            picture.fill((self._backlight,) * 3, special_flags=pygame.BLEND_RGB_MULT)
        picture = pygame.transform.scale_by(picture, self._geometry.scale)
        return _window().blit(picture, self._geometry.lcd_corner)

    def _take_screenshot(self) -> None:
        if self._frame is None:
            return
        paths = (self._screenshots / f"lafortuna-{number:03}.png" for number in count(1))
        path = next(path for path in paths if not path.exists())
        try:
            save_png(self._frame, path)
        except DeviceError as error:  # not worth ending a game for
            print(error, file=sys.stderr)
        else:
            print(f"saved {path}", file=sys.stderr)


def _window() -> pygame.Surface:
    window = pygame.display.get_surface()
    if window is None:
        raise DeviceError("the emulator's window is closed")
    return window


def _desktop_scale(lcd: Point) -> int:
    width, height = pygame.display.get_desktop_sizes()[0]
    return scale_within((width * 9 // 10, height * 9 // 10), lcd)


def _start_display() -> None:
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux" and not chosen:
        # Left alone, SDL tries drivers that print errors of their own, then one that shows nothing.
        if not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
            raise DeviceError(_NO_DISPLAY)
        if not os.environ.get("WAYLAND_DISPLAY"):
            os.environ["SDL_VIDEODRIVER"] = "x11"
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # A plain copy of a few pixels needs no OpenGL, which is slow to start and large in memory.
    if os.environ.get("SDL_VIDEODRIVER") == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise DeviceError(f"{_NO_DISPLAY} ({error})") from error
    if not chosen and pygame.display.get_driver() in _INVISIBLE_DRIVERS:
        raise DeviceError(_NO_DISPLAY)
    pygame.font.init()
