"""Messages for people, which go to standard error."""

import sys
from contextlib import suppress


def printable(text: str) -> str:
    """File names and contents are the user's text, and must not be able to steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def report(text: str) -> None:
    # The terminal may have been closed, which must not stop a game from being saved.
    with suppress(OSError):
        print(f"lafortuna: {printable(text)}", file=sys.stderr)
