"""Locked candidates: a digit that one unit confines to its crossing with another."""

from functools import partial

from lafortuna.game.sudoku.grid import DIGITS, UNIT_NAMES, UNITS
from lafortuna.game.sudoku.logic.cellsets import BOX_UNITS, IN_UNIT, LINE_UNITS, marks
from lafortuna.game.sudoku.logic.claims import OneOf
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Proof, say
from lafortuna.game.sudoku.logic.wording import conclusion, places_in, unit_kind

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
                prove = partial(_prove, digit, home, other, inside, victims)
                return Finding(prove, eliminations=marks(digit, victims))
    return None


def _prove(digit: int, home: int, other: int, inside: int, victims: int) -> Proof:
    places = marks(digit, inside)
    confined = say(places_in(home, digit, inside), OneOf(places), units=[home])
    reason = say(
        f"Whichever it is, that {digit} is in {UNIT_NAMES[other]}, which can have only one.",
        units=[other],
        pattern=places,
    )
    where = f"In {UNIT_NAMES[home]}, one digit's places all lie in one {unit_kind(other)}."
    sentences = confined, *conclusion(reason, marks(digit, victims))
    return Proof(where, frozenset(UNITS[home]), sentences)
