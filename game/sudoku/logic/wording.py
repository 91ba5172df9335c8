"""Phrases that explanations share."""

from collections.abc import Iterable, Sequence

from lafortuna.game.sudoku.cages import UNSTATED, Cage
from lafortuna.game.sudoku.grid import UNIT_NAMES, cell_name, digits_in

from .cellsets import cells_in


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def cell_list(cells: int, joiner: str = "and") -> str:
    return listed(map(cell_name, cells_in(cells)), joiner)


def digit_list(mask: int, joiner: str = "and") -> str:
    return listed(digits_in(mask), joiner)


def cage_words(cage: Cage) -> str:
    total = "" if cage.total == UNSTATED else f"{cage.total} "
    return f"the {total}cage at {cell_name(cage.cells[0])}"


def line_list(lines: Sequence[int]) -> str:
    """Several rows, or several columns."""
    kind = UNIT_NAMES[lines[0]].split()[0]
    return f"{kind}s {listed(line % 9 + 1 for line in lines)}"


def few_cells(cells: int, otherwise: str = "the marked cells") -> str:
    """Their names, unless that would crowd the screen."""
    return cell_list(cells, "or") if cells.bit_count() <= 3 else otherwise
