"""A level as people type it."""

from .levels import LEVELS, NAMES


def find_level(text: str) -> int:
    """From its number or its name, in any case. Raises ValueError if there is no such level."""
    levels = {str(level): level for level in LEVELS}
    levels |= {name.lower(): level for level, name in NAMES.items()}
    if text.strip().lower() not in levels:
        raise ValueError(f"{text!r} is not 0 to 10, or one of {', '.join(NAMES.values())}")
    return levels[text.strip().lower()]
