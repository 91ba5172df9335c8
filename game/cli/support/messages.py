"""Messages for people, which go to standard error."""

import sys


def report(text: str) -> None:
    # File names and contents are the user's text, and must not be able to steer the terminal.
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    print(f"lafortuna: {line}", file=sys.stderr)
