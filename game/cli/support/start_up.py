"""Opening a window soon after the command is given."""

import sys
from importlib import import_module

# pygame loads these if it can. Together they take several times as long as the rest of it.
# The simulator asks for the mixer itself, when a program makes a sound.
_PYGAME_EXTRAS = (
    "numpy",
    "pkg_resources",
    "pygame.mixer",
    "pygame.mixer_music",
    "pygame.sprite",
    "pygame.threads",
)


def load_pygame_quickly() -> None:
    """Only for our own commands: a program that uses the library may want `pygame.surfarray`."""
    hidden = [name for name in _PYGAME_EXTRAS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None fails the import
    try:
        import_module("lafortuna.device.picture")
    finally:
        for name in hidden:
            del sys.modules[name]
