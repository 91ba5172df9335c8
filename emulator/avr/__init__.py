"""A simulated LaFortuna that runs real AVR firmware; see docs/simulator.md. Internal API."""

from .model.faults import FaultKind
from .model.machine import SWITCHES, Memory
from .model.pacing import STEPPED
from .model.simulator import Simulator
from .run.default_eeprom import default_eeprom_file
from .run.front import Front, open_board_window
from .run.runner import RunOptions, run_firmware
from .usb.ports import MemoryPort
from .usbredir import UsbRedirect

__all__ = [
    "STEPPED",
    "SWITCHES",
    "FaultKind",
    "Front",
    "Memory",
    "MemoryPort",
    "RunOptions",
    "Simulator",
    "UsbRedirect",
    "default_eeprom_file",
    "open_board_window",
    "run_firmware",
]
