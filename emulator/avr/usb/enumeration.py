"""Enumerating a device in the order that Linux does.

These are generators. Each yields whenever it has to wait for the bus.
"""

import struct
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from .host import IN, TransferStatus, UsbHost

T = TypeVar("T")
Waiting = Generator[None, None, T]

BULK, INTERRUPT = 2, 3
PACKET_SIZES = (8, 16, 32, 64)
_DEVICE, _CONFIGURATION, _STRING, _INTERFACE, _ENDPOINT, _QUALIFIER = range(1, 7)
_SET_ADDRESS, _GET_DESCRIPTOR, _SET_CONFIGURATION = 5, 6, 9
_ADDRESS = 23
_US_ENGLISH = 0x0409
_DEBOUNCE_MS, _TIMEOUT_MS = 100, 5000
_FAILURES = {
    TransferStatus.PENDING: "the device never finished it",
    TransferStatus.STALLED: "the device stalled",
    TransferStatus.BABBLE: "the device sent more than was asked for",
}


class EnumerationError(Exception):
    """Says which request failed, and how."""


class Endpoint(NamedTuple):
    address: int
    kind: int
    packet_size: int
    interval: int


@dataclass
class Interface:
    number: int
    device_class: int
    subclass: int
    endpoints: list[Endpoint] = field(default_factory=list)
    extras: list[bytes] = field(default_factory=list)  # the descriptors that its class defines

    def endpoint(self, kind: int, direction: int) -> Endpoint | None:
        matching = (e for e in self.endpoints if (e.kind, e.address & IN) == (kind, direction))
        return next(matching, None)


class Request(NamedTuple):
    kind: int
    number: int
    value: int = 0
    target: int = 0  # wIndex
    length: int = 0


def ask(
    host: UsbHost, name: str, request: Request, data: bytes = b"", *, may_stall: bool = False
) -> Waiting[bytes]:
    transfer = host.control(struct.pack("<BBHHH", *request), data)
    deadline = host.time_ms + _TIMEOUT_MS
    while transfer.status is TransferStatus.PENDING and host.time_ms < deadline:
        yield
    status = transfer.status
    if status is TransferStatus.DONE or (may_stall and status is TransferStatus.STALLED):
        return transfer.data
    raise EnumerationError(f"{name}: {_FAILURES.get(status, 'the device did not answer')}")


def enumerate_device(host: UsbHost) -> Waiting[list[Interface]]:
    """Reset, address and configure the device. Returns its interfaces."""
    host.reset(_DEBOUNCE_MS)
    start = yield from ask(host, "the device descriptor", _get(_DEVICE, 64))
    if len(start) < 8 or start[7] not in PACKET_SIZES:
        raise EnumerationError("the device descriptor: it gives no valid packet size")
    host.reset()
    host.control_packet_size = start[7]
    yield from ask(host, "SET_ADDRESS", Request(0, _SET_ADDRESS, _ADDRESS))
    device = yield from _descriptor(host, "the device descriptor at its address", _DEVICE, 18)
    if device[3] >= 2:  # USB 2.0
        yield from ask(host, "the device qualifier", _get(_QUALIFIER, 10), may_stall=True)
    header = yield from _descriptor(host, "the configuration", _CONFIGURATION, 9)
    length = max(int.from_bytes(header[2:4], "little"), len(header))
    configuration = yield from _descriptor(host, "the configuration", _CONFIGURATION, length)
    interfaces = _read_interfaces(configuration)
    if strings := [index for index in device[14:17] if index]:
        yield from ask(host, "the list of languages", _get(_STRING, 255), may_stall=True)
    for index in strings:
        yield from ask(host, f"string {index}", _get(_STRING, 255, index), may_stall=True)
    yield from ask(host, "SET_CONFIGURATION", Request(0, _SET_CONFIGURATION, header[5]))
    return interfaces


def _get(kind: int, length: int, index: int = 0) -> Request:
    return Request(IN, _GET_DESCRIPTOR, kind << 8 | index, _US_ENGLISH if index else 0, length)


def _descriptor(host: UsbHost, name: str, kind: int, length: int) -> Waiting[bytes]:
    data = yield from ask(host, name, _get(kind, length))
    if len(data) < length:
        raise EnumerationError(f"{name}: the answer has {len(data)} bytes, not {length}")
    if data[1] != kind:
        raise EnumerationError(f"{name}: the answer is a descriptor of type {data[1]}, not {kind}")
    return data


def _read_interfaces(data: bytes) -> list[Interface]:
    interfaces: list[Interface] = []
    current = Interface(0, 0, 0)  # It collects whatever comes before the first real one.
    while data:
        length, kind = data[0], data[1:2]
        shortest = {bytes([_INTERFACE]): 9, bytes([_ENDPOINT]): 7}.get(kind, 2)
        if not shortest <= length <= len(data):
            raise EnumerationError("the configuration: a descriptor in it has the wrong length")
        descriptor, data = data[:length], data[length:]
        if descriptor[1] == _INTERFACE:
            current = Interface(descriptor[2], descriptor[5], descriptor[6])
            is_alternative = any(other.number == current.number for other in interfaces)
            if not is_alternative:
                interfaces.append(current)
        elif descriptor[1] == _ENDPOINT:
            address, attributes, size, interval = struct.unpack_from("<BBHB", descriptor, 2)
            if address & 0x0F:
                current.endpoints.append(Endpoint(address & 0x8F, attributes & 3, size, interval))
        else:
            current.extras.append(descriptor)
    return interfaces
