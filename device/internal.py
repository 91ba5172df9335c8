"""Constants and key names that the emulator and the game share. Internal API: it may change."""

from .frame import FRAME_BYTES, ORIENTATIONS
from .interface import ERASED
from .keys import BUTTON_KEYS, WHEEL_KEYS, key_name

__all__ = ["BUTTON_KEYS", "ERASED", "FRAME_BYTES", "ORIENTATIONS", "WHEEL_KEYS", "key_name"]
