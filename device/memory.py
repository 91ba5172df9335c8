"""A back end with no surroundings, for tests and for running without a display."""

from .events import Event
from .frame import Frame
from .interface import Device, Eeprom


class MemoryEeprom(Eeprom):
    """An EEPROM that lasts as long as the object."""

    def flush(self) -> None:
        pass

    def _store(self, address: int, data: bytes) -> None:
        pass


class MemoryDevice(Device):
    """Its clock is virtual: waiting in `poll` moves it on at once."""

    def __init__(self, eeprom: Eeprom | None = None) -> None:
        self.eeprom = eeprom or MemoryEeprom()
        self.backlight = 255
        self._time = 0
        self._events: list[Event] = []
        self._frame: Frame | None = None

    def send(self, *events: Event) -> None:
        """Queue events for the next `poll`."""
        self._events += events

    def now(self) -> int:
        return self._time

    def poll(self, timeout: int = 0) -> list[Event]:
        events, self._events = self._events, []
        if not events:
            self._time += max(timeout, 0)
        return events

    def present(self, frame: Frame) -> None:
        self._frame = frame

    def shown(self) -> Frame | None:
        return self._frame

    def _set_backlight(self, level: int) -> None:
        self.backlight = level

    def close(self) -> None:
        self.eeprom.flush()
