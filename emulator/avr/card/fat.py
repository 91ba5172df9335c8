"""The records of a FAT16 volume: its boot sector, and directory entries with their names."""

import re
import struct
import unicodedata
from collections import Counter
from collections.abc import Sequence

from .image import BLOCK_SIZE

VOLUME_BLOCKS = 2016 * 2048  # a 2 GB card, near the most that FAT16 can hold
CLUSTER_BLOCKS = 64
FAT_BLOCKS = 256
FAT_COPIES = 2
FIRST_CLUSTER = 2
END_OF_CHAIN = 0xFFFF
MEDIA = 0xF8
ENTRY_SIZE = 32

_DIRECTORY, _ARCHIVE, _LONG_NAME = 0x10, 0x20, 0x0F
_DATE = (2020 - 1980) << 9 | 1 << 5 | 1  # Every file has this date, so that runs repeat exactly.
_LONG_NAME_PIECE = 26  # bytes of UTF-16 in one entry
_NOT_IN_SHORT_NAME = re.compile(r"[^A-Z0-9$%'\-_@~`!(){}^#&]")
_NOT_IN_LONG_NAME = re.compile(r'[\x00-\x1f"*/:<>?\\|\ud800-\udfff]')


def boot_sector(root_entries: int) -> bytes:
    layout = struct.pack(
        "<HBHBHHBHHHII",
        *(BLOCK_SIZE, CLUSTER_BLOCKS, 1, FAT_COPIES, root_entries),  # 1 block comes before the FAT
        *(0, MEDIA, FAT_BLOCKS),  # 0 says that the size is in the 32-bit field at the end
        *(63, 255, 0, VOLUME_BLOCKS),  # sectors in a track, heads, hidden sectors
    )
    identity = struct.pack("<BxBI11s8s", 0x80, 0x29, 0x1286, b"NO NAME    ", b"FAT16   ")
    return (b"\xeb\x3c\x90MSWIN4.1" + layout + identity).ljust(BLOCK_SIZE - 2, b"\0") + b"\x55\xaa"


def short_entry(short_name: bytes, cluster: int, size: int | None) -> bytes:
    """The entry of a file, or of a directory if there is no size."""
    attributes = _DIRECTORY if size is None else _ARCHIVE
    dates = (_DATE, _DATE, _DATE)  # created, read and written
    return struct.pack("<11sB4xHH4xHHI", short_name, attributes, *dates, cluster, size or 0)


def long_entries(name: str, short_name: bytes) -> bytes:
    """The entries that go before the short one, to spell out a name that it cannot hold."""
    if _exact_short_name(name) and name == name.upper():
        return b""
    text = _NOT_IN_LONG_NAME.sub("_", name).encode("utf-16-le")
    if len(text) % _LONG_NAME_PIECE:
        text += b"\0\0"
    checksum = 0
    for byte in short_name:
        checksum = ((checksum >> 1 | checksum << 7) + byte) & 0xFF
    entries = []
    for number, start in enumerate(range(0, len(text), _LONG_NAME_PIECE), 1):
        piece = text[start : start + _LONG_NAME_PIECE].ljust(_LONG_NAME_PIECE, b"\xff")
        last = 0x40 if start + _LONG_NAME_PIECE >= len(text) else 0
        fields = (number | last, piece[:10], _LONG_NAME, checksum, piece[10:22], piece[22:])
        entries.append(struct.pack("<B10sBxB12s2x4s", *fields))
    return b"".join(reversed(entries))


def short_names(names: Sequence[str]) -> list[bytes]:
    """An 8.3 name for each file of a directory: its own if that fits, else one like LONGNA~1."""
    exact = [_exact_short_name(name) for name in names]
    taken, tried = set(exact), Counter[tuple[str, str]]()
    chosen = []
    for name, short in zip(names, exact, strict=True):
        if short is None:
            base, extension = _shorten(name)
            while short is None or short in taken:
                tried[base[:6], extension] += 1
                tail = f"~{tried[base[:6], extension]}"
                short = _padded(base[: 8 - len(tail)] + tail, extension)
            taken.add(short)
        chosen.append(short)
    return chosen


def _exact_short_name(name: str) -> bytes | None:
    base, extension = _shorten(name)
    fits = name.isascii() and name.upper() == (f"{base}.{extension}" if extension else base)
    return _padded(base, extension) if fits else None


def _shorten(name: str) -> tuple[str, str]:
    letters = unicodedata.normalize("NFD", name).upper().replace(" ", "")
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    base, _, extension = plain.rpartition(".") if "." in plain else (plain, "", "")
    base = base.replace(".", "")
    return _NOT_IN_SHORT_NAME.sub("_", base[:8]), _NOT_IN_SHORT_NAME.sub("_", extension[:3])


def _padded(base: str, extension: str) -> bytes:
    return f"{base:8}{extension:3}".encode("ascii")
