"""The PC's record of what the shim's shape cache holds. The shim only does as it is told."""

from collections import Counter

CACHE_BYTES = 4864  # as in shim/core/instructions.h
_USES_BEFORE_HALVING = 8192


class ShapeCache:
    """Keeps the shapes that are drawn most often.

    A screen often has more shapes than fit, and uses them in turn. Keeping the most recent ones
    would then drop each just before it is needed again.
    """

    def __init__(self) -> None:
        self.addresses: dict[bytes, int] = {}
        self._in_use = bytearray(CACHE_BYTES)
        self._uses = Counter[bytes]()  # of all recent shapes, cached or not
        self._total_uses = 0
        self._rarest_last: list[bytes] = []

    def begin_frame(self, shapes: list[bytes], weight: int, *, new_screen: bool) -> None:
        """Count the shapes that a frame is about to draw, each `weight` times. Old uses fade."""
        if new_screen:
            self._uses, self._total_uses = Counter(), 0
        elif self._total_uses > _USES_BEFORE_HALVING:
            self._uses = +Counter({shape: uses // 2 for shape, uses in self._uses.items()})
            self._total_uses //= 2
        self._uses.update(shapes * weight)
        self._total_uses += len(shapes)
        self._rarest_last = sorted(self.addresses, key=self._uses.__getitem__, reverse=True)

    def add(self, shape: bytes) -> int | None:
        """Returns the shape's new address, or None if those in the cache deserve it more."""
        size = len(shape) + 1  # an END follows it
        while (address := self._in_use.find(bytes(size))) < 0:
            # Storing takes time too, so a small lead is not enough.
            rarest = self._rarest_last
            if not rarest or 3 * self._uses[rarest[-1]] >= 2 * self._uses[shape]:
                return None
            self._drop(rarest.pop())
        self._in_use[address : address + size] = b"\1" * size
        self.addresses[shape] = address
        return address

    def _drop(self, shape: bytes) -> None:
        start, size = self.addresses.pop(shape), len(shape) + 1
        self._in_use[start : start + size] = bytes(size)
