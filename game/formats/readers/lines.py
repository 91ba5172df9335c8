"""A text as numbered lines. Plain lines can also be taken in bulk, with no Python work for each.

native/src/solver/scan.c alone decides which lines are plain.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from lafortuna.device.files.text import encoding_of
from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.errors import BinaryError, SourceError
from lafortuna.game.formats.limits import DOCUMENT_LIMIT, LINE_LIMIT
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.native.internal import scan_lines

from .unwrap import Read

FIRST_BLOCK = 16 * 1024  # small, so that a short file of hard puzzles is shared among threads too
SHORT_RUN = 8

Line = tuple[int, str]  # its number, and its text without the line end

_LINE_END = re.compile(rb"\r\n|\n|\r(?!\Z)")
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19]")
_SPACES = dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f\u3000"), " ")
_SPACES |= {0x200B: "", 0xFEFF: ""}  # joined files have byte-order marks in the middle


class Run(NamedTuple):
    """Consecutive plain lines, each with one puzzle."""

    name: str
    first_line: int
    puzzles: memoryview  # 81 characters each
    text: memoryview  # the lines themselves
    columns: tuple[str, ...]  # their names, if the lines are rows of a CSV table

    @property
    def length(self) -> int:
        return len(self.puzzles) // 81

    def entry(self, index: int) -> Entry:
        """The puzzle alone, without the title, solution or rating beside it."""
        cells = str(self.puzzles[81 * index : 81 * index + 81], "ascii")
        return Entry(f"{self.name}:{self.first_line + index}", Puzzle(grid_from_text(cells)))


class Lines:
    """The unread lines of one text. A parser may put back lines that are not its own."""

    def __init__(self, read: Read, name: str, block: int = FIRST_BLOCK) -> None:
        self.name, self._read = name, read
        self._size, self._largest = min(block, FIRST_BLOCK), block
        self._data, self._start, self._ended = b"", 0, False
        self._number = 1  # of the line at `_start`
        self._returned: list[Line] = []

    def __iter__(self) -> Iterator[Line]:
        return self

    def __next__(self) -> Line:
        if self._returned:
            return self._returned.pop()
        end = self._line_end()
        if end == self._start:
            raise StopIteration
        data, number = self._data[self._start : end].rstrip(b"\r\n\x1a"), self._number
        if number == 1 and data.startswith(b"%PDF-"):  # all the rest of one may be text
            raise BinaryError(self.name, "this is a PDF, not a text file")
        if control := _BINARY.search(data):
            cause = "this is not a text file"
            if number > 1:  # it may be a text file with a flaw, which its owner has to find
                cause += f": reading stops at the control character {control[0].decode()!r}"
            raise BinaryError(self.where(number), cause)
        if data.isascii():
            line = data.decode()
        else:  # The first accent may come anywhere in a file, so each line is judged by itself.
            line = data.decode(encoding_of(data), "replace").translate(_SPACES)
        # Programs often write a whole document on one line.
        if len(line) > LINE_LIMIT and not re.search(r"[\[{<]", line[:200]):
            raise self.too_long(number, LINE_LIMIT)
        if len(line) > DOCUMENT_LIMIT or end - self._start > 2 * DOCUMENT_LIMIT:
            raise self.too_long(number, DOCUMENT_LIMIT)
        self._start, self._number = end, number + 1
        return number, line

    def take_run(self, columns: tuple[str, ...] = (), column: int | None = None) -> Run | None:
        """The plain lines that come next. In a CSV table, `column` is the puzzle's."""
        if self._returned or self._line_end() - self._start < 82:
            return None
        text = memoryview(self._data)[self._start :]
        puzzles, used = scan_lines(text, SHORT_RUN, column=column)  # this needs little memory
        if len(puzzles) == 81 * SHORT_RUN:
            puzzles, used = scan_lines(text, column=column)
        run = Run(self.name, self._number, puzzles, text[:used], columns)
        self._start, self._number = self._start + used, self._number + run.length
        return run if used else None

    def take_while(self, fits: Callable[[str], object], most: int) -> list[Line]:
        taken = []
        for line in islice(self, most):
            if not fits(line[1]):
                self.put_back(line)
                break
            taken.append(line)
        return taken

    def peek(self, size: int) -> bytes:
        """About so many bytes of what comes next, which stay unread."""
        while len(self._data) - self._start < size and not self._ended:
            self._read_more()
        returned = "".join(f"{text}\n" for _, text in reversed(self._returned))
        return returned.encode() + self._data[self._start : self._start + size]

    def put_back(self, *lines: Line) -> None:
        self._returned += reversed(lines)

    def where(self, number: int) -> str:
        return f"{self.name}:{number}"

    def too_long(self, number: int, limit: int) -> SourceError:
        cause = f"the line is longer than the limit of {limit:,} characters"
        return SourceError(f"{self.where(number)}: {cause}")

    def _line_end(self) -> int:
        """Reads on until a whole line has arrived, or one that is sure to be too long."""
        searched = self._start
        while not (end := _LINE_END.search(self._data, searched)):
            unread = len(self._data) - self._start
            if self._ended or unread > 2 * DOCUMENT_LIMIT:
                return len(self._data)
            self._read_more()
            searched = max(unread - 1, 0)
        return end.end()

    def _read_more(self) -> None:
        unread = self._data[self._start :]
        more = self._read(max(self._size, len(unread)))
        self._data, self._start, self._ended = unread + more, 0, not more
        self._size = min(self._size + self._size // 2, self._largest)
