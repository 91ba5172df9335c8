"""What a document's shape cannot tell: variant rules, and the habits of particular programs."""

import re
from collections.abc import Callable
from functools import lru_cache

from lafortuna.game.sudoku.grid import BOXES
from lafortuna.game.sudoku.puzzle import PuzzleError

from .cages import cage_node, cages_from_map, cell_numbers, position_of
from .cells import other_variant
from .tree import Node, meanings

_RULES = (
    "thermo|arrow|diagonal|jigsaw|anti.?(k|d)|disjoint|(non.?)?consecutive|little.?killer|sandwich"
    "|kropki|whisper|renban|palindrome|windoku|hyper.?sudoku|samurai|irregular|sky_?scraper"
    "|x.?sudoku|sudoku.?x\\b|even.?odd|odd.?even|greater.?than|extra.?region|knight|mathdoku|kenken"
)
_RULE_KEY = re.compile(rf"(?i)(?:is|has|use)?_?(?:{_RULES}|regions?$|xv$)")
_RULE_TEXT = re.compile(rf"(?i)\b(?:{_RULES})\w*|^(?:x|xv|hyper)$")
_ORDINARY = re.compile(
    r"(?i).*(classic|standard|normal|regular|plain|default|vanilla|basic|traditional|killer|9x9"
    r"|easy|medium|hard|expert).*|sudoku|[^a-z]*"
)
_SUDOKUPAD_KEYS = {"ce": "cells", "ca": "cages", "re": "regions", "v": "value", "t": "title"}
_SUDOKUPAD_KEYS |= {"l": "lines", "a": "arrows", "o": "overlays", "u": "underlays"}
# In f-puzzles and SudokuPad, any other key that holds a list, an object or true adds a rule.
_HARMLESS = {"grid", "killercage", "solution", "tags", "metadata", "text", "highlightConflicts"}
_HARMLESS |= {"disabledlogic", "truecandidatesoptions", "cells", "cages", "regions", "settings"}


def rule_in(node: Node, in_kind: bool = False) -> str:
    """The name of a variant rule that this child of an object states, if it states one."""
    if not node.is_set:
        return ""
    if is_rule_key(node.key) and not _is_standard_regions(node):
        return node.key
    in_kind = in_kind or "kind" in meanings(node.key)
    if in_kind and (rule := _RULE_TEXT.search(node.text[:2000])):
        return rule[0]
    if in_kind and re.search(f"(?i){_RULES}", node.key[:100]):
        return node.key
    return next(filter(None, (rule_in(item, in_kind) for item in node.items)), "")


def unknown_variant(node: Node) -> str:
    """Beside the puzzle itself, a "variant" is a rule even if it has a name that is new to us."""
    names = (item.text for item in node.items if item.key.lower() == "variant" and item.is_set)
    return next((name for name in names if not _ORDINARY.fullmatch(name[:100])), "")


@lru_cache(maxsize=1024)
def is_rule_key(key: str) -> bool:
    return bool(_RULE_KEY.match(key))


def _is_standard_regions(node: Node) -> bool:
    if not node.key.lower().startswith("region"):
        return False
    labels = _labels(node)
    try:
        if len(labels) == 81:
            regions = [[cell for cell in range(81) if labels[cell] == n] for n in set(labels)]
        else:
            cells = cell_numbers([position_of(cell) for part in node.items for cell in part.items])
            regions = [sorted(cells[start : start + 9]) for start in range(0, len(cells), 9)]
    except PuzzleError:
        return False
    return not regions or sorted(map(tuple, regions)) == sorted(BOXES)


def _labels(node: Node) -> list[str]:
    """The 81 labels of a map, from a string, rows or a flat list."""
    if not node.items:
        return list("".join(node.text.split()))
    if len(node.items) == 9 and node.is_flat:
        return [label for row in node.items for label in "".join(row.text.split())]
    cells = [cell for row in node.items for cell in row.items or [row]]
    return [cell.text for cell in cells] if all(cell.text for cell in cells) else []


def _refuse_extras(node: Node) -> None:
    rules = [i.key for i in node.items if (i.items or i.text == "true") and i.key not in _HARMLESS]
    if rules:
        raise other_variant(", ".join(repr(rule[:40]) for rule in rules[:5]))


def _has_cell_objects(grid: Node | None) -> bool:
    rows = grid.items if grid else ()
    return len(rows) > 3 and all(
        row.children is not None
        and not any(cell.key or cell.text.strip(",") for cell in row.items)
        and all(item.key for cell in row.items for item in cell.items)
        for row in rows
    )


