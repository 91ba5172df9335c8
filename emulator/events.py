"""Events that only the simulated board's window sends."""

from dataclasses import dataclass

from lafortuna.device import Event


@dataclass(frozen=True)
class ResetPressed(Event):
    """The user clicked the reset button, or pressed Ctrl+R."""
