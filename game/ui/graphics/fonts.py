"""Text and digits as small cached images, for the canvas."""

from functools import cache, lru_cache

from lafortuna.device.picture import pygame

from .colours import Colour
from .pixel_digits import SMALL, SMALL_BOLD, Bitmap

# Few shades of edge keep a frame quick to send to a real board.
_SHADES = bytes(round(alpha / 85) * 85 for alpha in range(256))
_OVERSAMPLE = 8
_SMALLEST_SMOOTH_DIGIT = 8


@cache
def font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(None, size)


@cache
def capital_height(size: int) -> int:
    return font(size).render("H", False, "black").get_bounding_rect().height


@lru_cache(maxsize=4096)
def _letter(character: str, size: int) -> tuple[pygame.Surface, int]:
    """A letter's image and advance. The font's own spacing is ragged at small sizes."""
    image = font(size).render(character if font(size).size(character)[0] else "?", True, "white")
    ink = image.get_bounding_rect(96)
    if character in "ij":
        _part_dot(image, ink.top, font(size).render("x", True, "white").get_bounding_rect(96).top)
    if character.isdigit() or not ink.width:  # so that a running clock stands still
        return image, image.get_width()
    return image.subsurface(ink.x, 0, ink.width, image.get_height()), ink.width + 1 + size // 28


def _part_dot(letter: pygame.Surface, top: int, stem: int) -> None:
    """At small sizes the dot runs into the stem, and an i reads as an l."""
    if stem - top <= 3:
        width = letter.get_width()
        slice_of_stem = letter.subsurface(0, stem + 1, width, 2).copy()
        letter.fill((255, 255, 255, 0), (0, 0, width, stem))
        letter.blit(slice_of_stem, (0, max(0, stem - 3)))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int) -> int:
    return sum(_letter(character, size)[1] for character in text)


@lru_cache(maxsize=512)
def text_image(text: str, size: int, colour: Colour) -> pygame.Surface:
    line = pygame.Surface((text_width(text, size), font(size).get_height() + 2), pygame.SRCALPHA)
    x = 0
    for character in text:
        image, advance = _letter(character, size)
        line.blit(image, (x, 0))
        x += advance
    return _inked(line, colour)


@lru_cache(maxsize=512)
def digit_image(digit: int, height: int, bold: bool, colour: Colour) -> pygame.Surface:
    """A digit cropped to its ink, so that it can be centred exactly."""
    if height < _SMALLEST_SMOOTH_DIGIT:
        return bitmap_image((SMALL_BOLD if bold else SMALL)[digit], colour)
    large = font(2 * height * _OVERSAMPLE).render(str(digit), True, "white")
    if not bold:
        # The one font that pygame ships is bold; wearing its strokes down makes a lighter one.
        wear = max(1, height * _OVERSAMPLE // 14)
        for shift in ((wear, 0), (0, wear * 3 // 4)):
            large.blit(large.copy(), shift, special_flags=pygame.BLEND_RGBA_MIN)
    large = large.subsurface(large.get_bounding_rect())
    width = max(1, round(large.get_width() * height / large.get_height()))
    return _inked(pygame.transform.smoothscale(large, (width, height)), colour)


@lru_cache(maxsize=512)
def bitmap_image(bitmap: Bitmap, colour: Colour) -> pygame.Surface:
    alphas = bytes(255 * (mark == "#") for row in bitmap for mark in row)
    return _image(alphas, (len(bitmap[0]), len(bitmap)), colour)


def _inked(shape: pygame.Surface, colour: Colour) -> pygame.Surface:
    alphas = pygame.image.tobytes(shape, "RGBA")[3::4].translate(_SHADES)
    return _image(alphas, shape.get_size(), colour)


def _image(alphas: bytes, size: tuple[int, int], colour: Colour) -> pygame.Surface:
    pixels = bytearray((*colour[::-1], 0)) * len(alphas)
    pixels[3::4] = alphas
    return pygame.image.frombuffer(pixels, size, "BGRA").copy()
