"""A simulated LaFortuna that runs real AVR firmware. docs/simulator.md describes it. Private."""

from .board import STEPPED, Activity, SimulatedBoard

__all__ = ["STEPPED", "Activity", "SimulatedBoard"]
