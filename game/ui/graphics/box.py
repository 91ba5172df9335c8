"""Rectangles of pixels, and ways to divide them."""

from functools import lru_cache
from typing import NamedTuple


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: int, down: int | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: int, height: int) -> "Box":
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Box(x, y, width, height)

    def split_top(self, height: int) -> tuple["Box", "Box"]:
        """The top and the rest. A negative height is that of the rest."""
        height += self.height if height < 0 else 0
        rest = Box(self.x, self.y + height, self.width, self.height - height)
        return self._replace(height=height), rest

    def split_left(self, width: int) -> tuple["Box", "Box"]:
        """The left and the rest. A negative width is that of the rest."""
        width += self.width if width < 0 else 0
        rest = Box(self.x + width, self.y, self.width - width, self.height)
        return self._replace(width=width), rest

    def tiles(self, columns: int, rows: int, gap: int = 0) -> list["Box"]:
        """Equal parts, by rows."""
        return list(_tiles(self, columns, rows, gap))


@lru_cache(maxsize=256)
def _tiles(box: Box, columns: int, rows: int, gap: int) -> tuple[Box, ...]:
    across, down = (box.width + gap) // columns, (box.height + gap) // rows
    used = box.centred(across * columns - gap, down * rows - gap)
    return tuple(
        Box(used.x + column * across, used.y + row * down, across - gap, down - gap)
        for row in range(rows)
        for column in range(columns)
    )
