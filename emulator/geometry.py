"""Where the parts of the handheld lie in the window. Lengths are in LCD pixels."""

import math
from dataclasses import dataclass

from lafortuna.device import Button

MARGIN = 18
CONTROLS_WIDTH = 140
WHEEL_RADIUS = 62
PAD_RADIUS = 45
CENTRE_RADIUS = 19
DETENT_DEGREES = 15
RESET_SIZE = (40, 14)

# Degrees clockwise from the top.
ARROW_BEARINGS = {Button.UP: 0, Button.RIGHT: 90, Button.DOWN: 180, Button.LEFT: 270}

Point = tuple[int, int]


def case_size(lcd: Point) -> Point:
    return lcd[0] + 2 * MARGIN + CONTROLS_WIDTH, lcd[1] + 2 * MARGIN


def scale_within(room: Point, lcd: Point) -> int:
    """The largest whole scale that fits, since any other would blur the pixels."""
    width, height = case_size(lcd)
    return max(1, min(room[0] // width, room[1] // height))


@dataclass(frozen=True)
class Geometry:
    window: Point
    lcd: Point

    @property
    def scale(self) -> int:
        return scale_within(self.window, self.lcd)

    def place(self, x: float, y: float) -> Point:
        """The window's pixel for a point of the case."""
        width, height = case_size(self.lcd)
        left = max(0, self.window[0] - width * self.scale) // 2
        top = max(0, self.window[1] - height * self.scale) // 2
        return left + round(x * self.scale), top + round(y * self.scale)

    @property
    def lcd_corner(self) -> Point:
        return self.place(MARGIN, MARGIN)

    @property
    def hub(self) -> Point:
        """The middle of the wheel."""
        return self._from_hub(0, 0)

    @property
    def led(self) -> Point:
        return self._from_hub(-52, -WHEEL_RADIUS - 13)

    @property
    def reset(self) -> Point:
        return self._from_hub(38, -WHEEL_RADIUS - 13)

    def _from_hub(self, x: int, y: int) -> Point:
        hub_x, hub_y = self.lcd[0] + MARGIN * 1.65 + CONTROLS_WIDTH / 2, self.lcd[1] / 2 + 14
        return self.place(hub_x + x, hub_y + y)

    def lcd_pixel(self, point: Point) -> Point | None:
        x, y = self._from_lcd_corner(point)
        return (x, y) if 0 <= x < self.lcd[0] and 0 <= y < self.lcd[1] else None

    def nearest_lcd_pixel(self, point: Point) -> Point:
        x, y = self._from_lcd_corner(point)
        return min(max(x, 0), self.lcd[0] - 1), min(max(y, 0), self.lcd[1] - 1)

    def _from_lcd_corner(self, point: Point) -> Point:
        left, top = self.lcd_corner
        return (point[0] - left) // self.scale, (point[1] - top) // self.scale

    def bearing(self, point: Point) -> float:
        return math.degrees(math.atan2(point[0] - self.hub[0], self.hub[1] - point[1])) % 360

    def button_at(self, point: Point) -> Button | None:
        distance = math.dist(point, self.hub) / self.scale
        if distance <= CENTRE_RADIUS:
            return Button.CENTRE
        if distance <= PAD_RADIUS:
            return list(ARROW_BEARINGS)[round(self.bearing(point) / 90) % 4]
        return None

    def on_reset(self, point: Point) -> bool:
        across, down = abs(point[0] - self.reset[0]), abs(point[1] - self.reset[1])
        return 2 * across <= RESET_SIZE[0] * self.scale and 2 * down <= RESET_SIZE[1] * self.scale

    def on_wheel(self, point: Point) -> bool:
        return PAD_RADIUS < math.dist(point, self.hub) / self.scale <= WHEEL_RADIUS + 3
