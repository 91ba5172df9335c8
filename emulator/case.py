"""Drawing the handheld around the LCD."""

import math
from collections.abc import Collection
from functools import cache
from pathlib import Path

from font_source_sans_pro import font_directory

from lafortuna.device import Button
from lafortuna.device.picture import pygame

from .geometry import (
    ARROW_BEARINGS,
    CENTRE_RADIUS,
    DETENT_DEGREES,
    MARGIN,
    PAD_RADIUS,
    RESET_SIZE,
    WHEEL_RADIUS,
    Geometry,
    case_size,
)

DESK, BODY, EDGE, GAP = "#14161b", "#2b3a55", "#44577c", "#0d1119"
WHEEL, RIDGE, KEY, LIT = "#1c2434", "#4a5875", "#dfe4ee", "#ffb938"
LEGEND, ENGRAVING = "#b9c5dc", "#27324a"
LED_OFF, LED_ON = "#1d3327", "#6dff8e"

_REACH = WHEEL_RADIUS + 3  # from the middle of the wheel to the edge of its picture
_LED_REACH = 9  # the same for the LED with its glow
_LEGEND = ("Wheel: drag, scroll, - +", "Arrow keys; Centre: Enter", "F11: full screen, F12: shot")
_RIDGE_DEGREES = 2 * DETENT_DEGREES


