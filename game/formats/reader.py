"""Puzzles written one to a line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ..sudoku.grid import grid_from_text
from ..sudoku.puzzle import Puzzle, PuzzleError
from .entry import Entry
from .killer_json import read_killer
from .source import SourceError, read_lines, source_name

_FIELD = re.compile(r"(?<![^\s,;\"'>|])[0-9.]{81}(?![^\s,;\"'#|])")
_SEPARATORS = re.compile(r"[\s,;\"']+")
_LEAST_CELLS = 40  # a line with fewer is a title, not a broken puzzle


def read_entries(source: str) -> Iterator[Entry]:
    return _some(_entries(read_lines(source), source_name(source)), source_name(source))


def read_file(path: Path) -> Iterator[Entry]:
    return read_entries(str(path.absolute()))


def read_text(text: str, name: str) -> Iterator[Entry]:
    return _some(_entries(enumerate(text.splitlines(), 1), name), name)


def read_stream(file: BinaryIO, name: str, first_line: int = 1) -> Iterator[Entry]:
    return _entries(enumerate((line.decode(errors="replace") for line in file), first_line), name)


def _some(entries: Iterator[Entry], name: str) -> Iterator[Entry]:
    if (first := next(entries, None)) is None:
        raise SourceError(f"{name}: no puzzle found; a puzzle is a line of 81 digits and dots")
    yield first
    yield from entries


def _entries(lines: Iterator[tuple[int, str]], name: str) -> Iterator[Entry]:
    for number, line in lines:
        text = line.partition("#")[0].replace("\ufeff", "").strip()
        if (whole := line.strip("\ufeff \t\n")).startswith("{"):
            entry = _killer(f"{name}:{number}", whole)
        elif field := _FIELD.search(text):
            entry = Entry(f"{name}:{number}", Puzzle(grid_from_text(field[0])))
        elif problem := _problem(text):
            entry = Entry(f"{name}:{number}", None, problem)
        else:
            continue
        yield entry


def _killer(where: str, line: str) -> Entry:
    try:
        return Entry(where, read_killer(line))
    except PuzzleError as error:
        return Entry(where, None, str(error))


def _problem(text: str) -> str:
    """What is wrong with a line that was meant as a puzzle; nothing for a title or a blank."""
    field = max(_SEPARATORS.split(text), key=len)
    cells = len(re.findall(r"[0-9.]", field))
    if cells < _LEAST_CELLS and len(field) != 81 and not re.fullmatch(r"[0-9.]+", text):
        spread = len(re.findall(r"[0-9.]", text))
        return "the cells must stand together, 81 in a row" if spread >= _LEAST_CELLS else ""
    if stray := re.search(r"[^0-9.]", field):
        return f"character {stray.start() + 1} is {stray[0]!r}, not a digit or a dot"
    return f"wrong length: {cells} cells, 81 needed"
