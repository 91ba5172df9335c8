"""The one reader, which decides a source's format by its content. See docs/formats.md."""

import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from .entry import Entry
from .errors import BinaryError, SourceError, unreadable
from .readers.cells import Found
from .readers.lines import FIRST_BLOCK, Lines, Run
from .readers.pairing import Pairing
from .readers.text import TextReader
from .readers.unwrap import Unwrapper
from .readers.words import run_entries

BROKEN_LIMIT = 10_000  # in a row; by then it is some other kind of file

_PUZZLE_TEXT = re.compile(
    r"\s*([{\[]|\d+x\d+\w*[:#]|\d+j\w*:|https?://)|.*[\n^<]|[0-9.]*$"
    r"|(?=.*[1-9])([-0-9._*xX?#O\u25a0-\u25ff][ ,;|]*){40,}$"  # with any mark for empty cells
)


def source_name(source: str) -> str:
    return "<stdin>" if source == "-" else "<argument>" if is_text(source) else source


def is_text(source: str) -> bool:
    """Whether an argument looks more like a puzzle, even a mistyped one, than a missing file."""
    puzzle_like = len(re.findall(r"[0-9.]", source)) >= 40 or bool(_PUZZLE_TEXT.match(source))
    return puzzle_like and not os.path.exists(source)  # noqa: PTH110 (Path raises on long names)


def read_entries(source: str) -> Iterator[Entry]:
    """From a file, standard input for "-", or a puzzle's own text.

    Standard input is answered line by line, so a solution on a later line is only passed over.
    """
    if source == "-":
        return read_binary(sys.stdin.buffer, source_name(source), wait=False)
    return read_text(source, source_name(source)) if is_text(source) else read_file(Path(source))


def read_file(path: Path) -> Iterator[Entry]:
    try:
        with path.open("rb") as file:
            yield from read_binary(file, str(path), wait=file.seekable())
    except OSError as error:
        raise unreadable(str(path), error) from error


def read_text(text: str, name: str) -> Iterator[Entry]:
    return read_binary(io.BytesIO(text.encode(errors="replace")), name)


def read_binary(file: IO[bytes], name: str, *, wait: bool = True) -> Iterator[Entry]:
    """From an open file, which is left open. `wait` reads ahead, to find stated solutions."""
    for part in _checked(Pairing(wait).entries(_without_runs(_finds(file, name))), name):
        if isinstance(part, Entry):
            yield part


def read_parts(file: IO[bytes], name: str, block: int = FIRST_BLOCK) -> Iterator[Entry | Run]:
    """The same puzzles, with plain lines left in runs of up to `block` bytes."""
    return _checked(Pairing(wait=False).entries(_finds(file, name, block)), name)


def _finds(file: IO[bytes], name: str, block: int = FIRST_BLOCK) -> Iterator[Found | Run]:
    for inner_name, read in Unwrapper().texts(file, name):
        try:
            yield from _finds_in_text(Lines(read, inner_name, block))
        except BinaryError as error:
            if inner_name == name:
                raise
            yield Found(error.entry)  # the archive's other files may still be text


def _finds_in_text(lines: Lines) -> Iterator[Found | Run]:
    while run := lines.take_run():
        yield run
    if line := next(lines, None):
        lines.put_back(line)
        yield from TextReader(lines).read()


def _without_runs(finds: Iterator[Found | Run]) -> Iterator[Found]:
    for found in finds:
        if isinstance(found, Run):
            yield from map(Found, run_entries(found))
        else:
            yield found


def _checked(parts: Iterator[Entry | Run], name: str) -> Iterator[Entry | Run]:
    part, broken = None, 0
    for part in parts:
        broken = broken + 1 if isinstance(part, Entry) and not part.puzzle else 0
        if broken > BROKEN_LIMIT and isinstance(part, Entry):
            limit = f"the limit of {BROKEN_LIMIT:,} broken puzzles in a row"
            raise SourceError(f"{part.where}: reading stops here, past {limit}")
        yield part
    if part is None:
        hint = "a puzzle is a line of 81 digits and dots, or nine rows of nine"
        raise SourceError(f"{name}: no puzzle found; {hint}")
