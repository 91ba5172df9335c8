"""How hard the reasoning is that a Killer needs, decided quickly."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import chain

from lafortuna.game.sudoku.logic.killer import rules
from lafortuna.game.sudoku.logic.killer.rules import Cages, Masks, Narrowing
from lafortuna.game.sudoku.puzzle import CancelCheck
from lafortuna.native.internal import Depth, propagate


class Grade(IntEnum):
    """In the order of the registry. Each also allows those before it."""

    SQUEEZE = 0  # with singles
    LOCKED = 1
    ONE_LEFT_OVER = 2  # by the rule of 45
    TWO_LEFT_OVER = 3
    THREE_LEFT_OVER = 4  # or a pair or triple
    MORE_LEFT_OVER = 5
    INTERPLAY = 6  # of innies with outies, or of a unit's cages with each other


def settle(cages: Cages, masks: list[int], most: Grade, check_cancelled: CancelCheck) -> Grade:
    """Narrow the masks as far as this grade can. Gives the hardest grade that it took."""
    hardest = Grade.SQUEEZE
    allowed = list(Grade)[: most + 1]
    while not solved(masks):
        check_cancelled()
        before = masks.copy()
        for grade in allowed:
            for cells, left in _narrowings(grade, cages, masks):
                for cell, mask in zip(cells, left, strict=True):
                    masks[cell] = mask
            # Grades already needed may as well all have their turn, once squeezing is done.
            if masks != before and not Grade.SQUEEZE < grade < hardest:
                hardest = max(hardest, grade)
                break
        else:
            break
    return hardest


def solved(masks: Masks) -> bool:
    return sum(map(int.bit_count, masks)) == len(masks)


def _narrowings(grade: Grade, cages: Cages, masks: list[int]) -> Iterator[Narrowing]:
    """Those of the cages' rules. The classic ones are applied at once, in C."""
    found: Iterator[tuple[Narrowing, *tuple[object, ...]]]
    match grade:
        case Grade.SQUEEZE:
            masks[:] = propagate(masks, Depth.SINGLES)
            found = rules.squeezes(cages, masks)
        case Grade.LOCKED:
            masks[:] = propagate(masks, Depth.LOCKED)
            found = chain(rules.pointings(cages, masks), rules.claimings(cages, masks))
        case Grade.ONE_LEFT_OVER:
            found = rules.leftovers(cages, masks, range(1, 2))
        case Grade.TWO_LEFT_OVER:
            found = rules.leftovers(cages, masks, range(2, 3))
        case Grade.THREE_LEFT_OVER:
            masks[:] = propagate(masks, Depth.SUBSETS)
            found = rules.leftovers(cages, masks, range(3, 4))
        case Grade.MORE_LEFT_OVER:
            found = rules.leftovers(cages, masks, range(4, 6))
        case Grade.INTERPLAY:
            found = chain(
                rules.leftovers(cages, masks, range(2, 5), mixed=True),
                rules.unit_squeezes(cages, masks),
            )
    return (each[0] for each in found)
