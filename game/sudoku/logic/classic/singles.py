"""A digit with one place left, or a cell with one digit left."""

from lafortuna.game.sudoku.grid import BOXES, DIGITS, UNIT_NAMES, UNITS, cell_name, digits_in
from lafortuna.game.sudoku.logic.cellsets import BOX_UNITS, BOXES_FIRST, IN_UNIT
from lafortuna.game.sudoku.logic.deduction import Candidate, Finding, summary
from lafortuna.game.sudoku.logic.position import Position


def full_house(position: Position) -> Finding | None:
    empty = 0
    for places in position.places:
        empty |= places
    for unit in BOXES_FIRST:
        if (last := empty & IN_UNIT[unit]).bit_count() != 1:
            continue
        cell, name, region = last.bit_length() - 1, UNIT_NAMES[unit], frozenset(UNITS[unit])
        digit = digits_in(position.candidates[cell])[0]
        return summary(
            f"Look at {name}: it is nearly full.",
            f"{cell_name(cell)} is the last empty cell in {name}, and only {digit} is missing.",
            region,
            placements=(Candidate(cell, digit),),
            cells=region - {cell},
        )
    return None


def hidden_single(position: Position) -> Finding | None:
    for unit in BOXES_FIRST:
        for digit in DIGITS:
            if (places := position.places[digit] & IN_UNIT[unit]).bit_count() != 1:
                continue
            cell, name = places.bit_length() - 1, UNIT_NAMES[unit]
            return summary(
                f"One digit has just one place left in {name}.",
                f"{name.capitalize()} needs the digit {digit}, and every other cell there is "
                f"filled or ruled out. So {cell_name(cell)} is {digit}.",
                frozenset(UNITS[unit]),
                placements=(Candidate(cell, digit),),
                cells=_blockers(position, unit, cell, digit),
                difficulty=unit not in BOX_UNITS,
            )
    return None


def _blockers(position: Position, unit: int, cell: int, digit: int) -> frozenset[int]:
    """A few cells that hold the digit, and between them keep it from the rest of the unit."""
    peers = position.puzzle.peers
    rest = {other for other in UNITS[unit] if not position.cells[other]} - {cell}
    holders = [other for other, held in enumerate(position.cells) if held == digit]
    chosen = set()
    while useful := [holder for holder in holders if peers[holder] & rest]:
        best = max(useful, key=lambda holder: len(peers[holder] & rest))
        chosen.add(best)
        rest -= peers[best]
    return frozenset(chosen)


def naked_single(position: Position) -> Finding | None:
    for cell, mask in enumerate(position.candidates):
        if mask.bit_count() != 1:
            continue
        (digit,) = digits_in(mask)
        box = cell // 27 * 3 + cell % 9 // 3
        holders = {position.cells[peer]: peer for peer in sorted(position.puzzle.peers[cell])}
        holders.pop(0, None)
        earlier = "" if len(holders) == 8 else ", or was ruled out earlier"
        return summary(
            f"One cell in box {box + 1} has just one digit left.",
            f"Every digit but {digit} is already in a cell that {cell_name(cell)} sees{earlier}. "
            f"So {cell_name(cell)} is {digit}.",
            frozenset(BOXES[box]),
            placements=(Candidate(cell, digit),),
            cells=frozenset(holders.values()),
        )
    return None
