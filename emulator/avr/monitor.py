"""Telling the user, once each, about what happens to the board during a run."""

from collections.abc import Callable

from lafortuna.device.firmware import Firmware

from .debug.crash import describe_fault
from .faults import Fault
from .machine import Memory
from .simulator import Simulator

_EXIT_STATUS = 24  # The first argument of a function is in r24 and r25.


class Monitor:
    def __init__(
        self, board: Simulator, report: Callable[[str], None], has_bootloader: bool
    ) -> None:
        self.status = ""  # one line for the window, about why nothing is running
        self._board, self._report, self._has_bootloader = board, report, has_bootloader
        self._said: dict[str, str | None] = {}
        self._fault: Fault | None = None
        self._crash = ""

    def check(self, firmware: Firmware) -> bool:
        """Report what is new, and return whether the CPU has stopped until the next reset."""
        board = self._board
        self._say("port", f"serial port: {board.port}" if board.enumerated else None)
        problem = board.usb_problem
        self._say("usb", problem and f"the PC could not set up the USB device: {problem}")

        if (fault := board.fault) != self._fault:
            self._fault, self._crash = fault, ""
            if fault:
                first, *rest = describe_fault(firmware, fault)
                self._crash = f"Crashed: {first}"
                for line in (f"the firmware crashed: {first}", *rest):
                    self._report(line)

        ending = self._describe_exit(firmware) if board.halted else ""
        if left := board.in_bootloader and not self._has_bootloader:
            ending = "the firmware has jumped to the bootloader; --bootloader would load one"
        self._say("ending", ending)
        self.status = self._crash or ending.capitalize()
        return left or fault is not None

    def _describe_exit(self, firmware: Firmware) -> str:
        with self._board.hold() as machine:
            pc, status = machine.pc, machine.read(Memory.DATA, _EXIT_STATUS, 2)
        if pc != firmware.address_of("__stop_program"):  # avr-libc's last loop
            return ""
        return f"the program has ended with status {int.from_bytes(status, 'little', signed=True)}"

    def _say(self, topic: str, text: str | None) -> None:
        if text and text != self._said.get(topic):
            self._report(text)
        self._said[topic] = text
