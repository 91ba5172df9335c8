"""A simulated LaFortuna that runs real AVR firmware; see docs/simulator.md. Internal API."""

from .model.faults import Call, Fault, FaultKind
from .model.machine import SAMPLE_RATE, SWITCHES, Activity, Card, Machine, Memory, Stop, StopReason
from .model.pacing import STEPPED
from .model.simulator import Simulator
from .run.default_eeprom import default_eeprom_file
from .run.front import Front, open_board_window
from .run.runner import RunOptions, run_firmware
from .usb.host import Transfer, TransferStatus, UsbDriver, UsbHost
from .usb.ports import MemoryPort
from .usbredir import UsbRedirect

SimulatedBoard = Simulator  # its name here in the first release

__all__ = [
    "SAMPLE_RATE",
    "STEPPED",
    "SWITCHES",
    "Activity",
    "Call",
    "Card",
    "Fault",
    "FaultKind",
    "Front",
    "Machine",
    "Memory",
    "MemoryPort",
    "RunOptions",
    "SimulatedBoard",
    "Simulator",
    "Stop",
    "StopReason",
    "Transfer",
    "TransferStatus",
    "UsbDriver",
    "UsbHost",
    "UsbRedirect",
    "default_eeprom_file",
    "open_board_window",
    "run_firmware",
]
