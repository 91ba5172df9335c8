"""The board's switches and encoder, turned into the device's events."""

from lafortuna.device.events import Button, Event, Press, Release, Wheel
from lafortuna.device.frame import Orientation

from .packets import RawEvent

_ARROWS = (Button.UP, Button.RIGHT, Button.DOWN, Button.LEFT)  # north to west, in landscape
_CENTRE, _WHEEL = 4, 5


class Controls:
    def __init__(self) -> None:
        self.orientation = Orientation.LANDSCAPE
        self.edges_per_step = 2  # negative for a wheel that counts down when turned clockwise
        self._edges = 0
        self._held: dict[
            int, Button
        ] = {}  # so that a release matches its press if the picture turns

    def translate(self, raw: RawEvent, time: int) -> list[Event]:
        if raw.code == _WHEEL:
            self._edges += raw.value
            steps = int(self._edges / self.edges_per_step)
            self._edges -= steps * self.edges_per_step
            return [Wheel(time, steps)] if steps else []
        if raw.code > _CENTRE:
            return []
        events: list[Event] = []
        if raw.code in self._held:
            events.append(Release(time, self._held.pop(raw.code)))
        if raw.value:
            arrow = _ARROWS[(raw.code - self.orientation.value) % 4]
            self._held[raw.code] = Button.CENTRE if raw.code == _CENTRE else arrow
            events.append(Press(time, self._held[raw.code]))
        return events

    def release_all(self, time: int) -> list[Event]:
        held, self._held = self._held, {}
        return [Release(time, button) for button in held.values()]
