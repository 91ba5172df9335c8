"""Drawing a frame in a window at a whole scale.

pygame can only convert and scale a whole picture, which is slow in a large window. Most frames
differ from the last in few pixels, so a little C draws only those.
"""

from functools import cache, lru_cache
from typing import Any

from lafortuna.device import Frame
from lafortuna.device.internal import FRAME_BYTES
from lafortuna.device.picture import pygame, to_surface
from lafortuna.emulator.geometry import Point

from ._scaler import ffi, lib


def draw_frame(
    window: pygame.Surface,
    corner: Point,
    scale: int,
    backlight: int,
    frame: Frame,
    before: Frame | None = None,
) -> pygame.Rect:
    """Return the area that changed. `before` is what the window already shows in that place."""
    area, usual = pygame.Rect(corner, [scale * side for side in frame.size]), _every_colour()
    same_format = window.get_bitsize() == 32 and window.get_masks() == usual.get_masks()
    if not (same_format and window.get_rect().contains(area)):  # SDL can convert and clip.
        picture = pygame.Surface(area.size, 0, usual)
        draw_frame(picture, (0, 0), scale, backlight, frame)
        return window.blit(picture, area)
    palette = ffi.from_buffer("uint32_t[]", _palette(backlight))
    buffer: Any = window.get_buffer()  # pygame's types do not say that this is a buffer
    with ffi.from_buffer("uint8_t[]", buffer, require_writable=True) as pixels:
        pitch = window.get_pitch()
        start = pixels + area.y * pitch + 4 * area.x
        target = ffi.new("struct target *", (start, pitch, scale, palette))
        old = before.pixels if before else ffi.NULL
        drawn = lib.draw_changes(old, frame.pixels, *frame.size, target)
    return pygame.Rect(area.x + drawn.x, area.y + drawn.y, drawn.width, drawn.height)


@lru_cache(maxsize=1)
def _palette(backlight: int) -> bytes:
    colours = _every_colour().copy()
    if backlight < 255:
        colours.fill((backlight,) * 3, special_flags=pygame.BLEND_RGB_MULT)
    return colours.get_buffer().raw


@cache
def _every_colour() -> pygame.Surface:
    """Pixel n has the panel's colour n. SDL converts them, so the window matches a screenshot."""
    pixels = bytearray(2 * lib.COLOURS)
    pixels[0::2] = bytes(range(256)) * 256
    pixels[1::2] = b"".join(bytes([high]) * 256 for high in range(256))
    return to_surface(Frame(bytes(pixels).ljust(FRAME_BYTES, b"\0")))
