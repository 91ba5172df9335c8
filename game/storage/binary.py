"""Numbers and lists of bit fields, to and from bytes."""

from collections.abc import Iterable


class Reader:
    """Reads bytes that the given version of the save format wrote.

    Every method raises ValueError when the bytes run out or a value is out of range.
    """

    def __init__(self, data: bytes, version: int) -> None:
        self.version = version
        self._data = data
        self._offset = 0

    @property
    def remaining(self) -> int:
        return len(self._data) - self._offset

    def take(self, size: int) -> bytes:
        if size > self.remaining:
            raise ValueError("the save ends too soon")
        self._offset += size
        return self._data[self._offset - size : self._offset]

    def number(self, size: int = 1, within: range | None = None) -> int:
        value = int.from_bytes(self.take(size), "little")
        if within is not None and value not in within:
            raise ValueError(f"{value} is out of range")
        return value

    def varint(self) -> int:
        value = shift = 0
        while (byte := self.number()) & 0x80:
            value, shift = value | (byte & 0x7F) << shift, shift + 7
        return value | byte << shift

    def flag(self) -> bool:
        return bool(self.number(within=range(2)))

    def bit_fields(self, count: int, width: int) -> list[int]:
        packed = self.number((count * width + 7) // 8)
        return [packed >> index * width & (1 << width) - 1 for index in range(count)]


def number(value: int, size: int = 1) -> bytes:
    return value.to_bytes(size, "little")


def varint(value: int) -> bytes:
    """Seven bits a byte, lowest first. Bit 7 says that another byte follows."""
    return number(value) if value < 0x80 else number(value & 0x7F | 0x80) + varint(value >> 7)


def bit_fields(values: Iterable[int], width: int) -> bytes:
    fields = list(values)
    packed = sum(value << index * width for index, value in enumerate(fields))
    return number(packed, (len(fields) * width + 7) // 8)
