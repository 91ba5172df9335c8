"""What some cells of a Killer add up to, by their cages and by the rule of 45."""

from typing import NamedTuple

from .board import Board
from .grid import UNITS


class Part(NamedTuple):
    cells: frozenset[int]
    total: int


class Sums(NamedTuple):
    known: int  # of the digits, and of the cages whose empty cells are all among the cells
    unknown: frozenset[int]  # the other empty cells, which are the innies
    total: int | None  # of all the cells, if that can be told
    outies: Part | None  # the empty cells outside that share a cage with an innie


def sums_of(board: Board, cells: frozenset[int]) -> Sums:
    known, unknown = _by_cages(board, cells)
    total = _total(board, cells)
    cages = {board.puzzle.cage_of.get(cell) for cell in unknown}
    if total is None or not unknown or not all(cage and cage.total for cage in cages):
        return Sums(known, unknown, total, None)
    whole = frozenset(
        cell for cage in cages if cage for cell in cage.cells if not board.cells[cell]
    )
    outies = Part(whole - cells, _by_cages(board, whole)[0] - (total - known))
    return Sums(known, unknown, total, outies)


def _total(board: Board, cells: frozenset[int]) -> int | None:
    """Whole rows, columns or boxes count 45 each, and cages must account for the rest."""
    for units in ((), UNITS[:9], UNITS[9:18], UNITS[18:]):
        whole = [unit for unit in units if cells.issuperset(unit)]
        known, unknown = _by_cages(board, cells.difference(*whole))
        if not unknown:
            return 45 * len(whole) + known
    return None


def _by_cages(board: Board, cells: frozenset[int]) -> tuple[int, frozenset[int]]:
    total = sum(board.cells[cell] for cell in cells)
    unknown = frozenset(cell for cell in cells if not board.cells[cell])
    for cage in board.puzzle.cages:
        empty = {cell for cell in cage.cells if not board.cells[cell]}
        if cage.total and empty and empty <= unknown:
            total += cage.total - sum(board.cells[cell] for cell in cage.cells)
            unknown -= empty
    return total, unknown
