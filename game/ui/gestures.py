"""What the player means, worked out from raw presses and the time between them."""

from dataclasses import dataclass

from lafortuna.device import Button, Event, Key, PointerDown, PointerUp, Press, Release, Wheel

HOLD_MS = 500
REPEAT_DELAY_MS = 350
REPEAT_MS = 90

_DIRECTIONS = {Button.UP: (0, -1), Button.DOWN: (0, 1), Button.LEFT: (-1, 0), Button.RIGHT: (1, 0)}


@dataclass(frozen=True)
class Arrow:
    across: int
    down: int


@dataclass(frozen=True)
class Turn:
    steps: int


@dataclass(frozen=True)
class Select:
    long: bool = False


@dataclass(frozen=True)
class Typed:
    name: str


@dataclass(frozen=True)
class Click:
    x: int
    y: int
    long: bool = False


Gesture = Arrow | Turn | Select | Typed | Click


class Gestures:
    def __init__(self) -> None:
        self._held: Press | PointerDown | None = None  # only the latest, as on a keyboard
        self.due: int | None = None  # when holding it next means something

    def read(self, event: Event) -> list[Gesture]:
        return self.tick(event.time) + self._meaning(event)

    def tick(self, now: int) -> list[Gesture]:
        if self.due is None or now < self.due:
            return []
        if isinstance(self._held, Press) and self._held.button in _DIRECTIONS:
            self.due = now + REPEAT_MS
            return [Arrow(*_DIRECTIONS[self._held.button])]
        return self._let_go(long=True)

    def cancel(self) -> None:
        """Forget what is held, for when its release may never come."""
        self._held = self.due = None

    def _meaning(self, event: Event) -> list[Gesture]:
        match event:
            case Press(time, button) if button in _DIRECTIONS:
                return [*self._hold(event, time + REPEAT_DELAY_MS), Arrow(*_DIRECTIONS[button])]
            case PointerDown(_, x, y, True):
                return [Click(x, y, long=True)]
            case Press() | PointerDown():
                return self._hold(event, event.time + HOLD_MS)
            case Release(_, button) if isinstance(self._held, Press):
                return self._let_go(long=False) if self._held.button is button else []
            case PointerUp() if isinstance(self._held, PointerDown):
                return self._let_go(long=False)
            case Wheel(_, steps):
                return [Turn(steps)]
            case Key(_, name):
                return [Typed(name)]
        return []

    def _hold(self, event: Press | PointerDown, due: int) -> list[Gesture]:
        earlier = self._let_go(long=False)  # a quick player's presses overlap
        self._held, self.due = event, due
        return earlier

    def _let_go(self, *, long: bool) -> list[Gesture]:
        held = self._held
        self.cancel()
        match held:
            case Press(_, Button.CENTRE):
                return [Select(long)]
            case PointerDown(_, x, y):
                return [Click(x, y, long)]
        return []
