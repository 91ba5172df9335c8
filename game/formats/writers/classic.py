"""The formats that hold givens and no cages."""

import re

from lafortuna.game.sudoku.grid import grid_text

from .item import Item, UnfitError, title_line

_RULE = "------+-------+------\n"
_COMMENT_MARK = re.compile(r"(?<=\*)(?=/)|(?<=/)(?=\*)")


def line(item: Item) -> str:
    return f"{_cells(item)} # {item.title}\n" if item.title else f"{_cells(item)}\n"


def grid(item: Item) -> str:
    rows = [" ".join(f"{row[:3]}|{row[3:6]}|{row[6:]}") + "\n" for row in _rows(item)]
    return title_line(item) + _RULE.join("".join(rows[top : top + 3]) for top in (0, 3, 6))


def sdk(item: Item) -> str:
    return title_line(item, "#D ") + "\n".join(_rows(item)) + "\n"


def c_element(item: Item) -> str:
    rows = "".join(f"        {{{', '.join(row.replace('.', '0'))}}},\n" for row in _rows(item))
    # Not a // comment, which a title that ends in a backslash would carry on to the next line.
    comment = f"    /* {_COMMENT_MARK.sub(' ', item.title)} */\n" if item.title else ""
    return f"{comment}    {{\n{rows}    }},\n"


def _cells(item: Item) -> str:
    if item.puzzle.killer:
        raise UnfitError("cages")
    return grid_text(item.puzzle.givens)


def _rows(item: Item) -> list[str]:
    cells = _cells(item)
    return [cells[start : start + 9] for start in range(0, 81, 9)]
