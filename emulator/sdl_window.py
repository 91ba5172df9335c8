"""The window as the desktop sees it: a surface to draw on, a size, and full screen."""

import ctypes
import sys
import warnings
from abc import ABC, abstractmethod
from contextlib import suppress

from lafortuna.device import DeviceError
from lafortuna.device.picture import pygame

from .display import sdl_library
from .geometry import Point

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    from pygame._sdl2.video import WINDOWPOS_CENTERED, Renderer, Texture, Window

_CLOSED = "the emulator's window is closed"
_ERRORS = (pygame.error, RuntimeError)  # pygame._sdl2 has an error class of its own


class SdlWindow(ABC):
    _window: Window | None = None

    @property
    @abstractmethod
    def size(self) -> Point:
        """In the desktop's units, which may be larger than the surface's pixels."""

    @property
    @abstractmethod
    def surface(self) -> pygame.Surface: ...

    @abstractmethod
    def resize(self, size: Point) -> None: ...

    @abstractmethod
    def show(self, area: pygame.Rect) -> None: ...

    def pixel_at(self, position: Point) -> Point:
        """The surface's pixel for a position of the mouse."""
        (width, height), (columns, rows) = self.size, self.surface.get_size()
        return position[0] * columns // width, position[1] * rows // height

    def set_least_size(self, size: Point) -> None:
        """pygame has no call for this."""
        if self._window and (sdl := sdl_library()):
            sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
            sdl.SDL_SetWindowMinimumSize(
                ctypes.c_void_p(sdl.SDL_GetWindowFromID(self._window.id)), *size
            )

    def centre(self) -> None:
        if self._window:
            self._window.position = WINDOWPOS_CENTERED

    def set_full_screen(self, on: bool) -> bool:
        """Return whether it worked. Unlike pygame's own switch, this keeps the monitor's mode."""
        with suppress(*_ERRORS):
            if self._window and on:
                self._window.set_fullscreen(desktop=True)
            elif self._window:
                self._window.set_windowed()
            return self._window is not None
        return False

    def close(self) -> None:
        """Call this just before the display is shut down."""
        self._window = None


class PlainWindow(SdlWindow):
    """pygame's usual window, for desktops whose unit is the pixel."""

    def __init__(self, title: str, icon: pygame.Surface, size: Point) -> None:
        pygame.display.set_caption(title)
        pygame.display.set_icon(icon)
        self.resize(size)

    @property
    def size(self) -> Point:
        return self.surface.get_size()

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        if surface is None:
            raise DeviceError(_CLOSED)
        return surface

    def resize(self, size: Point) -> None:
        self._window = None
        pygame.display.set_mode(size, pygame.RESIZABLE)
        # SDL's events point to this object from now on, so it must live as long as the window.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # pygame-ce deprecates it, but pygame has no other way.
            self._window = Window.from_display_module()

    def show(self, area: pygame.Rect) -> None:
        pygame.display.update(area)


class HighDensityWindow(SdlWindow):
    """A window with all of a Retina screen's pixels. macOS would stretch and blur a plain one."""

    def __init__(self, title: str, icon: pygame.Surface, size: Point) -> None:
        option = "allow_high_dpi" if hasattr(pygame, "IS_CE") else "allow_highdpi"
        self._window = Window(title, size, resizable=True, **{option: True})  # type: ignore[arg-type]
        self._window.set_icon(icon)
        self._renderer = Renderer(self._window)
        self._make_surface()

    @property
    def size(self) -> Point:
        width, height = self._open_window().size
        return width, height

    @property
    def surface(self) -> pygame.Surface:
        if self._surface.get_size() != self._pixels():
            self._make_surface()
        return self._surface

    def resize(self, size: Point) -> None:
        self._open_window().size = size

    def show(self, area: pygame.Rect) -> None:
        area = area.clip(self._surface.get_rect())
        if area:
            self._texture.update(self._surface.subsurface(area), area)
        self._renderer.clear()
        self._texture.draw()
        self._renderer.present()

    def close(self) -> None:
        if self._window:
            del self._texture, self._renderer  # SDL wants them freed before their window.
        super().close()

    def _open_window(self) -> Window:
        if self._window is None:
            raise DeviceError(_CLOSED)
        return self._window

    def _pixels(self) -> Point:
        self._open_window()
        self._renderer.set_viewport(None)  # makes SDL measure the window again
        return self._renderer.get_viewport().size

    def _make_surface(self) -> None:
        self._surface = pygame.Surface(self._pixels(), 0, 32)
        self._texture = Texture(self._renderer, self._surface.get_size(), streaming=True)


NATIVE_WINDOW = HighDensityWindow if sys.platform == "darwin" else PlainWindow


def open_window(title: str, icon: pygame.Surface, size: Point) -> SdlWindow:
    try:
        return NATIVE_WINDOW(title, icon, size)
    except _ERRORS as error:
        raise DeviceError(f"cannot open a window: {error}") from error
