"""The keyboard and mouse, turned into the device's events."""

from pathlib import Path

from lafortuna.device import (
    Button,
    Drop,
    Event,
    Focus,
    Key,
    Paste,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Release,
    Wheel,
)
from lafortuna.device.internal import BUTTON_KEYS, WHEEL_KEYS, key_name
from lafortuna.device.picture import pygame

from .geometry import DETENT_DEGREES, Geometry, Point

# Digits go by position, so they work with Shift, without Num Lock, and on AZERTY's top row.
_BY_POSITION = {
    **{getattr(pygame, f"KSCAN_{digit}"): str(digit) for digit in range(10)},
    **{getattr(pygame, f"KSCAN_KP_{digit}"): str(digit) for digit in range(10)},
    pygame.KSCAN_KP_PLUS: "+",
    pygame.KSCAN_KP_MINUS: "-",
    pygame.KSCAN_KP_PERIOD: "delete",
}
_MOUSE = -1  # stands in for a key code when the mouse holds a button down
_CTRL = pygame.KMOD_CTRL | pygame.KMOD_META


class Controls:
    def __init__(self) -> None:
        self.detents = 0
        self._holders: dict[int, Button] = {}
        self._pointer: Point | None = None  # the LCD pixel, while a mouse button is down
        self._grip: float | None = None  # the bearing at which the mouse holds the wheel
        self._dragged = False

    @property
    def held(self) -> frozenset[Button]:
        return frozenset(self._holders.values())

    def translate(self, raw: pygame.event.Event, geometry: Geometry, now: int) -> list[Event]:
        match raw.type:
            case pygame.KEYDOWN:
                return self._key_down(raw, now)
            case pygame.KEYUP:
                return self._release(raw.key, now)
            case pygame.MOUSEWHEEL:
                return self._turn(raw.y, now)
            case pygame.MOUSEBUTTONDOWN if raw.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                return self._mouse_down(raw.pos, raw.button == pygame.BUTTON_RIGHT, geometry, now)
            case pygame.MOUSEBUTTONUP if raw.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                return self._mouse_up(now)
            case pygame.MOUSEMOTION if self._grip is not None:
                swept = (geometry.bearing(raw.pos) - self._grip + 180) % 360 - 180
                steps = int(swept / DETENT_DEGREES)
                self._grip += steps * DETENT_DEGREES
                self._dragged |= steps != 0
                return self._turn(steps, now)
            case pygame.MOUSEMOTION if self._pointer is not None:
                before, self._pointer = self._pointer, geometry.nearest_lcd_pixel(raw.pos)
                return [PointerMove(now, *self._pointer)] if self._pointer != before else []
            case pygame.DROPFILE:
                return [Drop(now, Path(raw.file))]
            case pygame.DROPTEXT:
                return [Paste(now, raw.text)]
            case pygame.WINDOWFOCUSGAINED | pygame.WINDOWFOCUSLOST:
                return [Focus(now, raw.type == pygame.WINDOWFOCUSGAINED)]
        return []

    def _key_down(self, raw: pygame.event.Event, now: int) -> list[Event]:
        key = _BY_POSITION.get(raw.scancode) or pygame.key.name(raw.key)
        name = key_name(key, **_modifiers(raw.mod))
        if name in BUTTON_KEYS:
            return self._press(raw.key, BUTTON_KEYS[name], raw.mod, now)
        if name in WHEEL_KEYS:
            return self._turn(WHEEL_KEYS[name], now)
        return [Key(now, name)] if name else []

    def _mouse_down(self, at: Point, secondary: bool, geometry: Geometry, now: int) -> list[Event]:
        mods = pygame.key.get_mods()
        if pixel := geometry.lcd_pixel(at):
            self._pointer = pixel
            return [PointerDown(now, *pixel, secondary, **_modifiers(mods))]
        if button := geometry.button_at(at):
            return self._press(_MOUSE, button, mods, now)
        if geometry.on_wheel(at):
            self._grip, self._dragged = geometry.bearing(at), False
        return []

    def _mouse_up(self, now: int) -> list[Event]:
        events = self._release(_MOUSE, now)
        if self._pointer is not None:
            events.append(PointerUp(now))
        if self._grip is not None and not self._dragged:
            events += self._turn(1 if self._grip < 180 else -1, now)
        self._pointer = self._grip = None
        return events

    def _press(self, holder: int, button: Button, mods: int, now: int) -> list[Event]:
        if holder in self._holders:
            return []
        was_held = button in self.held
        self._holders[holder] = button
        return [] if was_held else [Press(now, button, **_modifiers(mods))]

    def _release(self, holder: int, now: int) -> list[Event]:
        button = self._holders.pop(holder, None)
        return [Release(now, button)] if button and button not in self.held else []

    def _turn(self, steps: int, now: int) -> list[Event]:
        self.detents += steps
        return [Wheel(now, steps)] if steps else []


def _modifiers(mods: int) -> dict[str, bool]:
    return {"shift": bool(mods & pygame.KMOD_SHIFT), "ctrl": bool(mods & _CTRL)}
