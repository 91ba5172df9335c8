"""The simulated board behind a `Device`, which shows its LCD and works its controls."""

from collections.abc import Callable

from lafortuna.device import (
    Button,
    Device,
    DeviceError,
    Event,
    MemoryDevice,
    Orientation,
    Press,
    Quit,
    Release,
    Wheel,
)

from .machine import SWITCHES
from .simulator import Simulator

_FRAME_MS = 20
_SHORTEST_PRESS_MS = 40  # a key can be quicker than any finger, and than the firmware's debouncing
_EDGES_PER_STEP = 2


class BoardClock(MemoryDevice):
    """No window, and time that passes only as a stepped board is run."""

    def __init__(self, board: Simulator) -> None:
        super().__init__()
        self._board = board

    def now(self) -> int:
        return int(self._board.time_ms)

    def poll(self, timeout: int = 0) -> list[Event]:
        self._board.wait(timeout)
        return []


def show(
    board: Simulator, device: Device, held: Orientation, report: Callable[[str], None]
) -> None:
    """Run until the device says to quit, or the firmware stops."""
    pressed_at: dict[Button, float] = {}
    frame, backlight, enumerated = None, None, False
    while True:
        if frame != (frame := board.panel(held)):
            device.present(frame)
        if backlight != (backlight := board.backlight):
            device.set_backlight(backlight)
        if enumerated != (enumerated := board.enumerated) and enumerated:
            report(f"serial port: {board.port}")
        if crash := board.crash:
            raise DeviceError(f"the firmware crashed: {crash}")
        if board.in_bootloader:
            report("the firmware has jumped to the bootloader, which is not simulated")
            return
        for event in device.poll(_FRAME_MS):
            match event:
                case Press(_, button):
                    board.set_switch(_switch(button, held), True)
                    pressed_at[button] = board.time_ms
                case Release(_, button):
                    board.wait(pressed_at.pop(button, 0) + _SHORTEST_PRESS_MS - board.time_ms)
                    board.set_switch(_switch(button, held), False)
                case Wheel(_, steps):
                    board.turn(_EDGES_PER_STEP * steps)
                case Quit():
                    return


def _switch(button: Button, held: Orientation) -> str:
    index = list(Button).index(button)
    return SWITCHES[index if button is Button.CENTRE else (index + held.value) % 4]
