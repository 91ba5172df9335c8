"""What a source is called, and the limits on reading one."""

import os
import re

from lafortuna.device.host.files import cause_of
from lafortuna.game.errors import GameError

from .entry import Entry

LINE_LIMIT = 64 * 1024
DOCUMENT_LIMIT = 8 * 1024 * 1024  # characters; the parsed tree takes many times as much memory
NODE_LIMIT = 1_000_000
DEPTH_LIMIT = 32

_PUZZLE_TEXT = re.compile(
    r"\s*([{\[]|\d+x\d+\w*[:#]|\d+j\w*:|https?://)|.*[\n^<]|[0-9.]*$"
    r"|(?=.*[1-9])([-0-9._*xX?#O\u25a0-\u25ff][ ,;|]*){40,}$"  # with any mark for empty cells
)


class SourceError(GameError):
    """The source cannot be read any further. Its text is one line that names it and the cause."""


class BinaryError(SourceError):
    """A source, or one file of an archive, is not text."""

    def __init__(self, where: str, cause: str) -> None:
        super().__init__(f"{where}: {cause}")
        self.entry = Entry(where, None, cause)


def check_document(where: str, *, size: int = 0, nodes: int = 0, depth: int = 0) -> None:
    if size > DOCUMENT_LIMIT or nodes > NODE_LIMIT:
        limit = f"{DOCUMENT_LIMIT:,} characters or {NODE_LIMIT:,} values"
        raise SourceError(f"{where}: the document is larger than the limit of {limit}")
    if depth > DEPTH_LIMIT:
        raise SourceError(f"{where}: it is nested deeper than the limit of {DEPTH_LIMIT} levels")


def source_name(source: str) -> str:
    return "<stdin>" if source == "-" else "<argument>" if is_text(source) else source


def is_text(source: str) -> bool:
    """Whether an argument looks more like a puzzle, even a mistyped one, than a missing file."""
    puzzle_like = len(re.findall(r"[0-9.]", source)) >= 40 or bool(_PUZZLE_TEXT.match(source))
    return puzzle_like and not os.path.exists(source)  # noqa: PTH110 (Path raises on long names)


def unreadable(name: str, error: Exception) -> SourceError:
    cause = cause_of(error) if isinstance(error, OSError) else error
    return SourceError(f"{name}: cannot read it: {cause}")
