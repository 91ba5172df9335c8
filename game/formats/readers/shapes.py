"""Recognises a grid in a document by its shape, whatever its key is."""

import re
from collections.abc import Sequence

from lafortuna.game.sudoku.puzzle import PuzzleError

from .cages import cell_numbers, position_of
from .cells import (
    FEWEST_GIVENS,
    LEAST_CELLS,
    digit_of,
    from_rows,
    from_values,
    is_sudoku_row,
    other_variant,
)
from .grids import is_rule, parse_row
from .tree import Node, meanings, whole_number

_PLACE = re.compile(r"(?i)[a-i]\d|r\dc\d|\d, ?\d")


def grid_in(node: Node) -> bytes | None:
    """The givens, or None if it does not look like a grid. A damaged grid raises PuzzleError."""
    items = _rows_unwrapped(node.items)
    if placed := _placed(node):
        digits = dict(zip(cell_numbers([position_of(p) for p, _ in placed]), placed, strict=True))
        return from_values([digits[cell][1] if cell in digits else "0" for cell in range(81)])
    if len(items) < 3:
        return None
    if len(items) >= LEAST_CELLS and all(map(_is_cell, items)):
        cells = _givens(items)
        return from_values(cells) if _are_cells(cells) else None
    if items[0].key and not all(item.key[:-1] == items[0].key[:-1] for item in items):
        return None  # but row1 to row9, or A to I, may be a grid
    if len(items) < LEAST_CELLS and sum(map(_is_row, items)) > min(len(items) - 1, 4):
        flat = iter(_givens([cell for item in items for cell in item.items]))
        rows = [[next(flat) for _ in item.items] for item in items]
    elif node.is_flat and len(items) < LEAST_CELLS and max(len(i.text) for i in items) > 3:
        rows = [_row(i.text) for i in items if len(i.text) == 9 or not is_rule(i.text)]
    else:
        if len(items) in (3, 9) and _are_boxes(node):
            raise PuzzleError("ambiguous: the cells are grouped in threes, by boxes or by rows")
        return None
    cells = [cell for row in rows for cell in row]
    by_boxes = "boxes" in meanings(node.key) or node.items[0].get("boxes")
    if by_boxes and len(cells) == 81 and _are_cells(cells):
        raise PuzzleError("the cells are listed box by box; list them row by row")
    square = len(rows) in (4, 6, 9, 12, 16, 25) and all(len(row) == len(rows) for row in rows)
    if square and len(rows) > 6 and sum(cell.isdigit() for cell in cells) > len(rows):
        return from_rows(rows)
    nearly = 5 <= len(rows) < LEAST_CELLS and sum(6 < len(row) < 12 for row in rows) > 4
    nearly |= all(map(is_sudoku_row, rows)) and len(rows) > 2
    small = square and ("puzzle" in meanings(node.key) or not node.key)
    return from_rows(rows) if (nearly or small) and _are_cells(cells) else None


def _rows_unwrapped(items: Sequence[Node]) -> Sequence[Node]:
    """Each row may be an object around its list of cells."""
    if len(items) != 9 or not all(item.is_object for item in items):
        return items
    rows = [row for item in items for row in item.items if row.items]
    if len(rows) != 9 or not all(len(row.items) == 9 for row in rows):
        return items
    texts = [cell.get_text("value") or cell.text for row in rows for cell in row.items]
    return rows if _are_cells(texts) else items


def _placed(node: Node) -> list[tuple[Node, str]]:
    """Digits that are listed with their places. Only its key tells a short list from other data."""
    items, keys = node.items, meanings(node.key)
    named = "fixed" in keys
    if (named or len(items) >= 9) and all(map(_is_placed_cell, items)):
        return list(zip([i.get("position") or i for i in items], _givens(items), strict=True))
    if FEWEST_GIVENS <= len(items) <= 81 and items[0].key and node.is_flat:
        # A full set of names is in order already, but numbers may have been sorted as text.
        is_place = str.isdigit if len(items) == 81 else _PLACE.fullmatch
        if all(is_place(item.key) for item in items) and _are_cells([i.text for i in items]):
            return [(Node(item.key), item.text) for item in items]
    if not all(len(i.items) == 3 and i.is_flat and not i.is_object for i in items):
        return []
    if named:
        return [(Node(children=item.items[:2]), item.items[2].text) for item in items]
    triples = ["".join(part.text for part in item.items) for item in items]
    places = {triple[:2] for triple in triples if re.fullmatch(r"\d\d[1-9]", triple)}
    if FEWEST_GIVENS <= len(places) == len(items) < 81 and keys.isdisjoint(("notes", "progress")):
        raise PuzzleError('this looks like [row, column, digit] lists; if so, call it "givens"')
    return []


