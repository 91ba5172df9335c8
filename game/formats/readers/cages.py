"""Recognises Killer cages by their shape, however their cells are named."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from lafortuna.game.sudoku.cages import UNSTATED, Cage
from lafortuna.game.sudoku.grid import EMPTY_GRID
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError

from .cells import other_variant
from .tree import Node, meanings, whole_number

Position = tuple[int, ...]  # a cell's number alone, or its row and column

_CELL_NAME = re.compile(r"[rR](\d)[cC](\d)")


def cages_in(node: Node) -> Puzzle | None:
    """A Killer without givens, or None if it is no list of cages. Damage raises PuzzleError."""
    items, named = node.items, "cages" in meanings(node.key)
    # wapringle/killer-sudoku writes (size, cages), and counts rows and columns from 1.
    size = whole_number(items[0]) if len(items) == 2 and not items[0].key else None
    sized = size is not None and any(map(is_cage, items[1].items))
    items = items[1].items if sized else items
    parts = [_parts(item, named) for item in items]
    count = sum(map(bool, parts))
    if not count or not (named or sized or (count > 1 and count > len(items) / 2)):
        return None
    if sized and size != 9:
        raise other_variant(f"a {size}x{size} grid")
    try:
        puzzle = _killer(parts, sized)
    except PuzzleError:
        if named or sized or count > 4:
            raise
        return None
    if not (named or sized or not node.key or len(puzzle.cage_of) == 81):
        raise PuzzleError(f'{node.key[:40]!r} looks like cages; if so, call it "cages"')
    return puzzle


def is_cage(node: Node) -> bool:
    return _parts(node, False) is not None


def _parts(node: Node, named: bool) -> tuple[Node, Node] | None:
    """The sum and the cells of what has the shape of a cage."""
    items = node.items
    if node.is_object:
        total, cells = node.get("sum"), node.get("cells")
        if not cells and (named or total) and not node.get("position"):
            cells = next((item for item in items if item.items), None)
        if not (total or named):
            return None
    elif len(items) == 2 and items[0].items and items[1].children is None:
        cells, total = items
    elif len(items) >= 2 and whole_number(items[0]) is not None:
        total, cells = items[0], items[1] if len(items) == 2 else Node(children=items[1:])
        if len(items) > 2 and any(whole_number(item) is not None for item in items[1:]):
            return None
    else:
        return None
    if cells and (names := _CELL_NAME.findall(cells.text)):
        cells = Node(children=[Node(f"r{row}c{column}") for row, column in names])
    if not cells or not 0 < len(cells.items) < 40 or not all(map(_is_position, cells.items)):
        return None
    return total or Node(), cells


def _is_position(node: Node) -> bool:
    if node.children is None:
        return bool(re.fullmatch(r"-?\d+(\.0*)?|[A-Za-z]\d+([cC]\d+)?|\d+, ?\d+", node.text))
    if node.get("row") and node.get("column"):
        return True
    parts = [part for item in node.children for part in item.children or [item]]
    pairs = len(node.children) == 2 and all(len(item.items) in (0, 2) for item in node.children)
    return pairs and all(whole_number(part) is not None for part in parts)


def _killer(parts: Sequence[tuple[Node, Node] | None], sized: bool) -> Puzzle:
    if None in parts:
        raise PuzzleError(f"cage {parts.index(None) + 1} is not a sum with a list of cells")
    cages = [part for part in parts if part]
    runs = sized or any(_is_run(c) or any(map(_is_run, c.items)) for _, c in cages)
    groups = [list(_positions(cells, runs)) for _, cells in cages]
    if sum(len(group[0]) == 2 for group in groups if group) > len(groups) / 2:
        # Among cages like [15, [6, 3], [7, 4]], [5, [8, 8]] has one cell and not two.
        groups = [[g[0] + g[1]] if list(map(len, g)) == [1, 1] else g for g in groups]
    numbers = iter(cell_numbers([place for group in groups for place in group], from_one=runs))
    totals = [_total(total) for total, _ in cages]
    pairs = zip(totals, groups, strict=True)
    return Puzzle(EMPTY_GRID, tuple(Cage(t, tuple(islice(numbers, len(g)))) for t, g in pairs))


def _total(node: Node) -> int:
    if (total := whole_number(node)) is None and node.is_set:
        raise PuzzleError(f"a cage has the sum {node.text[:20]!r}, not a number")
    return total or UNSTATED


def _is_run(node: Node) -> bool:
    return len(node.items) == 2 and bool(node.items[0].items) != bool(node.items[1].items)


def _positions(cells: Node, runs: bool) -> Iterator[Position]:
    """With `runs`, a row or a column may be (start, length), and a lone pair needs no list."""
    if not runs:
        yield from map(position_of, cells.items)
        return
    alone = _is_run(cells) or (cells.bracket == "(" and len(cells.items) == 2)
    for pair in [cells] if alone else cells.items:
        spans = [(*position_of(item), 1)[:2] for item in pair.items]
        if len(spans) != 2:
            yield position_of(pair)
            continue
        rows, columns = (range(start, start + min(length, 10)) for start, length in spans)
        yield from ((row, column) for row in rows for column in columns)


def position_of(node: Node) -> Position:
    if name := _CELL_NAME.fullmatch(node.text):
        row, column = int(name[1]), int(name[2])
        if row and column:
            return (row * 9 + column - 10,)
    row_node, column_node = node.get("row"), node.get("column")
    parts = [row_node, column_node] if row_node and column_node else node.items
    numbers = [whole_number(part) for part in parts or map(Node, node.text.split(","))]
    if None in numbers or len(numbers) > 2:
        raise PuzzleError(
            f"the cell {node.text[:20]!r} is not a number, [row, column] or like R1C2"
        )
    return tuple(number or 0 for number in numbers)


def cell_numbers(positions: Sequence[Position], *, from_one: bool = False) -> list[int]:
    """Cells from 0 to 80. Whether a source counts from 0 or from 1 shows in its extremes."""
    values = {value for position in positions for value in position}
    if all(len(position) == 1 for position in positions):
        if values == {row * 10 + column for row in range(1, 10) for column in range(1, 10)}:
            return [cell // 10 * 9 + cell % 10 - 10 for (cell,) in positions]
        base = int(values == set(range(1, 82)))
        if strays := [value for value in values if not base <= value < 81 + base]:
            raise PuzzleError(f"there is a cell {strays[0]}, but cells go from 0 to 80")
        return [cell - base for (cell,) in positions]
    if any(len(position) == 1 for position in positions):
        raise PuzzleError("some cells are one number, and others a row and a column")
    if len(values) in (4, 6, 12, 16) and len(set(positions)) == len(values) ** 2:
        raise other_variant(f"a {len(values)}x{len(values)} grid")
    if not (from_one or values & {0, 9}):
        raise PuzzleError("ambiguous: rows and columns could count from 0 or from 1; write R1C1")
    base = int(from_one or 0 not in values)
    if strays := [value for value in values if not base <= value < 9 + base]:
        raise PuzzleError(f"there is a row or column {strays[0]}, but they go {base} to {base + 8}")
    return [(row - base) * 9 + column - base for row, column in positions]


def cages_in_cells(grid: Node) -> Node | None:
    """The list of cages, where a grid's cells are objects that each name their cage."""
    cells = [cell for row in grid.items for cell in ([row] if len(grid.items) > 9 else row.items)]
    fields = [[i for i in cell.items if "cages" in meanings(i.key)] for cell in cells]
    if not any(item.is_set for cell in fields for item in cell):
        return None
    labels, sums = [], dict[str, str]()
    for cell in cells:
        label, total = cell.get_text("label") or ".", whole_number(Node(cell.get_text("total")))
        labels.append(label)
        if total and sums.setdefault(label, str(total)) != str(total):
            return Node("", [], fault=f"the cage {label[:20]!r} has several sums")
    if not sums or "." in sums or len(labels) != 81:
        return Node(
            "", [], fault="its cells belong to cages, but no list gives their cells and sums"
        )
    return cages_from_map(labels, sums)


def cage_node(total: str, cells: Iterable[str]) -> Node:
    return Node(children=[Node(total), Node(children=list(map(Node, cells)))])


def cages_from_map(labels: Sequence[str], sums: Mapping[str, str]) -> Node:
    """A list of cages, from each cell's label. A dot without a sum is outside every cage."""
    cells = defaultdict(list)
    for cell, label in enumerate(labels):
        if label != "." or label in sums:
            cells[label].append(str(cell))
    if missing := [label for label in cells if label not in sums]:
        fault = f"the map has a cage {missing[0][:20]!r}, but no sum is given for it"
        return Node("", [], "cages", fault=fault)
    return Node("", [cage_node(sums[label], cells[label]) for label in cells], "cages")
