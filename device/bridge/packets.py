"""Turning packets into bytes and back. docs/protocol.md has the format."""

import struct
from binascii import crc_hqx
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

VERSION = 2
MAGIC = b"LFSH"
MAX_PAYLOAD = 121
EEPROM_CHUNK = 64
FROM_PC, FROM_BOARD, END = 0xC5, 0xC6, 0x5C
PADDING = bytes(128)  # completes any packet that the shim is still waiting on

_OVERHEAD = 7
_STATUS = struct.Struct("<IBBBHB")
_EVENT = struct.Struct("<BbH")


class Kind(IntEnum):
    HELLO = 0x01
    POLL = 0x02
    READ = 0x03
    BOOTLOADER = 0x04
    BYE = 0x05
    BACKLIGHT = 0x11
    WRITE = 0x12
    DRAW = 0x13
    WELCOME = 0x81
    STATUS = 0x82
    DATA = 0x83


class Packet(NamedTuple):
    kind: int
    payload: bytes
    number: int = 0


class RawEvent(NamedTuple):
    code: int
    value: int
    age: int  # milliseconds before the status that carried it


class Status(NamedTuple):
    session: int
    next_packet: int
    token: int
    writing: bool
    write_failed: bool
    first_event: int
    events: list[RawEvent]


def pack(kind: int, payload: bytes = b"", number: int = 0, start: int = FROM_PC) -> bytes:
    if len(payload) > MAX_PAYLOAD:
        raise ValueError(f"a payload of {len(payload)} bytes is too long")
    body = bytes([len(payload), kind, number % 256]) + payload
    checksum = _fletcher16(body) if kind == Kind.DRAW else crc_hqx(body, 0xFFFF)
    return bytes([start]) + body + struct.pack("<HB", checksum, END)


def _fletcher16(data: bytes) -> int:
    return sum(accumulate(data)) % 256 << 8 | sum(data) % 256


def read_status(payload: bytes) -> Status | None:
    if len(payload) < _STATUS.size or (len(payload) - _STATUS.size) % _EVENT.size:
        return None
    session, next_packet, token, flags, clock, first = _STATUS.unpack_from(payload)
    events = [
        RawEvent(code, value, (clock - time) % 65536)
        for code, value, time in _EVENT.iter_unpack(payload[_STATUS.size :])
    ]
    return Status(session, next_packet, token, bool(flags & 1), bool(flags & 2), first, events)


class Unpacker:
    """Finds the good packets in a stream, whatever lies between them."""

    def __init__(self, start: int = FROM_BOARD) -> None:
        self._start = start
        self._buffer = b""

    def feed(self, data: bytes) -> list[Packet]:
        """Empty `data` means that the board is silent, so an unfinished packet is dropped."""
        buffer, packets = self._buffer + data, []
        at = buffer.find(self._start)
        while at >= 0:
            length = buffer[at + 1] if at + 1 < len(buffer) else 0
            end = at + length + _OVERHEAD
            if length <= MAX_PAYLOAD and end > len(buffer) and data:
                break
            if length <= MAX_PAYLOAD and end <= len(buffer):
                packet = Packet(buffer[at + 2], buffer[at + 4 : end - 3], buffer[at + 3])
                if pack(*packet, self._start) == buffer[at:end]:
                    packets.append(packet)
                    at = end - 1
            at = buffer.find(self._start, at + 1)
        self._buffer = buffer[at:] if at >= 0 else b""
        return packets
