"""Reads a board back from a frame's pixels, knowing the typefaces but none of the drawing code."""

from functools import cache
from pathlib import Path

import numpy as np
from font_source_sans_pro import font_directory
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw, ImageFont

from lafortuna.device.picture import pygame, to_surface
from lafortuna.game.ui.graphics.pixel_digits import NOTE, TINY

_SHAPE = 12, 16


def cells_of(frame):
    """The 25 by 25 pixels of each cell of a grid of the largest size."""
    data = np.frombuffer(pygame.image.tobytes(to_surface(frame), "RGB"), np.uint8)
    pixels = data.reshape(*frame.size[::-1], 3).astype(int)
    starts = [2 + line * 26 + line // 3 for line in range(9)]
    return [pixels[y : y + 25, x : x + 25] for y in starts for x in starts]


def _ink(cell, colour, tolerance=8):
    return np.abs(cell - colour).max(axis=2) <= tolerance


def _shape(mask):
    image = Image.fromarray(mask.astype(np.uint8) * 255)
    return np.asarray(image.crop(image.getbbox()).resize(_SHAPE, Image.BILINEAR)).astype(int)


@cache
def _printed(digit, weight):
    font = ImageFont.truetype(Path(font_directory, f"SourceSansPro-{weight}.ttf"), 22)
    image = Image.new("L", (30, 40))
    ImageDraw.Draw(image).text((4, 0), str(digit), 255, font)
    return _shape(np.asarray(image) > 110)


def read_digit(cell, colour, weight):
    """The digit that is most like the cell's ink of this colour, or 0."""
    ground = np.median(cell.reshape(-1, 3), axis=0)
    # How far each pixel lies on the way from the ground to the ink, and how far off that way.
    way = np.array(colour) - ground
    share = (cell - ground) @ way / (way @ way)
    off = np.abs(cell - ground - share[..., None] * way).max(axis=2)
    if _ink(cell, colour).sum() < 4:
        return 0
    mask = (share > 0.5) & (off < 10)
    mask[:5], mask[22:], mask[:, :5], mask[:, 22:] = False, False, False, False
    return min(range(1, 10), key=lambda d: np.abs(_shape(mask) - _printed(d, weight)).sum())


def _glyphs(cell, colour, font):
    """The x, y and digit of each small digit of this colour."""
    windows = sliding_window_view(_ink(cell, colour), (len(font[0]), len(font[0][0])))
    return sorted(
        (int(x), int(y), digit)
        for digit, rows in enumerate(font)
        for y, x in np.argwhere((windows == (np.array([*map(list, rows)]) == "#")).all(axis=(2, 3)))
    )


def read_notes(cell, colour, killer):
    """Each note with the row and column, from 0 to 2, in which it stands."""
    # A Killer's notes stand below and to the right of its sum.
    left, top, across, down = (8, 4, 5, 6) if killer else (0, 0, 8, 8)
    found = _glyphs(cell, colour, TINY if killer else NOTE)
    return {digit: ((y - top) // down, (x - left) // across) for x, y, digit in found}


def read_sum(cell, colour):
    return int("".join(str(digit) for _, _, digit in _glyphs(cell[:7], colour, TINY)) or 0)
