"""Small files that people write by hand, in whatever way their editor saved them."""

import codecs
import sys
import unicodedata
from pathlib import Path

from .files import cause_of


class TextFileError(Exception):
    """Its text is the cause, without the file's name."""


def read_text(path: Path, limit: int) -> str:
    """The text of a file of up to `limit` bytes, or of standard input for "-", with LF ends."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise TextFileError(f"cannot read it: {cause_of(error)}") from error
    if len(data) > limit:
        raise TextFileError(f"it is larger than the limit of {limit // 1024:,} KiB")
    text = data.decode(encoding_of(data), errors="replace")
    if "\0" in text:
        raise TextFileError("it is not a text file")
    # Text pasted from a web page brings no-break spaces, and some editors split accents off.
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(start: bytes) -> str:
    """The encoding of a text that begins with these bytes."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows itself by the zero halves of its ASCII characters.
    head = start[:256]
    for encoding, halves in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if halves.count(0) > len(halves) // 2:
            return encoding
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"
