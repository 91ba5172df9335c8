"""Names of keys, and the keys that stand in for the board's controls."""

import string

from .events import Button

BUTTON_KEYS = {
    "up": Button.UP,
    "right": Button.RIGHT,
    "down": Button.DOWN,
    "left": Button.LEFT,
    "enter": Button.CENTRE,
    "space": Button.CENTRE,
}
WHEEL_KEYS = {"+": 1, "=": 1, "pageup": 1, "-": -1, "pagedown": -1}

_ALIASES = {"return": "enter", "esc": "escape", "del": "delete"}
_NAMES = {
    *BUTTON_KEYS,
    *WHEEL_KEYS,
    *string.ascii_lowercase,
    *string.digits,
    *string.punctuation,
    *(f"f{number}" for number in range(1, 13)),
    *("escape", "delete", "backspace", "tab", "home", "end", "insert"),
}


def key_name(key: str, *, ctrl: bool = False, shift: bool = False) -> str | None:
    """The one spelling of a key with its modifiers, or None for a key that is not reported."""
    key = key.lower().replace(" ", "")
    key = _ALIASES.get(key, key)
    if key not in _NAMES:
        return None
    if key in BUTTON_KEYS or key in WHEEL_KEYS:
        return key
    return "ctrl+" * ctrl + "shift+" * shift + key
