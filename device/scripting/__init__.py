"""Scripts that work a device's controls; docs/command-line.md has the language. Internal API."""

from .actions import ScriptAction
from .parser import read_script
from .player import ScriptedDevice

__all__ = ["ScriptAction", "ScriptedDevice", "read_script"]
