"""Drawing a frame in the window, at a whole scale."""

from collections.abc import Iterator
from itertools import groupby

from lafortuna.device import Frame
from lafortuna.device.picture import blit_rows, pygame, to_surface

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
    areas = []
    for rows in _changed_rows(frame, before):
        area = pygame.Rect(corner, (scale * frame.size[0], scale * len(rows)))
        area.y += scale * rows.start
        areas.append(area.clip(window.get_rect()))
        if scale == frame.density:
            blit_rows(frame, rows, window, area.topleft)
        else:
            window.blit(pygame.transform.scale(to_surface(frame, rows), area.size), area)
        if backlight < 255:
            window.fill((backlight,) * 3, area, pygame.BLEND_RGB_MULT)
    return areas[0].unionall(areas) if areas else pygame.Rect(corner, (0, 0))


def _changed_rows(frame: Frame, before: Frame | None) -> Iterator[range]:
    height, pixels = frame.size[1], frame.pixels
    old = memoryview(before.pixels) if before and before.density == frame.density else None
    size = len(pixels) // height

    def same(row: int) -> bool:
        start = row * size
        return old is not None and pixels.startswith(old[start : start + _BAND * size], start)

    for unchanged, run in groupby(range(0, height, _BAND), same):
        if not unchanged:
            bands = list(run)
            yield range(bands[0], bands[-1] + _BAND)
