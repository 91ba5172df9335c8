"""`--port simulator`: a simulated board that runs the shipped shim, inside this program."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lafortuna.device import Device, Event, Frame, Orientation, Quit
from lafortuna.device.bridge import SHIPPED_SHIM
from lafortuna.device.firmware import read_firmware
from lafortuna.emulator.avr import (
    SWITCHES,
    Front,
    Simulator,
    default_eeprom_file,
    open_board_window,
)
from lafortuna.game.cli.support.folders import data_folder

_FRAME_MS = 15


@contextmanager
def simulated_board(eeprom: Path | None) -> Iterator[Simulator]:
    """By default it has the EEPROM that `run` gives a shim."""
    shim = read_firmware(SHIPPED_SHIM)
    with Simulator(shim, eeprom or default_eeprom_file(shim, data_folder())) as board:
        board.wait_for_usb()
        yield board


@contextmanager
def board_front(board: Simulator, scale: int | None) -> Iterator[Front]:
    state_file = data_folder() / "board-window.json"
    with open_board_window("LaFortuna Sudoku, simulated board", scale, state_file) as window:
        yield Front(board, window, Orientation.LANDSCAPE)


class SimulatedDevice(Device):
    """`link` is the serial connection to `board`.

    A window must be served from the main thread, so `poll` does that while it waits.
    """

    def __init__(self, link: Device, board: Simulator, front: Front | None) -> None:
        self.eeprom = link.eeprom
        self._link, self._board, self._front = link, board, front

    @property
    def has_window(self) -> bool:
        return self._front is not None

    def work_every_control(self) -> None:
        for switch in SWITCHES:
            self._board.tap(switch)
        for edges in (2, -2):
            self._board.turn(edges)
            self._board.wait(100)  # or the shim would add the two turns up

    def poll(self, timeout: int = 0) -> list[Event]:
        if self._front is None:
            return self._link.poll(timeout)
        deadline = self.now() + timeout
        while True:
            if not self._front.step(max(0, min(_FRAME_MS, deadline - self.now()))):
                return [*self._link.poll(), Quit(self.now())]
            if (events := self._link.poll()) or self.now() >= deadline:
                return events

    def present(self, frame: Frame) -> None:
        if self._front:
            self._front.held = frame.orientation
        self._link.present(frame)

    def shown(self) -> Frame | None:
        """What the shim has really drawn, which a board on a cable cannot tell."""
        frame = self._link.shown()
        return frame and self._board.panel(frame.orientation)

    def now(self) -> int:
        return self._link.now()

    def _set_backlight(self, level: int) -> None:
        self._link.set_backlight(level)

    def _set_wheel(self, edges_per_step: int) -> None:
        self._link.set_wheel(edges_per_step)

    def close(self) -> None:
        self._link.close()
