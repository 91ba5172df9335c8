"""Whole pictures for the 240x320 RGB565 panel."""

from dataclasses import dataclass, field
from enum import Enum

FRAME_BYTES = 240 * 320 * 2


class Orientation(Enum):
    """How the board is held; the value counts quarter turns of the picture."""

    LANDSCAPE = 0
    PORTRAIT = 1
    LANDSCAPE_FLIPPED = 2
    PORTRAIT_FLIPPED = 3

    @property
    def size(self) -> tuple[int, int]:
        return (240, 320) if self.value % 2 else (320, 240)


ORIENTATIONS = {held.name.lower().replace("_", "-"): held for held in Orientation}  # by name


@dataclass(frozen=True)
class Frame:
    """An upright picture: rows from the top, two bytes a pixel, RGB565, low byte first."""

    pixels: bytes = field(repr=False)
    orientation: Orientation = Orientation.LANDSCAPE
    # The area that the user is looking at (x, y, width, height). A slow display draws it first.
    focus: tuple[int, int, int, int] | None = field(default=None, compare=False, kw_only=True)
    # It has so many pixels, each way, for one of the LCD's. See `Device.density`.
    density: int = field(default=1, kw_only=True)

    def __post_init__(self) -> None:
        if self.density < 1:
            raise ValueError(f"a frame's density is at least 1, not {self.density}")
        if len(self.pixels) != (size := FRAME_BYTES * self.density**2):
            raise ValueError(f"a frame has {size} bytes, not {len(self.pixels)}")
        # A back end may hold on to the frame, so it must not change under it.
        object.__setattr__(self, "pixels", bytes(self.pixels))

    @property
    def size(self) -> tuple[int, int]:
        """In the LCD's pixels, whatever its density."""
        return self.orientation.size


def rgb565(red: int, green: int, blue: int) -> int:
    """The panel's nearest colour to one with channels from 0 to 255."""
    return round(red * 31 / 255) << 11 | round(green * 63 / 255) << 5 | round(blue * 31 / 255)
