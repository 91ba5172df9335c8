"""The base of the game's errors. The command line catches it without loading their modules."""


class GameError(Exception):
    """A fault that the user can act on. Its text is one line that names the cause."""
