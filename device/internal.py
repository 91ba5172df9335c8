"""Constants and key names that the emulator and the game share. Internal API: it may change."""

from .frame import ORIENTATIONS
from .interface import ERASED
from .keys import BUTTON_KEYS, WHEEL_KEYS, key_name

__all__ = ["BUTTON_KEYS", "ERASED", "ORIENTATIONS", "WHEEL_KEYS", "key_name"]
