"""The parts of SDL's video system that need care: starting, stopping, and waiting for events."""

import ctypes
import math
import os
import sys
import time
from contextlib import suppress
from functools import cache

from lafortuna.device import DeviceError
from lafortuna.device.picture import pygame

_NO_DISPLAY = "no display to open a window on; use --headless with --script to run without one"
_INVISIBLE_DRIVERS = ("offscreen", "dummy")
# Python cannot handle a signal while SDL sleeps, so this is the longest that Ctrl-C has to wait.
_LONGEST_SLEEP_MS = 250
_FALLBACK_SLEEP_MS = 4
_X_SERVER_GRACE_MS = 50

_last_woken = -math.inf  # on the monotonic clock


def start_display() -> None:
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux" and not chosen:
        # By default SDL tries drivers that print their own errors, then one that shows nothing.
        if not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
            raise DeviceError(_NO_DISPLAY)
        if not os.environ.get("WAYLAND_DISPLAY"):
            os.environ["SDL_VIDEODRIVER"] = "x11"
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # Otherwise Windows stretches the window on a scaled desktop, and blurs it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # Copying a few pixels does not need OpenGL, which is slow to start and uses much memory.
    if os.environ.get("SDL_VIDEODRIVER") == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise DeviceError(f"{_NO_DISPLAY} ({error})") from error
    if not chosen and pygame.display.get_driver() in _INVISIBLE_DRIVERS:
        raise DeviceError(_NO_DISPLAY)
    pygame.font.init()


def stop_display() -> None:
    # The event that ends a wait makes SDL send its window a wake-up, over a second connection.
    # If a busy X server destroys the window before it reads that, the error is fatal.
    if pygame.display.get_init() and pygame.display.get_driver() == "x11":
        time.sleep(max(0, _last_woken + _X_SERVER_GRACE_MS / 1000 - time.monotonic()))
    pygame.display.quit()


def wait_for_event(milliseconds: int) -> None:
    """Sleep until there is an event, and leave it in the queue. This may also return early."""
    global _last_woken
    # SDL's own wait really sleeps, whereas `pygame.event.wait` wakes every millisecond.
    if sdl := sdl_library():
        sdl.SDL_WaitEventTimeout(None, min(milliseconds, _LONGEST_SLEEP_MS))
        _last_woken = time.monotonic()
    else:
        time.sleep(min(milliseconds, _FALLBACK_SLEEP_MS) / 1000)


@cache
def sdl_library() -> ctypes.CDLL | None:
    """The SDL that pygame has loaded, unless it is built into pygame and hidden."""
    # Outside Windows, looking a name up in one of pygame's modules finds the SDL that it uses.
    with suppress(OSError):
        library = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
        if hasattr(library, "SDL_WaitEventTimeout"):
            return library
    return None
