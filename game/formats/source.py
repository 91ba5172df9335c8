"""A SOURCE, which is a file, standard input or a puzzle's own text, as numbered lines."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import cast

from lafortuna.device.textfile import encoding_of

LINE_LIMIT = 64 * 1024


class SourceError(Exception):
    """The source cannot be read any further. Its text is one line that names it and the cause."""


def source_name(source: str) -> str:
    return "<stdin>" if source == "-" else "<argument>" if _is_text(source) else source


def read_lines(source: str) -> Iterator[tuple[int, str]]:
    name = source_name(source)
    try:
        with ExitStack() as opened:
            if _is_text(source):
                text: io.TextIOBase = io.StringIO(source, newline=None)
            else:
                file = (
                    sys.stdin.buffer
                    if source == "-"
                    else opened.enter_context(Path(source).open("rb"))
                )
                start = cast("io.BufferedReader", file).peek(4096)
                text = wrapper = io.TextIOWrapper(file, encoding_of(start), errors="replace")
                opened.callback(wrapper.detach)
            for number in count(1):
                line = text.readline(LINE_LIMIT + 1)
                if not line:
                    return
                if "\0" in line:
                    raise SourceError(f"{name}:{number}: this is not a text file")
                if len(line) > LINE_LIMIT:
                    limit = f"the limit of {LINE_LIMIT:,} characters"
                    raise SourceError(f"{name}:{number}: the line is longer than {limit}")
                yield number, line
    except OSError as error:
        raise SourceError(f"{name}: cannot read it: {error.strerror}") from error


def _is_text(source: str) -> bool:
    """Whether it looks more like a puzzle, even a mistyped one, than like a missing file."""
    cells = len(re.findall(r"[0-9.]", source))
    puzzle_like = cells >= 40 or source.startswith("{") or cells == len(source)
    return puzzle_like and not os.path.exists(source)  # noqa: PTH110 (Path raises on long names)
