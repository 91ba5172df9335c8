"""What every format's reader needs: cells into a grid, and a grid into an entry."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lafortuna.game.formats.entry import Entry
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError

LEAST_CELLS = 40  # fewer are a title or a stray number, not a broken puzzle
DIGIT = re.compile(r"\d([.,]0+)?([eE]\+?0+)?")  # as spreadsheets and NumPy write one, too
_TITLE_LIMIT = 1000
_EMPTY = ("", ".", "-", "_", "x", "X", "None", "null", "NaN", "nan")


class Found(NamedTuple):
    """An entry that may yet prove to be a later state of the puzzle before it."""

    entry: Entry
    drawn: bool = False  # as nine rows
    candidates: bool = False
    stated: bool = False  # the source itself calls it a puzzle


def attempt(where: str, read: Callable[[], Puzzle], title: str = "") -> Entry:
    # A title is one printable line: it goes to terminals, and JSON can hold half a character.
    title = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", title[:_TITLE_LIMIT]).strip()
    try:
        return Entry(where, read(), title=title)
    except PuzzleError as error:
        return Entry(where, None, str(error), title)


def other_variant(name: str) -> PuzzleError:
    return PuzzleError(f"unsupported variant: {name}; only classic and Killer 9x9 are read")


def wrong_length(cells: int, detail: str = "") -> PuzzleError:
    return PuzzleError(f"wrong length: {cells} cells, 81 needed{detail}")


def from_line(text: str) -> bytes:
    if stray := re.search(r"[^0-9.]", text):
        if re.fullmatch(r"\d[.,]\d+[eE]\+?\d\d", text):
            raise PuzzleError(f"a spreadsheet rounded it to {text[:24]}; save the column as text")
        raise PuzzleError(f"character {stray.start() + 1} is {stray[0]!r}, not a digit or a dot")
    if len(text) != 81:
        raise wrong_length(len(text))
    return grid_from_text(text)


def from_rows(rows: Sequence[Sequence[object]]) -> bytes:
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


def from_values(values: Sequence[object]) -> bytes:
    if len(values) != 81:
        raise wrong_length(len(values))
    return bytes(_digit(value, cell) for cell, value in enumerate(values))


def _digit(value: object, cell: int) -> int:
    text = str(value).strip()
    if text in _EMPTY:
        return 0
    if DIGIT.fullmatch(text):
        return int(text[0])
    raise PuzzleError(f"r{cell // 9 + 1}c{cell % 9 + 1} is {text[:20]!r}, not a digit or empty")