def _f_puzzles(node: Node) -> Node | None:
    """A digit is a given only where the cell says so."""
    fields = {item.key: item for item in node.items}
    if fields.keys().isdisjoint(("size", "killercage")) or not _has_cell_objects(
        fields.get("grid")
    ):
        return None
    grid = fields["grid"]
    keys = {item.key for row in grid.items for cell in row.items for item in cell.items}
    if any(meanings(key) & {"fixed", "editable"} for key in keys - {"given"}):
        return None  # some other program's
    _refuse_extras(node)
    not_given = Node("false", key="given")
    rows = [
        Node(children=[Node(children=[*c.items, not_given]) for c in r.items]) for r in grid.items
    ]
    fields["grid"] = grid._replace(children=rows)
    return node._replace(children=list(fields.values()))


def _sudokupad(node: Node) -> Node | None:
    """Its links shorten keys and leave out empty cells. Cages without cells hold the title."""
    if not any(item.key in ("ce", "cells") and _has_cell_objects(item) for item in node.items):
        return None
    if not any(
        item.key in ("re", "regions", "ca", "cages", "cs", "cellSize") for item in node.items
    ):
        return None
    fields = {item.key: item for item in _renamed(node).items}
    _refuse_extras(Node(children=list(fields.values())))
    rows = fields["cells"].items
    padded = [[c.get_text("value") or "0" for c in r.items] + ["0"] * len(rows) for r in rows]
    grid = [Node(children=list(map(Node, row[: len(rows)]))) for row in padded]
    fields["cells"] = Node("", grid, "givens", node.line)
    cages = []
    for cage in fields.get("cages", Node()).items:
        key, _, text = cage.get_text("value").partition(": ")
        if (cells := cage.get("cells")) and cells.items:
            names = [f"r{p[0] + 1}c{p[-1] + 1}" for p in map(position_of, cells.items)]
            cages.append(cage_node(key or "0", names))
        elif text:
            fields[key] = Node(text, key=key)
    fields["cages"] = Node("", cages, "cages")
    fields |= {item.key: item for item in fields.pop("metadata", Node()).items}
    return node._replace(children=list(fields.values()))


def _renamed(node: Node) -> Node:
    children = node.children and list(map(_renamed, node.children))
    return node._replace(key=_SUDOKUPAD_KEYS.get(node.key, node.key), children=children)


def _cage_map(node: Node) -> Node | None:
    """Each cell holds its cage's label, and the sums stand apart, by label or in order."""
    sums = node.get("sum")
    if not sums or len(sums.items) < 9 or not sums.is_flat:
        return None
    maps = (i for i in node.items if i is not sums and len(_labels(i)) == 81)
    if not (found := next((i for i in maps if len(set(_labels(i))) > 10), None)):
        return None
    labels = _labels(found)
    order = sorted(set(labels), key=lambda label: (len(label), label.swapcase()))
    keys = [item.key for item in sums.items] if sums.items[0].key else order
    if len(keys) != len(sums.items):
        raise PuzzleError(f"the map has {len(order)} cages, but there are {len(sums.items)} sums")
    cages = cages_from_map(labels, {k: i.text for k, i in zip(keys, sums.items, strict=True)})
    rest = [item for item in node.items if item is not sums and item is not found]
    return node._replace(children=[*rest, cages._replace(line=found.line)])


def _columns(node: Node) -> Node | None:
    """pandas writes a table as columns, or as the columns' names beside rows of data."""
    fields = {item.key: item.items for item in node.items}
    if "columns" in fields and "data" in fields:
        names, rows = [name.text for name in fields["columns"]], [r.items for r in fields["data"]]
    elif len(set(map(len, fields.values()))) == 1 and all(item.is_flat for item in node.items):
        names, rows = list(fields), list(zip(*fields.values(), strict=True))
    else:
        return None
    columns = [index for index, name in enumerate(names) if "puzzle" in meanings(name)]
    if not columns or not rows or len(rows[0]) != len(names) or len(rows[0][columns[0]].text) < 40:
        return None
    records = [[c._replace(key=k) for k, c in zip(names, row, strict=False)] for row in rows]
    return node._replace(children=[Node(children=record) for record in records])


# Each of these rewrites an object that it recognises into a plainer one, or returns None.
DIALECTS: list[Callable[[Node], Node | None]] = [_f_puzzles, _sudokupad, _cage_map, _columns]
