"""Opening a window soon after the command is given."""

import sys
from importlib import import_module

# pygame loads these if they are installed, for features that the game does not use.
# Each takes longer to load than pygame itself.
_PYGAME_EXTRAS = ("numpy", "pkg_resources")


def load_pygame_quickly() -> None:
    """Only for our own commands: a program that uses the library may want `pygame.surfarray`."""
    hidden = [name for name in _PYGAME_EXTRAS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None fails the import
    try:
        import_module("lafortuna.device.picture")
    finally:
        for name in hidden:
            del sys.modules[name]
