"""The limits on reading a source."""

from .errors import SourceError

LINE_LIMIT = 64 * 1024
DOCUMENT_LIMIT = 8 * 1024 * 1024  # characters; the parsed tree takes many times as much memory
NODE_LIMIT = 1_000_000
DEPTH_LIMIT = 32


def check_document(where: str, *, size: int = 0, nodes: int = 0, depth: int = 0) -> None:
    if size > DOCUMENT_LIMIT or nodes > NODE_LIMIT:
        limit = f"{DOCUMENT_LIMIT:,} characters or {NODE_LIMIT:,} values"
        raise SourceError(f"{where}: the document is larger than the limit of {limit}")
    if depth > DEPTH_LIMIT:
        raise SourceError(f"{where}: it is nested deeper than the limit of {DEPTH_LIMIT} levels")
