"""Reading firmware files, for the flasher and the simulated board. Internal API."""

from .hexfile import read_flash

__all__ = ["read_flash"]
