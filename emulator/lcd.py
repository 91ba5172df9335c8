"""Drawing a frame in the window, at a whole scale."""

from lafortuna.device import Frame
from lafortuna.device.picture import pygame, to_surface

from .geometry import Point

_BAND = 8  # rows of the LCD that are compared at once


def draw_frame(
    window: pygame.Surface,
    corner: Point,
    scale: int,
    backlight: int,
    frame: Frame,
    before: Frame | None = None,
) -> pygame.Rect:
    """Return the area that changed. `before` is what the window already shows in that place."""
    rows = _changed_rows(frame, before)
    area = pygame.Rect(corner, (scale * frame.size[0], scale * len(rows))).move(
        0, scale * rows.start
    )
    if rows:
        picture = to_surface(frame, rows)
        if backlight < 255:
            picture.fill((backlight,) * 3, special_flags=pygame.BLEND_RGB_MULT)
        if scale != frame.density:
            picture = pygame.transform.scale(picture, area.size)
        area = window.blit(picture, area)
    return area


def _changed_rows(frame: Frame, before: Frame | None) -> range:
    height, pixels = frame.size[1], frame.pixels
    if before is None or before.density != frame.density:
        return range(height)
    size, old = len(pixels) // height * _BAND, memoryview(before.pixels)
    bands = range(0, len(pixels), size)
    changed = [n for n, at in enumerate(bands) if not pixels.startswith(old[at : at + size], at)]
    return range(_BAND * changed[0], _BAND * (changed[-1] + 1)) if changed else range(0)
