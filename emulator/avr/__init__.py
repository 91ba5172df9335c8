"""A simulated LaFortuna that runs real AVR firmware; see docs/simulator.md. Internal API."""

from .faults import Call, Fault, FaultKind
from .front import BoardClock, show
from .machine import SAMPLE_RATE, Activity, Card, Machine, Memory, Stop, StopReason
from .ports import MemoryPort
from .simulator import STEPPED, Simulator
from .usb.host import Transfer, TransferStatus, UsbDriver, UsbHost

SimulatedBoard = Simulator

__all__ = [
    "SAMPLE_RATE",
    "STEPPED",
    "Activity",
    "BoardClock",
    "Call",
    "Card",
    "Fault",
    "FaultKind",
    "Machine",
    "Memory",
    "MemoryPort",
    "SimulatedBoard",
    "Simulator",
    "Stop",
    "StopReason",
    "Transfer",
    "TransferStatus",
    "UsbDriver",
    "UsbHost",
    "show",
]
