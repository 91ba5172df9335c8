"""Colours as the panel can show them."""

from lafortuna.device import rgb565

Colour = tuple[int, int, int]


def on_panel(colour: Colour) -> Colour:
    """The colour after rounding to RGB565."""
    word = rgb565(*colour)
    red, green, blue = word >> 11, word >> 5 & 63, word & 31
    return red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2


def blend(base: Colour, tint: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, tint, strict=True))
    return on_panel((red, green, blue))
