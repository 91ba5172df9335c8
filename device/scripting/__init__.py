"""Scripts that work a device's controls; docs/command-line.md has the language. Internal API."""

from .actions import ScriptAction
from .parser import read_script
from .player import ScriptedDevice
from .screen import Choice, ScriptScreen

__all__ = ["Choice", "ScriptAction", "ScriptScreen", "ScriptedDevice", "read_script"]
