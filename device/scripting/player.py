"""Any back end, with a script working its controls."""

from collections import deque
from collections.abc import Iterable

from lafortuna.device.events import Event, Quit
from lafortuna.device.frame import Frame
from lafortuna.device.interface import Device, DeviceError

from .parser import ScriptAction, Send, Shot, Wait


class ScriptedDevice(Device):
    """The device's own controls still work. The end of the script is a `Quit`."""

    def __init__(self, device: Device, actions: Iterable[ScriptAction]) -> None:
        self.eeprom = device.eeprom
        self._device = device
        self._actions = deque(actions)
        self._resume = 0

    def poll(self, timeout: int = 0) -> list[Event]:
        # One action a call, so the program has drawn its answer before any screenshot.
        if (pause := self._resume - self.now()) > 0:
            return self._device.poll(min(timeout, pause))
        events = self._device.poll()
        if events:
            return events
        if not self._actions:
            return [Quit(self.now())]
        match self._actions.popleft():
            case Send(event):
                return [event(self.now())]
            case Wait(milliseconds):
                self._resume = self.now() + milliseconds
            case Shot(path):
                from lafortuna.device.picture import save_png

                if (frame := self.shown()) is None:
                    raise DeviceError(f"cannot take {path}: nothing has been shown yet")
                save_png(frame, path)
        return []

    def now(self) -> int:
        return self._device.now()

    def present(self, frame: Frame) -> None:
        self._device.present(frame)

    def shown(self) -> Frame | None:
        return self._device.shown()

    def _set_backlight(self, level: int) -> None:
        self._device.set_backlight(level)

    def _set_wheel(self, edges_per_step: int) -> None:
        self._device.set_wheel(edges_per_step)

    def copy(self, text: str) -> bool:
        return self._device.copy(text)

    def close(self) -> None:
        self._device.close()
