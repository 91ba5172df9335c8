"""The extension that cffi builds from src/simulator.h. `Machine` and `UsbHost` give it types."""

from typing import Any

ffi: Any
lib: Any
