"""Bytes as numbered lines of text, within limits."""

import io
import os
import re
from collections.abc import Iterator
from itertools import count
from typing import BinaryIO

from lafortuna.device.host.text import encoding_of
from lafortuna.game.errors import GameError

LINE_LIMIT = 64 * 1024
DOCUMENT_LIMIT = 8 * 1024 * 1024  # parsed JSON can take thirty times the room of its text
DEPTH_LIMIT = 32

Line = tuple[int, str]  # its number, and its text without the line end

# The first accent, which tells Windows-1252 from UTF-8, may come anywhere in a file. So it is all
# read as UTF-8, and the bytes that this leaves escaped are taken for Windows-1252.
_PLAINER = dict(enumerate(bytes(range(128, 256)).decode("cp1252", "replace"), 0xDC80))
_PLAINER |= dict.fromkeys(map(ord, "\xa0\udca0\u2007\u2009\u202f\u3000"), " ") | {0x200B: ""}
_PUZZLE_TEXT = re.compile(r"\s*([{\[]|\d+x\d+\w*[:#]|\d+j\w*:|https?://)|.*[\n^<]|[0-9.]*$")


class SourceError(GameError):
    """The source cannot be read any further. Its text is one line that names it and the cause."""


class Lines:
    """The lines of one source. A reader may put back what is not its own."""

    def __init__(self, lines: Iterator[Line], name: str) -> None:
        self._lines, self._name = lines, name
        self._returned: list[Line] = []

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> Line:
        return self._returned.pop() if self._returned else next(self._lines)

    def put_back(self, *lines: Line) -> None:
        self._returned += reversed(lines)

    def where(self, number: int) -> str:
        return f"{self._name}:{number}"

    def check(self, number: int, *, size: int = 0, depth: int = 0) -> None:
        if size > DOCUMENT_LIMIT:
            limit = f"the limit of {DOCUMENT_LIMIT:,} characters"
            raise SourceError(f"{self.where(number)}: the document is larger than {limit}")
        if depth > DEPTH_LIMIT:
            limit = f"the limit of {DEPTH_LIMIT} levels"
            raise SourceError(f"{self.where(number)}: it is nested deeper than {limit}")


def source_name(source: str) -> str:
    return "<stdin>" if source == "-" else "<argument>" if is_text(source) else source


def is_text(source: str) -> bool:
    """Whether it looks more like a puzzle, even a mistyped one, than like a missing file."""
    puzzle_like = len(re.findall(r"[0-9.]", source)) >= 40 or bool(_PUZZLE_TEXT.match(source))
    return puzzle_like and not os.path.exists(source)  # noqa: PTH110 (Path raises on long names)


def unreadable(name: str, error: OSError) -> SourceError:
    return SourceError(f"{name}: cannot read it: {error.strerror or error}")


def decoded_lines(file: BinaryIO, name: str, first_line: int = 1) -> Iterator[Line]:
    try:
        if hasattr(file, "peek"):
            start = file.peek(4096)
        else:
            start = file.read(4096)
            file.seek(-len(start), os.SEEK_CUR)
        encoding = encoding_of(start)
        eight_bit = encoding in ("utf-8-sig", "cp1252")
        text = io.TextIOWrapper(
            file, "utf-8" if eight_bit else encoding, "surrogateescape" if eight_bit else "replace"
        )
        try:
            yield from numbered_lines(text, name, first_line)
        finally:
            if not file.closed:
                text.detach()  # the file is the caller's to close
    except OSError as error:
        raise unreadable(name, error) from error


def numbered_lines(text: io.TextIOBase, name: str, first_line: int = 1) -> Iterator[Line]:
    for number in count(first_line):
        line = text.readline(LINE_LIMIT + 1)
        if not line:
            return
        if "\0" in line:
            raise SourceError(f"{name}:{number}: this is not a text file")
        if len(line) > LINE_LIMIT and line[-1] != "\n":
            # Programs often write a whole JSON or XML document on one line.
            limit = DOCUMENT_LIMIT if re.match(r"[\ufeff\s]*[\[{<]", line) else LINE_LIMIT
            line += text.readline(limit + 1 - len(line))
            if len(line) > limit and line[-1] != "\n":
                cause = f"the line is longer than the limit of {limit:,} characters"
                raise SourceError(f"{name}:{number}: {cause}")
        if not line.isascii():  # joined files have marks within; web pages bring odd blanks
            line = line.replace("\ufeff", "").translate(_PLAINER)
        yield number, line.rstrip("\n\x1a")
