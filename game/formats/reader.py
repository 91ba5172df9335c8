"""The one reader: any format, decided by content. See docs/formats.md."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from .entry import Entry
from .source import (
    Line,
    Lines,
    SourceError,
    decoded_lines,
    is_text,
    numbered_lines,
    source_name,
    unreadable,
)

__all__ = ["Entry", "read_binary", "read_entries", "read_file", "read_stream", "read_text"]

BROKEN_LIMIT = 10_000  # in a row: by then it is some other kind of file


def read_entries(source: str) -> Iterator[Entry]:
    """From a file, standard input for "-", or a puzzle's own text."""
    name = source_name(source)
    if source == "-":
        return _some(read_stream(sys.stdin.buffer, name), name)
    if is_text(source):
        return read_text(source, name)
    return _some(_read_path(Path(source), name), name)


def read_file(path: Path) -> Iterator[Entry]:
    return _some(_read_path(path, str(path)), str(path))


def read_text(text: str, name: str) -> Iterator[Entry]:
    return _some(_read(numbered_lines(io.StringIO(text, newline=None), name), name), name)


def read_binary(file: BinaryIO, name: str) -> Iterator[Entry]:
    """From an open binary file, which is left open."""
    return _some(read_stream(file, name), name)


def read_stream(file: BinaryIO, name: str, first_line: int = 1) -> Iterator[Entry]:
    """Unlike the others, it takes a source without puzzles for no fault. The file stays open."""
    return _read(decoded_lines(file, name, first_line), name)


def _read_path(path: Path, name: str) -> Iterator[Entry]:
    try:
        with path.open("rb") as file:
            yield from read_stream(file, name)
    except OSError as error:
        raise unreadable(name, error) from error


def _read(lines: Iterator[Line], name: str) -> Iterator[Entry]:
    from .readers.scan import scan  # late: compiling its patterns would slow every command
    from .readers.trailing_solutions import without_sequels

    broken = 0
    for entry in without_sequels(scan(Lines(lines, name))):
        broken = 0 if entry.puzzle else broken + 1
        if broken > BROKEN_LIMIT:
            limit = f"the limit of {BROKEN_LIMIT:,} broken puzzles in a row"
            raise SourceError(f"{entry.where}: reading stops here, past {limit}")
        yield entry


def _some(entries: Iterator[Entry], name: str) -> Iterator[Entry]:
    if (first := next(entries, None)) is None:
        hint = "a puzzle is a line of 81 digits and dots, or nine rows of nine"
        raise SourceError(f"{name}: no puzzle found; {hint}")
    yield first
    yield from entries