class Case:
    """Each part is drawn when it is first needed and then kept, so a press costs a few blits."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self._smoothing = 3 if geometry.scale < 3 else 2
        self._unit = geometry.scale * self._smoothing
        self._wheel, self._key = cache(self._draw_wheel), cache(self._draw_key)
        self._font = cache(_open_font)

    def draw_body(self, window: pygame.Surface, more_keys: tuple[str, ...]) -> None:
        geometry, scale = self._geometry, self._geometry.scale
        window.fill(DESK)
        width, height = case_size(geometry.lcd)
        body = pygame.Rect(geometry.place(2, 2), ((width - 4) * scale, (height - 4) * scale))
        pygame.draw.rect(window, BODY, body, border_radius=14 * scale)
        pygame.draw.rect(window, EDGE, body, scale, border_radius=14 * scale)
        lcd = pygame.Rect(geometry.lcd_corner, [side * scale for side in geometry.lcd])
        pygame.draw.rect(window, GAP, lcd.inflate(12 * scale, 12 * scale), border_radius=5 * scale)
        x, y = geometry.hub
        self._label(window, "LaFortuna", (x, lcd.top + MARGIN * scale), 28 * scale, KEY)
        for row, text in enumerate(_LEGEND + more_keys):
            self._label(window, text, (x, y + (_REACH + 13 + 13 * row) * scale), 14 * scale, LEGEND)

    def draw_controls(
        self, window: pygame.Surface, held: Collection[Button], detents: int
    ) -> pygame.Rect:
        wheel = self._wheel(detents % 2 * DETENT_DEGREES)
        area = wheel.get_rect(center=self._geometry.hub)
        window.fill(BODY, area)
        window.blit(wheel, area, special_flags=pygame.BLEND_PREMULTIPLIED)
        for button in Button:
            key, corner = self._key(button, button in held)
            window.blit(key, area.move(corner), special_flags=pygame.BLEND_PREMULTIPLIED)
        return area

    def draw_led(self, window: pygame.Surface, brightness: int) -> pygame.Rect:
        # The eye is not linear: an LED that is on for a fifth of the time looks half as bright.
        level = (brightness / 255) ** (1 / 2.2)
        sheet = pygame.Surface((2 * _LED_REACH * self._unit,) * 2)
        sheet.fill(BODY)
        middle = sheet.get_rect().center
        for radius in range(_LED_REACH * self._unit, 4 * self._unit, -1):
            glow = level * (1 - radius / self._unit / _LED_REACH)
            pygame.draw.circle(sheet, pygame.Color(BODY).lerp(LED_ON, glow), middle, radius)
        pygame.draw.circle(sheet, pygame.Color(GAP).lerp(LED_ON, level / 2), middle, 5 * self._unit)
        pygame.draw.circle(sheet, pygame.Color(LED_OFF).lerp(LED_ON, level), middle, 4 * self._unit)
        led = self._shrunk(sheet)
        return window.blit(led, led.get_rect(center=self._geometry.led))

    def draw_reset(self, window: pygame.Surface, held: bool) -> pygame.Rect:
        scale = self._geometry.scale
        area = pygame.Rect((0, 0), [side * scale for side in RESET_SIZE])
        area.center = self._geometry.reset
        pygame.draw.rect(window, LIT if held else RIDGE, area, border_radius=5 * scale)
        pygame.draw.rect(window, GAP, area, scale, border_radius=5 * scale)
        self._label(window, "Reset", area.center, 14 * scale, ENGRAVING if held else KEY)
        return area

    def draw_status(self, window: pygame.Surface, text: str) -> None:
        """Write one line above the LCD, cut off at the edge of the case."""
        geometry, scale = self._geometry, self._geometry.scale
        text = "".join(c if c.isascii() and c.isprintable() else "?" for c in text[:200])
        image = self._font(13 * scale).render(text, True, LIT)
        room = (0, 0, (case_size(geometry.lcd)[0] - 2 * MARGIN) * scale, image.get_height())
        window.blit(image, geometry.place(MARGIN, 1.5), room)

    def _label(
        self, surface: pygame.Surface, text: str, at: tuple[float, float], size: int, colour: str
    ) -> None:
        image = self._font(size).render(text, True, colour)
        if len(text) == 1:
            image = image.subsurface(image.get_bounding_rect())
        surface.blit(image, image.get_rect(center=(round(at[0]), round(at[1]))))

    def _sheet(self) -> pygame.Surface:
        """It is transparent black, so what is drawn on it and shrunk has premultiplied alpha."""
        return pygame.Surface((2 * _REACH * self._unit,) * 2, pygame.SRCALPHA)

    def _shrunk(self, sheet: pygame.Surface) -> pygame.Surface:
        size = [side // self._smoothing for side in sheet.get_size()]
        return pygame.transform.smoothscale(sheet, size)

    def _at(self, bearing: float, radius: float) -> tuple[float, float]:
        angle = math.radians(bearing)
        x, y = _REACH + radius * math.sin(angle), _REACH - radius * math.cos(angle)
        return x * self._unit, y * self._unit

    def _disc(self, sheet: pygame.Surface, colour: str, radius: float) -> pygame.Rect:
        return pygame.draw.circle(sheet, colour, self._at(0, 0), radius * self._unit)

    def _draw_wheel(self, turn: int) -> pygame.Surface:
        sheet = self._sheet()
        self._disc(sheet, GAP, WHEEL_RADIUS + 2)
        self._disc(sheet, WHEEL, WHEEL_RADIUS)
        middle = (WHEEL_RADIUS + PAD_RADIUS) / 2 + 0.5
        for bearing in range(turn, 360, _RIDGE_DEGREES):
            pygame.draw.circle(sheet, RIDGE, self._at(bearing, middle), 2.6 * self._unit)
        self._disc(sheet, GAP, PAD_RADIUS + 1)
        for bearing, sign in ((270, "-"), (90, "+")):
            pygame.draw.circle(sheet, WHEEL, self._at(bearing, middle), 6.5 * self._unit)
            self._label(sheet, sign, self._at(bearing, middle), 22 * self._unit, KEY)
        return self._shrunk(sheet)

    def _draw_key(self, button: Button, lit: bool) -> tuple[pygame.Surface, tuple[int, int]]:
        colour, sheet = LIT if lit else KEY, self._sheet()
        if button is Button.CENTRE:
            ink = self._disc(sheet, colour, CENTRE_RADIUS - 1)
            self._label(sheet, "Centre", self._at(0, 0), 14 * self._unit, ENGRAVING)
        else:
            bearing = ARROW_BEARINGS[button]
            outer = [self._at(bearing + step, PAD_RADIUS - 1) for step in range(-44, 45, 2)]
            inner = [self._at(bearing + step, CENTRE_RADIUS + 1) for step in range(42, -43, -2)]
            ink = pygame.draw.polygon(sheet, colour, outer + inner)
            arrow = [self._at(bearing, 37), self._at(bearing - 12, 29), self._at(bearing + 12, 29)]
            pygame.draw.polygon(sheet, ENGRAVING, arrow)
        # Shrinking is slow, so only the whole pixels that the key touches are kept.
        step = self._smoothing
        x, y, width, height = (length // step for length in ink)
        area = (x * step, y * step, (width + 2) * step, (height + 2) * step)
        return self._shrunk(sheet.subsurface(area)), (x, y)


def draw_icon(side: int = 64) -> pygame.Surface:
    """The window's icon: the board's wheel and buttons on the colour of the case."""
    sheet = pygame.Surface((512, 512), pygame.SRCALPHA)
    sheet.fill((*pygame.Color(EDGE)[:3], 0))
    middle = pygame.Vector2(256, 256)
    pygame.draw.rect(sheet, EDGE, (8, 8, 496, 496), border_radius=110)
    pygame.draw.circle(sheet, GAP, middle, 222)
    pygame.draw.circle(sheet, KEY, middle, 186)
    for angle in (45, 135):
        spoke = pygame.Vector2(200, 0).rotate(angle)
        pygame.draw.line(sheet, GAP, middle - spoke, middle + spoke, 34)
    pygame.draw.circle(sheet, GAP, middle, 104)
    pygame.draw.circle(sheet, LIT, middle, 80)
    return pygame.transform.smoothscale(sheet, (side, side))


def _open_font(size: int) -> pygame.font.Font:
    """The game's typeface. A size is about twice the height of a capital letter."""
    path = Path(font_directory, "SourceSansPro-Semibold.ttf")
    return pygame.font.Font(str(path), size * 7 // 10)
