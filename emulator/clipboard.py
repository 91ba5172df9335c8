"""The desktop's clipboard.

SDL's own calls take UTF-8 on every system. pygame's take each system's raw bytes, which on Windows
are UTF-16, and they need a kind of window that macOS does not get.
"""

import ctypes

from lafortuna.device.files.text import encoding_of

from .display import sdl_library


def read_clipboard() -> str:
    if not (sdl := sdl_library()):
        return ""
    sdl.SDL_GetClipboardText.restype = ctypes.c_void_p
    if not (address := sdl.SDL_GetClipboardText()):
        return ""
    data = ctypes.string_at(address)
    sdl.SDL_free(ctypes.c_void_p(address))
    # Programs do not always offer the UTF-8 that they claim.
    return data.decode(encoding_of(data), errors="replace")


def write_clipboard(text: str) -> bool:
    sdl = sdl_library()
    return sdl is not None and sdl.SDL_SetClipboardText(text.encode(errors="replace")) == 0
