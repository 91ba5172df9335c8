"""The PC's record of what the shim's shape cache holds. The shim only does as it is told."""

from collections import OrderedDict

CACHE_BYTES = 4096


class ShapeCache:
    """Places a shape in the first gap that fits, after dropping the least recently used ones."""

    def __init__(self) -> None:
        self._addresses: OrderedDict[bytes, int] = OrderedDict()
        self._in_use = bytearray(CACHE_BYTES)

    def __contains__(self, shape: bytes) -> bool:
        return shape in self._addresses

    def use(self, shape: bytes) -> int:
        """The address of a shape that is in the cache."""
        self._addresses.move_to_end(shape)
        return self._addresses[shape]

    def add(self, shape: bytes) -> int:
        """Find room for a shape and the END that follows it, and return its address."""
        size = len(shape) + 1
        while (address := self._in_use.find(bytes(size))) < 0:
            dropped, start = self._addresses.popitem(last=False)
            self._in_use[start : start + len(dropped) + 1] = bytes(len(dropped) + 1)
        self._in_use[address : address + size] = b"\1" * size
        self._addresses[shape] = address
        return address
