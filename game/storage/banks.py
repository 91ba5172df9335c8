"""Two banks of bytes that survive a power cut: each a snapshot, then a journal of records.

Every change ends with one byte that makes it count. Until that byte is right, nothing that is
read back has been touched. records.py gives the bytes their meaning.
"""

import struct
import zlib
from dataclasses import dataclass
from enum import Enum

from lafortuna.device import Eeprom

BANK_SIZE = 2048
VERSION = 3

# Every version keeps this header, so that an older program can tell a newer save from damage.
_HEADER = struct.Struct("<4sBIHI")  # magic, version, generation, length, CRC-32
SNAPSHOT_LIMIT = BANK_SIZE - _HEADER.size - 1  # An end mark follows it.
_MAGIC = b"LFSU"
_CHECKED = slice(len(_MAGIC), _HEADER.size - 4)
_END = 0xFF
_LONGEST_RECORD = 255


class Condition(Enum):
    SOUND = "sound"
    BLANK = "blank"
    FOREIGN = "foreign"
    ORIGINAL = "original"  # foreign, but a game of the original FortunaSudoku
    DAMAGED = "damaged"
    NEWER = "newer"


@dataclass(frozen=True)
class Bank:
    index: int
    version: int
    generation: int
    snapshot: bytes
    records: tuple[bytes, ...]
    end: int | None  # where the next record goes, if the journal ends cleanly
    damaged: bool


def scan(image: bytes) -> tuple[Condition, Bank | None]:
    """The state of an EEPROM image, and its newest bank that can be read."""
    halves = [image[:BANK_SIZE], image[BANK_SIZE:]]
    found = [_read_bank(index, half) for index, half in enumerate(halves)]
    newest = max((bank for bank in found if bank), key=lambda bank: bank.generation, default=None)
    if any(bank and bank.version > VERSION for bank in found):
        return Condition.NEWER, None
    broken = [half for half, bank in zip(halves, found, strict=True) if not bank and _broken(half)]
    if newest:
        older = [half for half in broken if _HEADER.unpack_from(half)[2] == newest.generation - 1]
        lost = newest.damaged or len(broken) > len(older)
        return Condition.DAMAGED if lost else Condition.SOUND, newest
    if broken:
        return Condition.DAMAGED, None
    low, high = halves
    begun = high[1:].startswith(_MAGIC[1:])  # the very first save was cut short
    blank = not low.strip(b"\xff") and (begun or not high[len(_MAGIC) :].strip(b"\xff"))
    return Condition.BLANK if blank else Condition.FOREIGN, None


class BankWriter:
    def __init__(self, eeprom: Eeprom, newest: Bank | None, *, resume: bool) -> None:
        """Without `resume`, the newest bank is left as it is and takes no more records."""
        self._eeprom = eeprom
        # The first snapshot goes to the upper bank, since other programs keep their data low.
        self._index = newest.index if newest else 0
        self._generation = newest.generation if newest else 0
        # A journal is read as its header's version, so an older bank takes no new records. The
        # first change then upgrades the save, through a snapshot in the other bank.
        self._end = newest.end if newest and resume and newest.version == VERSION else None

    def has_room(self, record: bytes) -> bool:
        """Whether the journal can take this record. If it cannot, a snapshot is needed."""
        fits = self._end is not None and self._end + 2 + len(record) < BANK_SIZE
        return fits and len(record) <= _LONGEST_RECORD

    def append(self, record: bytes) -> None:
        assert self._end is not None
        body = bytes([len(record)]) + record
        self._write(self._end + 1, body + bytes([_END]))
        self._write(self._end, bytes([_check(body)]))
        self._end += 1 + len(body)

    def replace(self, snapshot: bytes) -> None:
        """Begin the other bank with this snapshot and an empty journal."""
        if len(snapshot) > SNAPSHOT_LIMIT:
            raise ValueError(f"a snapshot of {len(snapshot)} bytes does not fit in a bank")
        self._index ^= 1
        self._generation += 1
        fields = (_MAGIC, VERSION, self._generation, len(snapshot))
        crc = zlib.crc32(_HEADER.pack(*fields, 0)[_CHECKED] + snapshot)
        header = _HEADER.pack(*fields, crc)
        # A bank that lacks its first byte is unfinished, which tells a power cut from damage.
        self._write(0, bytes([_END]) + header[1:] + snapshot + bytes([_END]))
        self._write(0, header[:1])
        self._end = _HEADER.size + len(snapshot)

    def _write(self, offset: int, data: bytes) -> None:
        self._eeprom.write(self._index * BANK_SIZE + offset, data)


def _broken(half: bytes) -> bool:
    """Whether an unreadable bank was once finished: it has its magic, or all but a later byte."""
    right = sum(ours == theirs for ours, theirs in zip(_MAGIC[1:], half[1:], strict=False))
    return half[0] == _MAGIC[0] and right >= len(_MAGIC) - 2


def _read_bank(index: int, half: bytes) -> Bank | None:
    magic, version, generation, length, crc = _HEADER.unpack_from(half)
    offset = _HEADER.size + length
    snapshot = half[_HEADER.size : offset]
    if magic != _MAGIC or offset >= BANK_SIZE or zlib.crc32(half[_CHECKED] + snapshot) != crc:
        return None
    records: list[bytes] = []
    while half[offset] != _END:
        following = offset + 2 + half[min(offset + 1, BANK_SIZE - 1)]
        body = half[offset + 1 : following]
        if following >= BANK_SIZE or half[offset] != _check(body):
            # A cut spoils only the last record, and that has an end mark after it.
            damaged = following >= BANK_SIZE or half[following] != _END
            return Bank(index, version, generation, snapshot, tuple(records), None, damaged)
        records.append(body[1:])
        offset = following
    return Bank(index, version, generation, snapshot, tuple(records), offset, False)


def _check(body: bytes) -> int:
    """A remainder by a prime: any one flipped bit changes it, and it is never the end mark."""
    return int.from_bytes(body, "little") % 251
