"""A simulated LaFortuna that runs real AVR firmware; see docs/simulator.md. Internal API."""

from .eeprom_home import default_eeprom_file
from .faults import Call, Fault, FaultKind
from .front import Front, open_board_window
from .machine import SAMPLE_RATE, SWITCHES, Activity, Card, Machine, Memory, Stop, StopReason
from .pacing import STEPPED
from .ports import MemoryPort
from .runner import RunOptions, run_firmware
from .simulator import Simulator
from .usb.host import Transfer, TransferStatus, UsbDriver, UsbHost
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
