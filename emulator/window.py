"""The emulator's window: a back end made with pygame."""

import math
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
from lafortuna.device.internal import FRAME_BYTES
from lafortuna.device.picture import pygame, save_png

from .case import Case, draw_icon
from .clipboard import read_clipboard, write_clipboard
from .controls import Controls
from .display import start_display, stop_display, wait_for_event
from .geometry import Geometry, Point, case_size, scale_within
from .lcd import draw_frame
from .sdl_window import open_window
from .window_state import WindowState

_LARGEST_START_SCALE = 3


class Emulator(Device):
    _keys: tuple[str, ...] = ("F9: LCD pixels",)  # Its case shows these beside the usual ones.

    def __init__(
        self,
        eeprom: Eeprom | None,
        title: str,
        scale: int | None,
        screenshots: Path,
        state_file: Path | None = None,
    ) -> None:
        self.eeprom = eeprom or MemoryEeprom()
        self._screenshots = screenshots
        self._frame: Frame | None = None
        self._backlight = 255
        self._controls = Controls()
        self._state = WindowState(state_file)
        self._scale_given = scale is not None
        self._full_screen = False
        self._start = time.monotonic()
        start_display()
        lcd = Orientation.LANDSCAPE.size
        size = self._size_for(lcd, scale or _default_scale(lcd))
        self._window = open_window(title, draw_icon(), size)
        self._lay_out(lcd)
        if self._state.full_screen and not self._scale_given:
            self._set_full_screen(True)

    @property
    def density(self) -> int:
        return 1 if self._state.true_pixels else self._geometry.scale

    def now(self) -> int:
        return int((time.monotonic() - self._start) * 1000)

    def poll(self, timeout: int = 0) -> list[Event]:
        deadline, density = time.monotonic() + timeout / 1000, self.density
        while True:
            # A button lights up only at the next call, so that the program's answer comes first.
            if self._drawn_controls != (self._controls.held, self._controls.detents):
                self._window.show(self._draw_controls())
            events = [event for raw in self._raw_events() for event in self._translate(raw)]
            remaining = deadline - time.monotonic()
            if events or remaining <= 0 or density != self.density:
                return events
            wait_for_event(math.ceil(remaining * 1000))

    def present(self, frame: Frame) -> None:
        before, self._frame = self._frame, frame
        if frame.size == self._geometry.lcd:
            self._window.show(self._draw_lcd(before))
        elif self._full_screen:
            self._lay_out(frame.size)
        else:
            scale = scale_within(self._window.size, self._geometry.lcd)
            self._window.set_least_size((1, 1))
            self._window.resize(self._size_for(frame.size, min(scale, _desktop_scale(frame.size))))
            if before is None:  # It opened in the middle of the desktop, but in another shape.
                self._window.centre()
            self._lay_out(frame.size)

    def shown(self) -> Frame | None:
        return self._frame

    def _set_backlight(self, level: int) -> None:
        self._backlight = level
        self._window.show(self._draw_lcd())

    def copy(self, text: str) -> bool:
        return write_clipboard(text)

    def close(self) -> None:
        # Saving comes first, because Xlib ends the process on any error.
        try:
            self._state.save()
            self.eeprom.flush()
        finally:
            self._window.close()
            stop_display()

    def _raw_events(self) -> list[pygame.event.Event]:
        """SDL's events, with the mouse's position in the pixels that the geometry uses."""
        events = pygame.event.get()
        for raw in events:
            if hasattr(raw, "pos"):
                raw.pos = self._window.pixel_at(raw.pos)
        return events

    def _translate(self, raw: pygame.event.Event) -> list[Event]:
        if raw.type == pygame.QUIT:
            return [Quit(self.now())]
        if raw.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self._fit(resized=raw.type == pygame.WINDOWSIZECHANGED)
        events = self._controls.translate(raw, self._geometry, self.now())
        match events:
            case [Key(name="f9")]:  # The program gets these two keys as well.
                self._state.true_pixels = not self._state.true_pixels
            case [Key(name="f11")]:
                self._set_full_screen(not self._full_screen)
            case [Key(name="f12")]:
                self._take_screenshot()
                return []
            case [Key(name="ctrl+v" | "shift+insert")]:
                return [Paste(self.now(), read_clipboard())]
            case [Key(name="ctrl+q")]:
                return [Quit(self.now())]
        return events

    def _size_for(self, lcd: Point, scale: int) -> Point:
        """The size that the user last chose, within today's desktop, or else that of `scale`."""
        width, height = case_size(lcd)
        if self._scale_given or (size := self._state.size(lcd)) is None:
            return width * scale, height * scale
        room = _desktop_size()
        return max(width, min(size[0], room[0])), max(height, min(size[1], room[1]))

    def _set_full_screen(self, on: bool) -> None:
        if self._window.set_full_screen(on):
            self._state.full_screen = self._full_screen = on

    def _fit(self, *, resized: bool) -> None:
        if self._window.surface.get_size() != self._geometry.window:
            self._lay_out(self._geometry.lcd)
            if not self._full_screen and self._window.size != _desktop_size():
                self._state.set_size(self._geometry.lcd, self._window.size)
        elif resized:  # It is back at its old size, but SDL has made a new surface.
            self._draw()
        else:
            self._window.show(self._window.surface.get_rect())

    def _lay_out(self, lcd: Point) -> None:
        self._geometry = Geometry(self._window.surface.get_size(), lcd)
        self._case = Case(self._geometry)
        self._window.set_least_size(case_size(lcd))
        self._draw()

    def _draw(self) -> None:
        self._draw_case()
        self._draw_controls()
        self._draw_lcd()
        self._window.show(self._window.surface.get_rect())

    def _draw_case(self) -> None:
        self._case.draw_body(self._window.surface, self._keys)

    def _draw_controls(self) -> pygame.Rect:
        self._drawn_controls = self._controls.held, self._controls.detents
        return self._case.draw_controls(self._window.surface, *self._drawn_controls)

    def _draw_lcd(self, before: Frame | None = None) -> pygame.Rect:
        geometry, frame = self._geometry, self._frame or Frame(bytes(FRAME_BYTES))
        return draw_frame(
            self._window.surface,
            geometry.lcd_corner,
            geometry.scale,
            self._backlight,
            frame,
            before,
        )

    def _take_screenshot(self) -> None:
        if self._frame is None:
            return
        paths = (self._screenshots / f"lafortuna-{number:03}.png" for number in count(1))
        path = next(path for path in paths if not path.exists())
        try:
            save_png(self._frame, path)
        except DeviceError as error:  # A failed screenshot should not end the game.
            print(error, file=sys.stderr)
        else:
            print(f"saved {path}", file=sys.stderr)


def _desktop_size() -> Point:
    return pygame.display.get_desktop_sizes()[0]


def _desktop_scale(lcd: Point) -> int:
    width, height = _desktop_size()
    return scale_within((width * 9 // 10, height * 9 // 10), lcd)


def _default_scale(lcd: Point) -> int:
    return min(_LARGEST_START_SCALE, _desktop_scale(lcd))
