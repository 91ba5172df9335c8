"""Frames to and from pygame surfaces and PNG files. No window is needed."""

import io
import os
import sys
import warnings
from array import array
from pathlib import Path

from .frame import Frame, Orientation
from .host.files import save_bytes
from .interface import DeviceError

# Everything else takes pygame from here, so that its greeting and its
# complaints about its own dependencies never reach the user's terminal.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import pygame as pygame

_MASKS = (0xF800, 0x07E0, 0x001F, 0)


def to_surface(frame: Frame) -> pygame.Surface:
    panel = pygame.Surface(frame.size, 0, 16, _MASKS)
    panel.get_buffer().write(_low_byte_first(frame.pixels))
    surface = pygame.Surface(frame.size, 0, 32)
    surface.blit(panel, (0, 0))
    return surface


def to_frame(surface: pygame.Surface, orientation: Orientation) -> Frame:
    panel = pygame.Surface(orientation.size, 0, 16, _MASKS)
    panel.blit(surface, (0, 0))
    return Frame(_low_byte_first(panel.get_buffer().raw), orientation)


def save_png(frame: Frame, path: Path) -> None:
    png = io.BytesIO()
    pygame.image.save(to_surface(frame), png, "frame.png")
    try:
        save_bytes(path, png.getvalue())
    except OSError as error:
        raise DeviceError(f"cannot write the screenshot {path}: {error.strerror}") from error


def _low_byte_first(pixels: bytes) -> bytes:
    if sys.byteorder == "little":
        return pixels
    words = array("H", pixels)
    words.byteswap()
    return words.tobytes()
