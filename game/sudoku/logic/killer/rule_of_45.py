"""Every unit totals 45, which gives the sum of the cells that its cages leave over."""

from enum import Enum, auto

from lafortuna.game.sudoku.grid import UNIT_NAMES, UNITS
from lafortuna.game.sudoku.logic.cellsets import BOX_UNITS, cells_in, set_of
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.wording import cell_list, line_list, listed

from .regions import UNIT_TOTAL, Balance
from .rules import leftovers
from .steps import narrowing_step


class Side(Enum):
    """Where the empty cells that are left over lie."""

    INSIDE = auto()
    OUTSIDE = auto()
    BOTH = auto()


def rule_of_45(position: Position, sizes: range, side: Side) -> Finding | None:
    mixed = side is Side.BOTH
    for narrowing, balance, total in leftovers(position.puzzle.cages, position.masks, sizes, mixed):
        empty = set_of(narrowing.cells)
        innies, outies = balance.innies & empty, balance.outies & empty
        if not mixed and bool(innies) != (side is Side.INSIDE):
            continue
        return narrowing_step(
            position,
            narrowing,
            f"Use the rule of 45 on {_region_name(balance.units)}.",
            _arithmetic(position, balance, innies, outies, total),
            (cell for unit in balance.units for cell in UNITS[unit]),
            cells=cells_in(balance.innies | balance.outies),
        )
    return None


def _arithmetic(position: Position, balance: Balance, innies: int, outies: int, total: int) -> str:
    whole, several = UNIT_TOTAL * len(balance.units), len(balance.units) in range(2, 9)
    inside, outside = (
        sum(position.masks[cell].bit_length() for cell in cells_in(cells))
        for cells in (balance.innies ^ innies, balance.outies ^ outies)
    )
    them = "them" if several else "it"
    if not balance.outies:
        cages = f"wholly in {them}"
    elif balance.innies:
        cages = f"mostly in {them}"
    else:
        cages = f"that cover {them}"
    text = (
        f"{_region_name(balance.units).capitalize()} total{'' if several else 's'} {whole}, "
        f"and the cages {cages} make {balance.caged}."
    )
    text += f" Other digits inside make {inside}." if inside else ""
    text += f" Their digits outside make {outside}." if outside else ""
    terms = [whole, -balance.caged, -inside, outside]
    if not innies:
        terms = [balance.caged, -whole, inside, -outside]
    elif outies and total < 0:  # a difference reads best with the larger side first
        innies, outies, total = outies, innies, -total
        terms = [balance.caged, -whole, inside, -outside]
    shown = "".join(f" {'+' if term > 0 else '-'} {abs(term)}" for term in terms if term)[3:]
    if innies and outies:
        return f"{text} So {_added(innies)} exceeds {_added(outies)} by {shown} = {total}."
    return f"{text} That leaves {shown} = {total} for {cell_list(innies | outies)}."


def _added(cells: int) -> str:
    return " + ".join(cell_list(1 << cell) for cell in cells_in(cells))


def _region_name(units: tuple[int, ...]) -> str:
    if len(units) == 1:
        return UNIT_NAMES[units[0]]
    if len(units) == 9:
        return "the grid"
    if units[0] in BOX_UNITS:
        return f"boxes {listed(unit % 9 + 1 for unit in units)}"
    return line_list(units)
