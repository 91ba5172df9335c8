"""What every layer needs: making a grid from cells, and an entry from a grid."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from lafortuna.game.formats.entry import Entry
from lafortuna.game.sudoku.grid import cell_name, grid_from_text
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError

LEAST_CELLS = 40  # fewer are a title or a stray number, not a damaged puzzle
FEWEST_GIVENS = 17  # of a classic puzzle with one solution
EMPTY_MARKS = "-_*xX?"  # besides the dot and the zero

_TITLE_LIMIT = 1000
_DIGITS = {chr(zero + digit): digit for zero in (ord("0"), 0xFF10) for digit in range(10)}
_DIGITS |= dict.fromkeys(["", ".", *EMPTY_MARKS, "-1", "-1.0", "None", "null", "nil"], 0)
_DIGITS |= {f"0{digit}": digit for digit in range(10)}
_DIGITS |= dict.fromkeys(["NaN", "nan", "NA", "undefined", "~"], 0)
# What word processors and East Asian keyboards make of digits and dots.
LOOKALIKES = str.maketrans({"\u2026": "...", "\xb7": ".", "\uff0e": "."})
LOOKALIKES |= {0xFF10 + digit: str(digit) for digit in range(10)}
_OTHER_MARK = re.compile(r"[1-9\s|]*+([#oO]|[^\w\0-\x7f\u2500-\u257f])(?:\1|[1-9\s|])*+")
_FLOAT = re.compile(r"[0-9]([.,]0*)?([eE]\+?0+)?")  # as spreadsheets and NumPy write a digit


class Role(Enum):
    """What a source calls a grid."""

    UNNAMED = auto()
    PUZZLE = auto()
    SOLUTION = auto()
    PROGRESS = auto()  # the givens with a player's digits
    CANDIDATES = auto()  # progress too, drawn with pencil marks
    DRAWN = auto()  # unnamed, and drawn as nine rows
    GIVENS = auto()  # drawn directly above a list of cages
    CAGES = auto()  # cages whose givens, if there are any, stand elsewhere


class Found(NamedTuple):
    """An entry that may yet prove to be part of another, or its solution."""

    entry: Entry
    role: Role = Role.UNNAMED


def attempt(where: str, read: Callable[[], Puzzle], title: str = "") -> Entry:
    try:
        return Entry(where, read(), title=printable(title))
    except PuzzleError as error:
        return Entry(where, None, str(error), printable(title))


def grid_entry(where: str, cells: str | list[str], title: str = "") -> Entry:
    return attempt(
        where,
        lambda: Puzzle(from_line(cells) if isinstance(cells, str) else from_values(cells)),
        title,
    )


def printable(text: str) -> str:
    """One line that is safe for a terminal. JSON can even hold half of a character."""
    if not text.isprintable():
        text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", text[:_TITLE_LIMIT])
    return text[:_TITLE_LIMIT].strip()


def other_variant(name: str) -> PuzzleError:
    return PuzzleError(f"unsupported variant: {name}; only classic and Killer 9x9 are read")


def wrong_length(cells: int, detail: str = "") -> PuzzleError:
    return PuzzleError(f"wrong length: {cells} cells, 81 needed{detail}")


def digit_of(cell: str) -> int | None:
    """0 for an empty cell, and None for text that is no cell at all."""
    digit = _DIGITS.get(cell)
    return int(cell[0]) if digit is None and _FLOAT.fullmatch(cell) else digit


def is_sudoku_row(cells: Sequence[str]) -> bool:
    """Whether there are nine cells with no digit twice, which do not merely count upwards."""
    digits = [digit for digit in map(digit_of, cells) if digit != 0]
    counting = digits[:8] == list(range(1, 9))
    distinct = None not in digits and len(set(digits)) == len(digits)
    return len(cells) == 9 and distinct and not counting


def with_plain_cells(line: str) -> str:
    """A row or a whole grid with any one symbol for its empty cells, rewritten with dots."""
    text = line if line.isascii() else line.translate(LOOKALIKES)
    is_comment = (text[:1] == "#" and text.count("#") == 1) or not text.strip("# ")
    if (other := _OTHER_MARK.fullmatch(text)) and not is_comment:
        text = text.replace(other[1], ".")
    if text == line or text.strip("0123456789. \t|"):
        return line
    return text if len(re.sub(r"[\s|]", "", text)) in (9, 81) else line


def from_line(text: str) -> bytes:
    if stray := re.search(r"[^0-9.]", text):
        if re.fullmatch(r"\d[.,]\d+[eE]\+?\d\d", text):
            raise PuzzleError(f"a spreadsheet rounded it to {text[:24]}; save the column as text")
        if stray[0] in EMPTY_MARKS and text.count(stray[0]) > 8:
            return from_line(text.replace(stray[0], "."))
        raise PuzzleError(f"character {stray.start() + 1} is {stray[0]!r}, not a digit or a dot")
    if len(text) != 81:
        raise wrong_length(len(text))
    return grid_from_text(text)


def from_rows(rows: Sequence[Sequence[str]]) -> bytes:
    total = sum(map(len, rows))
    if len(rows) in (4, 6, 12, 16, 25) and all(len(row) == len(rows) for row in rows):
        raise other_variant(f"a {len(rows)}x{len(rows)} grid")
    if len(rows) != 9:
        raise wrong_length(total, f" ({len(rows)} rows, not 9)" if len(rows) > 1 else "")
    for number, row in enumerate(rows, 1):
        if len(row) != 9 and total == 81:
            raise PuzzleError(f"wrong length: row {number} has {len(row)} cells, 9 needed")
        if len(row) != 9:
            raise wrong_length(total, f" (row {number} has {len(row)})")
    return from_values([value for row in rows for value in row])


def from_values(values: Sequence[str]) -> bytes:
    if len(values) != 81:
        raise wrong_length(len(values))
    cells = [value.strip() for value in values]
    digits = list(map(digit_of, cells))
    for mark in set(cells).intersection(EMPTY_MARKS):
        if cells.count(mark) < 3 < digits.count(0) / 2:
            digits[cells.index(mark)] = None  # among other marks for empty, it is a mistake
    if None in digits:
        cell = digits.index(None)
        raise PuzzleError(f"{cell_name(cell)} is {cells[cell][:20]!r}, not a digit or empty")
    return bytes(digit or 0 for digit in digits)
