"""A simulated LaFortuna that runs real AVR firmware; see docs/simulator.md. Internal API."""

from .board import STEPPED, Activity, SimulatedBoard
from .front import BoardClock, show

__all__ = ["STEPPED", "Activity", "BoardClock", "SimulatedBoard", "show"]
