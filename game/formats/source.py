"""A command's source, read for speed: plain lines come in runs that the C solver takes whole."""

import io
import os
import stat
import sys
from collections.abc import Iterator

from .entry import Entry
from .errors import unreadable
from .reader import is_text, read_binary, read_parts, read_text, source_name
from .readers.lines import FIRST_BLOCK, SHORT_RUN
from .readers.lines import Run as Run

BLOCK = 1024 * 1024


class Source:
    """A file, "-" or a puzzle's text. `share` is how much has been read, if that can be known."""

    def __init__(self, source: str) -> None:
        self._source, self.name = source, source_name(source)
        self.share: float | None = None

    def entries(self) -> Iterator[Entry]:
        """The puzzles that `read_entries` gives, though not always with their titles."""
        for part in self.parts(FIRST_BLOCK):
            yield from map(part.entry, range(part.length)) if isinstance(part, Run) else [part]

    def parts(self, block: int = BLOCK, *, solutions: bool = False) -> Iterator[Entry | Run]:
        """With `solutions` there are no runs, and each entry has its stated solution."""
        source = self._source
        if source != "-" and is_text(source):
            yield from read_text(source, self.name)
            return
        try:
            # Unbuffered, so that a read from a pipe holds no lock that could block an exit.
            with io.FileIO(
                sys.stdin.fileno() if source == "-" else source, closefd=source != "-"
            ) as file:
                status = os.fstat(file.fileno())
                size = status.st_size if stat.S_ISREG(status.st_mode) else 0
                parts = (
                    read_binary(file, self.name)
                    if solutions
                    else read_parts(file, self.name, block)
                )
                for count, part in enumerate(parts):
                    if size and (isinstance(part, Run) or count % 256 == 0):
                        self.share = file.tell() / size
                    if isinstance(part, Run) and part.length < SHORT_RUN:
                        yield from map(part.entry, range(part.length))  # too short to be a job
                    else:
                        yield part
        except OSError as error:
            raise unreadable(self.name, error) from error
