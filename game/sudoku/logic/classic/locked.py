"""Locked candidates: a digit that one unit confines to its crossing with another."""

from lafortuna.game.sudoku.grid import DIGITS, UNIT_NAMES, UNITS
from lafortuna.game.sudoku.logic.cellsets import BOX_UNITS, IN_UNIT, LINE_UNITS, cells_in, marks
from lafortuna.game.sudoku.logic.deduction import Finding, summary
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.wording import cell_list

_BOX_AND_LINE = [
    (box, line) for box in BOX_UNITS for line in LINE_UNITS if IN_UNIT[box] & IN_UNIT[line]
]
_LINE_AND_BOX = sorted((line, box) for box, line in _BOX_AND_LINE)


def pointing(position: Position) -> Finding | None:
    return _locked(position, _BOX_AND_LINE)


def claiming(position: Position) -> Finding | None:
    return _locked(position, _LINE_AND_BOX)


def _locked(position: Position, crossings: list[tuple[int, int]]) -> Finding | None:
    for digit in DIGITS:
        places = position.places[digit]
        for home, other in crossings if places else ():
            inside = places & IN_UNIT[home]
            if not inside or inside & ~IN_UNIT[other]:
                continue
            if victims := places & IN_UNIT[other] & ~inside:
                return summary(
                    f"In {UNIT_NAMES[home]}, one digit's places all lie close together.",
                    f"In {UNIT_NAMES[home]}, {digit} can only go in {cell_list(inside, 'or')}. "
                    f"Whichever it is, that is also the {digit} of {UNIT_NAMES[other]}, "
                    f"so no other cell in {UNIT_NAMES[other]} can be {digit}.",
                    frozenset(UNITS[home]),
                    eliminations=marks(digit, victims),
                    cells=frozenset(cells_in(inside)),
                    pattern=marks(digit, inside),
                )
    return None
