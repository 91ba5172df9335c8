"""A puzzle on its way out, and what can stop it."""

import re
from typing import NamedTuple

from lafortuna.game.sudoku.puzzle import Puzzle

TITLE_LIMIT = 500

# Controls, line breaks, marks that reorder text, and what is no character at all.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]+"
)


class WriteError(ValueError):
    """The output cannot be made at all. Its text is one line that names the cause."""


class UnfitError(Exception):
    """The format cannot hold this one puzzle. Its text names the part that does not fit."""


class Item(NamedTuple):
    puzzle: Puzzle
    title: str  # as `plain_title` leaves it
    solution: bytes | None = None


def plain_title(title: str) -> str:
    """One line of limited length, which cannot break out of its place or steer a terminal."""
    line = _UNSAFE.sub(" ", title).strip()
    return line if len(line) <= TITLE_LIMIT else line[: TITLE_LIMIT - 1] + "…"


def title_line(item: Item, mark: str = "# ") -> str:
    return f"{mark}{item.title}\n" if item.title else ""
