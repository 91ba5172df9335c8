"""What the player means, worked out from raw presses and the time between them."""

from collections.abc import Callable
from dataclasses import dataclass

from lafortuna.device import (
    Button,
    Event,
    Key,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Release,
    Wheel,
)

HOLD_MS = 500
REPEAT_DELAY_MS = 350
REPEAT_MS = 90
CHORD_MS = 150  # Centre has to be down this long before it is clearly more than a tap.
DRAG_PIXELS = 6  # A click may slip this far.

_DIRECTIONS = {Button.UP: (0, -1), Button.DOWN: (0, 1), Button.LEFT: (-1, 0), Button.RIGHT: (1, 0)}


@dataclass(frozen=True)
class Arrow:
    across: int
    down: int
    extend: bool = False  # Shift or Ctrl was down.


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


@dataclass(frozen=True)
class Chord:
    """An arrow or a turn while centre is held. With None, centre has come up after them."""

    control: Arrow | Turn | None


@dataclass(frozen=True)
class Drag:
    """One straight part of a drag. A click with Shift or Ctrl is a drag that does not move."""

    start: tuple[int, int]
    end: tuple[int, int]
    extend: bool  # It adds to what an earlier part, or an earlier drag, selected.


Gesture = Arrow | Turn | Select | Typed | Click | Chord | Drag


class Gestures:
    """`rich` says whether the screen takes chords and drags. Others get the plain presses."""

    def __init__(self, rich: Callable[[], bool]) -> None:
        self._rich = rich
        self._held: Press | PointerDown | None = None  # Only the latest counts, as on a keyboard.
        self._held_due: int | None = None  # This is when holding it next means something.
        self._chording = False  # Centre is down, and has been used in a chord.
        # An arrow that came very soon after centre is either a chord or a quick player's next
        # press. Which of the two buttons comes up first decides.
        self._undecided: Press | None = None
        self._dragged_to: tuple[int, int] | None = None
        self._now = 0

    @property
    def due(self) -> int | None:
        if self._undecided:
            return self._undecided.time + CHORD_MS
        if (centre := self._centre) and self._rich() and not self.offers_chords:
            return centre.time + CHORD_MS
        return self._held_due

    @property
    def offers_chords(self) -> bool:
        """Whether centre is being held, so that the screen should show what the arrows do."""
        centre = self._centre
        return self._chording or (centre is not None and self._now >= centre.time + CHORD_MS)

    def read(self, event: Event) -> list[Gesture]:
        return self.tick(event.time) + self._decide(event) + self._meaning(event)

    def tick(self, now: int) -> list[Gesture]:
        self._now = now
        if arrow := self._undecided:
            return self._chord(arrow) if now >= arrow.time + CHORD_MS else []
        if self._held_due is None or now < self._held_due:
            return []
        if isinstance(self._held, Press) and self._held.button in _DIRECTIONS:
            self._held_due = now + REPEAT_MS
            return [self._with_centre(_arrow(self._held))]
        return self._let_go(long=True)

    def cancel(self) -> None:
        """Forget what is held, for when its release may never come."""
        self._held = self._held_due = self._undecided = self._dragged_to = None
        self._chording = False

    @property
    def _centre(self) -> Press | None:
        held = self._held
        return held if isinstance(held, Press) and held.button is Button.CENTRE else None

    def _decide(self, event: Event) -> list[Gesture]:
        arrow, self._undecided = self._undecided, None
        if arrow is None:
            return []
        if isinstance(event, Release) and event.button is Button.CENTRE:
            return [*self._hold(arrow, arrow.time + REPEAT_DELAY_MS), _arrow(arrow)]
        return self._chord(arrow)

    def _meaning(self, event: Event) -> list[Gesture]:
        chord = self._rich() and (self._chording or self._centre is not None)
        match event:
            case Press(time, button) if button in _DIRECTIONS:
                if not chord:
                    return [*self._hold(event, time + REPEAT_DELAY_MS), _arrow(event)]
                if self.offers_chords:
                    return self._chord(event)
                self._undecided = event
            case PointerDown(_, x, y, True):
                return [Click(x, y, long=True)]
            case Press() | PointerDown():
                return self._hold(event, event.time + HOLD_MS)
            case Release(_, Button.CENTRE) if self._chording:
                self.cancel()
                return [Chord(None)] if self._rich() else []
            case Release(_, button) if isinstance(self._held, Press):
                return self._let_go(long=False) if self._held.button is button else []
            case PointerMove(_, x, y) if isinstance(self._held, PointerDown) and self._rich():
                return self._drag(self._held, (x, y))
            case PointerUp() if isinstance(self._held, PointerDown):
                return self._let_go(long=False)
            case Wheel(_, steps):
                if chord:
                    self._chording, self._held, self._held_due = True, None, None
                return [self._with_centre(Turn(steps))]
            case Key(_, name):
                return [Typed(name)]
        return []

    def _with_centre(self, control: Arrow | Turn) -> Gesture:
        return Chord(control) if self._chording and self._rich() else control

    def _chord(self, press: Press) -> list[Gesture]:
        """Only left and right repeat, since up and down switch things on and off."""
        arrow = _arrow(press)
        self._chording, self._undecided, self._held = True, None, press
        self._held_due = self._now + REPEAT_DELAY_MS if arrow.across else None
        return [self._with_centre(arrow)]

    def _drag(self, down: PointerDown, end: tuple[int, int]) -> list[Gesture]:
        earlier = self._dragged_to
        if earlier is None and max(abs(end[0] - down.x), abs(end[1] - down.y)) <= DRAG_PIXELS:
            return []
        self._dragged_to, self._held_due = end, None
        extend = earlier is not None or down.shift or down.ctrl
        return [Drag(earlier or (down.x, down.y), end, extend)]

    def _hold(self, event: Press | PointerDown, due: int) -> list[Gesture]:
        earlier = self._let_go(long=False)  # A quick player's presses overlap.
        self._held, self._held_due = event, due
        return earlier

    def _let_go(self, *, long: bool) -> list[Gesture]:
        held, dragged = self._held, self._dragged_to is not None
        self._held = self._held_due = self._dragged_to = None
        match held:
            case Press(_, Button.CENTRE):
                return [Select(long)]
            case PointerDown(_, x, y) if not dragged:
                extend = (held.shift or held.ctrl) and self._rich()
                return [Drag((x, y), (x, y), extend=True) if extend else Click(x, y, long)]
        return []


def _arrow(press: Press) -> Arrow:
    return Arrow(*_DIRECTIONS[press.button], press.shift or press.ctrl)
