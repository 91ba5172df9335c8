"""How hard the reasoning is that a Killer needs, decided quickly."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import chain

from lafortuna.game.sudoku.logic.killer import rules
from lafortuna.game.sudoku.logic.killer.rules import Cages, Masks, Narrowing
from lafortuna.game.sudoku.puzzle import CancelCheck
from lafortuna.native.internal import Depth, propagate


class Grade(IntEnum):
    """In the order of the registry. Each allows those before it, and outies count as innies."""

    COMBINATIONS = 0  # cage combinations and singles
    LOCKED = 1
    ONE_INNIE = 2
    TWO_INNIES = 3
    THREE_INNIES = 4  # or a pair or triple
    MORE_INNIES = 5
    SEVERAL_CAGES = 6  # innies with outies, or the combinations of a whole unit


def narrow_by_grade(
    cages: Cages, masks: list[int], most: Grade, check_cancelled: CancelCheck
) -> Grade:
    """Narrow the masks as far as the grade `most` can, and return the hardest grade needed."""
    hardest = Grade.COMBINATIONS
    allowed = list(Grade)[: most + 1]
    while not solved(masks):
        check_cancelled()
        before = masks.copy()
        for grade in allowed:
            for cells, left in _narrowings(grade, cages, masks):
                for cell, mask in zip(cells, left, strict=True):
                    masks[cell] = mask
            # After a change, start again from the easiest grade. A grade below the hardest so far
            # cannot raise the result, so it is quicker to carry on past those.
            if masks != before and not Grade.COMBINATIONS < grade < hardest:
                hardest = max(hardest, grade)
                break
        else:
            break
    return hardest


def solved(masks: Masks) -> bool:
    return sum(map(int.bit_count, masks)) == len(masks)


def _narrowings(grade: Grade, cages: Cages, masks: list[int]) -> Iterator[Narrowing]:
    """What the grade's cage rules find. Its classic techniques are applied first, in C."""
    found: Iterator[tuple[Narrowing, *tuple[object, ...]]]
    match grade:
        case Grade.COMBINATIONS:
            masks[:] = propagate(masks, Depth.SINGLES)
            found = rules.cage_combinations(cages, masks)
        case Grade.LOCKED:
            masks[:] = propagate(masks, Depth.LOCKED)
            found = chain(rules.pointings(cages, masks), rules.claimings(cages, masks))
        case Grade.ONE_INNIE:
            found = rules.innies_and_outies(cages, masks, range(1, 2))
        case Grade.TWO_INNIES:
            found = rules.innies_and_outies(cages, masks, range(2, 3))
        case Grade.THREE_INNIES:
            masks[:] = propagate(masks, Depth.SUBSETS)
            found = rules.innies_and_outies(cages, masks, range(3, 4))
        case Grade.MORE_INNIES:
            found = rules.innies_and_outies(cages, masks, range(4, 6))
        case Grade.SEVERAL_CAGES:
            found = chain(
                rules.innies_and_outies(cages, masks, range(2, 5), mixed=True),
                rules.unit_combinations(cages, masks),
            )
    return (each[0] for each in found)
