"""A configuration's interfaces and endpoints, in the form that usbredir wants."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

_INTERFACE, _ENDPOINT = 4, 5
_SLOTS = 32
_CONTROL, _UNUSED = 0, 255


class Endpoint(NamedTuple):
    transfer_type: int
    interval: int
    interface: int
    packet_size: int


class Layout:
    """Read from a configuration descriptor. Without one, there is only the control endpoint."""

    def __init__(self, configuration: bytes = b"") -> None:
        self._interfaces: list[tuple[int, ...]] = []  # number, class, subclass and protocol
        self.endpoints = dict.fromkeys((0x00, 0x80), Endpoint(_CONTROL, 0, 0, 64))
        interface = 0
        for descriptor in _split(configuration):
            if descriptor[1] == _INTERFACE and len(descriptor) >= 9:
                interface = descriptor[2]
                if descriptor[3] == 0 and len(self._interfaces) < _SLOTS:
                    self._interfaces.append((interface, *descriptor[5:8]))
            elif descriptor[1] == _ENDPOINT and len(descriptor) >= 7:
                address, attributes, size, interval = struct.unpack_from("<BBHB", descriptor, 2)
                self.endpoints.setdefault(
                    address, Endpoint(attributes & 3, interval, interface, size)
                )

    def interface_info(self) -> bytes:
        columns = (bytes(row[index] for row in self._interfaces) for index in range(4))
        count = struct.pack("<I", len(self._interfaces))
        return count + b"".join(column.ljust(_SLOTS, b"\0") for column in columns)

    def endpoint_info(self) -> bytes:
        addresses = [*range(0x00, 0x10), *range(0x80, 0x90)]
        rows = [self.endpoints.get(address, Endpoint(_UNUSED, 0, 0, 0)) for address in addresses]
        return struct.pack("<96B32H", *(row[index] for index in range(4) for row in rows))


def _split(descriptors: bytes) -> Iterator[bytes]:
    while len(descriptors) >= 2 and descriptors[0] >= 2:
        yield descriptors[: descriptors[0]]
        descriptors = descriptors[descriptors[0] :]
