"""The outline of a group of cells, worked out one cell at a time."""

from collections.abc import Container, Iterator

from lafortuna.game.ui.graphics.box import Box

# The steps, across and down, that lead from a cell to the cells of its group around it.
Neighbours = frozenset[tuple[int, int]]


def neighbours(cell: int, group: Container[int]) -> Neighbours:
    row, column = divmod(cell, 9)
    return frozenset(
        (across, down)
        for across in (-1, 0, 1)
        for down in (-1, 0, 1)
        if 0 <= column + across < 9 and 9 * (row + down) + column + across in group
    )


def edges(box: Box, joined: Neighbours, inset: int, reach: int = 0) -> Iterator[Box]:
    """Lines a pixel wide. Where the group goes on, they run `reach` pixels past the cell."""
    for side in (-1, 1):
        for x, y, length in _lines(box.width, joined, side, inset, reach):
            yield Box(box.x + x, box.y + y, length, 1)
        flipped = frozenset((down, across) for across, down in joined)
        for y, x, length in _lines(box.width, flipped, side, inset, reach):
            yield Box(box.x + x, box.y + y, 1, length)


def _lines(
    size: int, joined: Neighbours, side: int, inset: int, reach: int
) -> Iterator[tuple[int, int, int]]:
    """The x, y and length of each line along the top (-1) or the bottom (1) of a cell."""
    y = inset if side < 0 else size - 1 - inset
    left, right = (-1, 0) in joined, (1, 0) in joined
    if (0, side) not in joined:
        start = -reach if left else inset
        yield start, y, (size + reach if right else size - inset) - start
        return
    # The outline only turns a corner here, round a diagonal cell that is not in the group.
    if left and (-1, side) not in joined:
        yield -reach, y, inset + 1 + reach
    if right and (1, side) not in joined:
        yield size - 1 - inset, y, inset + 1 + reach