def masks_in(node: Node) -> list[list[bool]]:
    """Each way to read it as 81 flags, such as those that mark the givens in a saved game."""
    if (listed := _listed_masks(node)) or len(node.items) not in (9, 81):
        return listed
    flags = node.items if node.is_flat else [flag for row in node.items for flag in row.items]
    known = not meanings(node.key).isdisjoint(("fixed", "editable"))
    words = ("true", "false", "0", "1") if known else ("true", "false")
    if len(flags) != 81 or not all(flag.text.lower() in words for flag in flags):
        return []
    return [[flag.is_set != ("editable" in meanings(node.key)) for flag in flags]]


def _listed_masks(node: Node) -> list[list[bool]]:
    """A list of the givens' places. Pairs are read both as [row, column] and as [x, y]."""
    listed = node.items if "fixed" in meanings(node.key) else ()
    cells = {whole_number(item) for item in listed}
    if 9 < len(cells) == len(listed) and cells <= set(range(81)):
        return [[cell in cells for cell in range(81)]]
    pairs = {tuple(map(whole_number, item.items)) for item in listed}
    if not pairs or any(len(pair) != 2 or None in pair for pair in pairs):
        return []
    base = int(any(9 in pair for pair in pairs))
    places = [(cell // 9 + base, cell % 9 + base) for cell in range(81)]
    return [[place[::order] in pairs for place in places] for order in (1, -1)]


def _row(text: str) -> list[str]:
    row = None if len(text) == 9 else parse_row(text)
    return row.cells if row else [cell.strip() for cell in text[:81]]


def _are_cells(texts: Sequence[str]) -> bool:
    cells = sum(digit_of(text.strip()) is not None for text in texts)
    return cells > 0.8 * len(texts) and any(map(str.strip, texts))


def _is_cell(node: Node) -> bool:
    if node.children is None:
        return len(node.text) < LEAST_CELLS
    if not all(item.key and len(item.text) < LEAST_CELLS for item in node.children):
        return False
    return all(len(item.items) < 11 for item in node.children) and not node.get("cells")


def _is_row(node: Node) -> bool:
    return len(node.items) > 3 and not node.is_object and all(map(_is_cell, node.items))


def _is_placed_cell(node: Node) -> bool:
    if not node.items or not _is_cell(node) or not node.get("value"):
        return False
    return bool(node.get("position") or (node.get("row") and node.get("column")))


def _are_boxes(node: Node) -> bool:
    level = [node]
    while level and all(len(item.items) in (3, 9) for item in level):
        level = [child for item in level for child in item.items]
    return len(level) == 81 and _are_cells([i.text if i.children is None else "no" for i in level])


def _givens(cells: Sequence[Node]) -> list[str]:
    """Where cells are objects that say which are given, a player's digits are left out."""
    if not any(cell.children for cell in cells):
        return [cell.text for cell in cells]
    for index, cell in enumerate(cells):
        region = next((whole_number(item) for item in cell.items if item.key == "region"), None)
        if len(cells) == 81 and region not in (None, index // 27 * 3 + index % 9 // 3):
            raise other_variant("jigsaw")
    if not any(cell.get("value") or cell.get("fixed") for cell in cells):
        _refuse_unknown_key(cells)
        return ["no"] * len(cells)
    marked = any(cell.get("fixed") for cell in cells)
    givens = []
    for cell in cells:
        fixed, editable = cell.get("fixed"), cell.get("editable")
        given = fixed.is_set if fixed else not marked and not (editable and editable.is_set)
        value = fixed.text if fixed and (whole_number(fixed) or 0) > 1 else cell.get_text("value")
        givens.append((value or cell.text or "0") if given else "0")
    return givens


def _refuse_unknown_key(cells: Sequence[Node]) -> None:
    """Where no key is known to hold the cells' digits, one that makes Sudoku rows probably does."""
    fields = [{item.key: item.text for item in cell.items} for cell in cells]
    for key in sorted(set().union(*fields))[:20] if len(cells) == 81 else ():
        texts = [field.get(key, "") for field in fields]
        enough = sum(bool(digit_of(text)) for text in texts) >= FEWEST_GIVENS
        if enough and all(is_sudoku_row(texts[start : start + 9]) for start in range(0, 81, 9)):
            raise PuzzleError(f'{key[:40]!r} looks like the digits; if so, call it "value"')
