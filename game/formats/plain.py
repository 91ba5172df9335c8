"""The fast way through a big file: runs of plain lines go by with no Python work for each.

This decides nothing about other lines. Each stretch of them goes to the general reader, with the
plain line on either side, and so does the whole rest of the file after a line that might change
what later ones mean.
"""

import codecs
import io
import os
import re
import stat
import sys
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from lafortuna.device.host.text import encoding_of
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.native.internal import scan_lines

from .entry import Entry
from .reader import read_entries, read_stream, read_text
from .source import is_text, source_name, unreadable

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

BLOCK = 1024 * 1024
_FIRST_BLOCK = 16 * 1024  # and growing, so that a short file of hard puzzles is shared out too
_LONGEST_LINE = 4096
_WORTHWHILE = 8  # plain lines: fewer are left in the stretch around them

_KAGGLE_COLUMNS = {
    "quizzes,solutions": 0,
    "puzzle,solution": 0,
    "id,puzzle,solution,clues,difficulty": 1,
}
_OPENING = re.compile(r"[{\[<]|/\*")  # of a document, a section or a long comment


class Run(NamedTuple):
    """The puzzles of consecutive lines."""

    name: str
    first_line: int
    puzzles: memoryview  # 81 characters each

    @property
    def length(self) -> int:
        return len(self.puzzles) // 81

    def entry(self, index: int) -> Entry:
        text = str(self.puzzles[81 * index : 81 * index + 81], "ascii")
        return Entry(f"{self.name}:{self.first_line + index}", Puzzle(grid_from_text(text)))


class Source:
    """A SOURCE, read once. Its `share` is how much has been read, if that can be known."""

    def __init__(self, source: str) -> None:
        self._source = source
        self.share: float | None = None

    def entries(self) -> Iterator[Entry]:
        """What `read_entries` gives, titles aside."""
        for part in self.parts(_FIRST_BLOCK):
            if isinstance(part, Run):
                yield from map(part.entry, range(part.length))
            else:
                yield from part

    def parts(self, block: int = BLOCK) -> Iterator[Run | Iterator[Entry]]:
        """Runs, and the entries between them, which must be used up before the next part."""
        source, name = self._source, source_name(self._source)
        if source != "-" and is_text(source):
            yield read_entries(source)
            return
        try:
            # Unbuffered: a read takes what a pipe has, and holds no lock that could block an exit.
            with io.FileIO(
                sys.stdin.fileno() if source == "-" else source, closefd=source != "-"
            ) as file:
                status = os.fstat(file.fileno())
                for part in read_parts(file, name, block):
                    if stat.S_ISREG(status.st_mode) and status.st_size:
                        self.share = file.tell() / status.st_size
                    yield part
        except OSError as error:
            raise unreadable(name, error) from error


def read_parts(file: BinaryIO, name: str, block: int = BLOCK) -> Iterator[Run | Iterator[Entry]]:
    lines, found = _Lines(file, name, block), False

    def stretch() -> Iterator[Entry]:
        nonlocal found
        before = [line for line in (lines.header, lines.last_plain) if line]
        known = int(bool(lines.last_plain))
        text = io.BufferedReader(_Stretch(lines, b"".join(before)))
        for entry in islice(read_stream(text, name, lines.number - len(before)), known, None):
            found = True
            yield entry

    while lines.has_more():
        if run := lines.take_run():
            found = True
            yield run
        else:
            yield stretch()
    if not found:
        yield read_text("", name)  # which complains in the reader's own words


class _Lines:
    """The unread part of a file."""

    def __init__(self, file: BinaryIO, name: str, block: int) -> None:
        self._file, self._name, self._block = file, name, block
        self._size = min(block, _FIRST_BLOCK)
        self._data, self._start, self._ended = b"", 0, False
        self.number = 1  # of the next line
        self.header = self.last_plain = b""
        self.column: int | None = None  # the puzzle's, by the header

    def has_more(self) -> bool:
        """Waits for a whole line, unless it is the last or a very long one."""
        while not self._ended and self._data.find(b"\n", self._start) < 0:
            if len(self._data) - self._start > _LONGEST_LINE:
                break
            try:
                more = self._file.read(self._size)
            except OSError as error:
                raise unreadable(self._name, error) from error
            self._data, self._start = self._data[self._start :] + more, 0
            self._size, self._ended = min(self._size + self._size // 2, self._block), not more
        return self._start < len(self._data)

    def take_run(self) -> Run | None:
        puzzles, used = scan_lines(memoryview(self._data)[self._start :], column=self.column)
        if not used:
            return None
        run, end = Run(self._name, self.number, puzzles), self._start + used
        last = max(self._start, self._data.rfind(b"\n", self._start, end - 1) + 1)
        self.last_plain = self._data[last:end]
        self._start, self.number = end, self.number + run.length
        return run

    def at_run(self) -> bool:
        """Whether several plain lines come next, or nothing but plain lines has arrived."""
        puzzles, used = scan_lines(
            memoryview(self._data)[self._start :], _WORTHWHILE, column=self.column
        )
        return len(puzzles) == 81 * _WORTHWHILE or self._start + used == len(self._data)

    def at_wide_text(self) -> bool:
        """Whether the file begins here, in UTF-16 or UTF-32."""
        return self.number == 1 and encoding_of(self._data[:4096]) not in ("utf-8-sig", "cp1252")

    def take_line(self) -> bytes:
        line = self._take(self._data.find(b"\n", self._start) + 1 or len(self._data))
        self.number += 1
        return line

    def take_all(self) -> bytes:
        """What has arrived. Lines are no longer counted."""
        return self._take(len(self._data))

    def _take(self, end: int) -> bytes:
        taken, self._start = self._data[self._start : end], end
        return taken


class _Stretch(io.RawIOBase):
    """As a file: some lines already seen, then the next ones, up to the first of another run."""

    def __init__(self, lines: _Lines, before: bytes) -> None:
        self._lines, self._unsure, self._over = lines, lines.at_wide_text(), False
        # The mark keeps the reader from guessing the encoding afresh, by one short line.
        self._pending = memoryview(b"" if self._unsure else codecs.BOM_UTF8 + before)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        if not self._pending and not self._over and self._lines.has_more():
            self._pending = memoryview(self._lines.take_all() if self._unsure else self._line())
        room = memoryview(buffer)
        size = min(len(room), len(self._pending))
        room[:size], self._pending = self._pending[:size], self._pending[size:]
        return size

    def _line(self) -> bytes:
        lines = self._lines
        self._over = lines.at_run()
        line = lines.take_line()
        if self._over:
            lines.last_plain = line
        else:
            self._unsure = not self._is_harmless(line)
        return line + lines.take_all() if self._unsure else line

    def _is_harmless(self, line: bytes) -> bool:
        """Whether plain lines after this one are sure to be read as such. It notes a header."""
        from .readers.fields import read_header

        text = line.decode(errors="replace").replace("\ufeff", "")
        text = text.removesuffix("\n").removesuffix("\r")
        if len(line) > _LONGEST_LINE or "\r" in text:
            return False  # lines can no longer be counted here
        if text in _KAGGLE_COLUMNS:
            self._lines.header, self._lines.column = line, _KAGGLE_COLUMNS[text]
            return True
        quoted_field = self._lines.header and '"' in text
        return text.startswith("#") or not (
            quoted_field or _OPENING.search(text) or read_header(text)
        )
