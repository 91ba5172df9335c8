"""The extension that cffi builds from src/simulator.h. machine.py and usb/host.py give it types."""

from typing import Any

ffi: Any
lib: Any
