"""Patterns that would give a second solution, so cannot arise in a puzzle that has just one."""

from collections.abc import Iterator
from itertools import combinations

from lafortuna.game.sudoku.grid import ALL_DIGITS, DIGITS, UNIT_NAMES, UNITS, digits_in, mask_of
from lafortuna.game.sudoku.logic.cellsets import (
    IN_UNIT,
    SEEN_FROM,
    cells_in,
    marks,
    marks_among,
    seen_by_all,
    set_of,
    two_candidate_cells,
)
from lafortuna.game.sudoku.logic.deduction import Candidate, Finding, summary
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.wording import cell_list, digit_list, few_cells

_LOOP_DIFFICULTY = {4: 0, 6: 0, 8: 1, 10: 4}  # by length
_UNITS_OF = [[unit for unit, cells in enumerate(UNITS) if cell in cells] for cell in range(81)]

# The candidates that go, the reason, any other cells it rests on, and what it adds to the rating.
_Escape = tuple[tuple[Candidate, ...], str, int, int]


def unique_rectangle(position: Position) -> Finding | None:
    return _unique(position, rectangle=True)


def unique_loop(position: Position) -> Finding | None:
    return _unique(position, rectangle=False)


def _unique(position: Position, rectangle: bool) -> Finding | None:
    found = []
    for loop, pair in _loops(position):
        spare = {cell: position.candidates[cell] & ~pair for cell in cells_in(loop)}
        spare = {cell: mask for cell, mask in spare.items() if mask}
        length = loop.bit_count()
        if rectangle != (length == 4):
            continue
        for victims, reason, others, extra in _escapes(position, spare, pair):
            where = cell_list(loop) if length == 4 else f"the loop of {length} cells"
            step = summary(
                "The puzzle has one solution. What would give these cells two?",
                f"With only {digit_list(pair)} in {where}, they could swap: "
                f"two solutions. {reason}",
                frozenset(cells_in(loop)),
                eliminations=victims,
                cells=frozenset(cells_in(loop | others)),
                pattern=marks_among(position, pair, loop),
                contrast=marks_among(position, ALL_DIGITS ^ pair, loop)
                + marks_among(position, ALL_DIGITS, others),
                difficulty=_LOOP_DIFFICULTY[length] + extra,
            )
            found.append(step)
    return min(found, key=lambda step: step.difficulty, default=None)


def _loops(position: Position) -> Iterator[tuple[int, int]]:
    """Cells where a pair of digits could swap, few of them with other candidates; and the pair."""
    masks, seen = position.candidates, set()
    for start in two_candidate_cells(position):
        pair = masks[start]
        one, other = digits_in(pair)
        room = position.places[one] & position.places[other]
        for loop in _close(position, room, (1 << start, 0)):
            if loop not in seen:
                seen.add(loop)
                yield loop, pair


def _close(
    position: Position, room: int, sides: tuple[int, int], crowded: tuple[int, ...] = ()
) -> Iterator[int]:
    """Add cells to the two sides until every unit has one of each, or none."""
    loop = sides[0] | sides[1]
    lone = next(
        (
            (cell, unit)
            for cell in cells_in(loop)
            for unit in _UNITS_OF[cell]
            if loop & IN_UNIT[unit] == 1 << cell
        ),
        None,
    )
    if lone is None:
        yield loop
    elif loop.bit_count() < max(_LOOP_DIFFICULTY):
        own, opposite = sides if sides[0] >> lone[0] & 1 else sides[::-1]
        for cell in cells_in(room & IN_UNIT[lone[1]] & ~loop):
            mask = position.candidates[cell]
            more = (*crowded, mask) if mask.bit_count() > 2 else crowded
            hopeless = len(more) > 2 and (len(set(more)) > 1 or more[0].bit_count() > 3)
            if not hopeless and not SEEN_FROM[cell] & opposite:
                yield from _close(position, room, (own, opposite | 1 << cell), more)


def bug(position: Position) -> Finding | None:
    """Bivalue Universal Grave: two candidates in every cell, and two places for each in a unit."""
    masks, places = position.candidates, list(position.places)
    spare = {}
    for cell, mask in enumerate(masks):
        if mask.bit_count() > 2:
            spare[cell] = sum(
                mask_of(digit)
                for digit in digits_in(mask)
                if all((places[digit] & IN_UNIT[unit]).bit_count() > 2 for unit in _UNITS_OF[cell])
            )
    for cell, mask in enumerate(masks):
        if mask and (mask & ~spare.get(cell, 0)).bit_count() != 2:
            return None
        for digit in digits_in(spare.get(cell, 0)):
            places[digit] ^= 1 << cell
    if not spare or any(
        (places[digit] & own).bit_count() not in (0, 2) for digit in DIGITS for own in IN_UNIT
    ):
        return None
    cells, shared = set_of(spare), ALL_DIGITS
    for cell, mask in spare.items():
        shared &= masks[cell] & ~mask
    for victims, reason, others, extra in _escapes(position, spare, shared):
        return summary(
            "Nearly every cell has two candidates. Look at what is left.",
            "Without the marked extras, all candidates would pair up in every cell and unit, "
            f"which never gives just one solution. {reason}",
            frozenset(spare),
            eliminations=victims,
            cells=frozenset(cells_in(cells | others)),
            pattern=tuple(Candidate(c, d) for c, mask in spare.items() for d in digits_in(mask)),
            contrast=marks_among(position, ALL_DIGITS, others),
            difficulty=extra + (len(spare) > 1),
        )
    return None


def _escapes(position: Position, spare: dict[int, int], shared: int) -> Iterator[_Escape]:
    """What follows if some cell must take one of its `spare` digits. All have the `shared` ones."""
    masks, places, cells, extras = position.candidates, position.places, set_of(spare), 0
    for mask in spare.values():
        extras |= mask
    if not extras:
        return
    if len(spare) == 1:
        reason = f"So {cell_list(cells)} must be {digit_list(extras, 'or')}."
        yield marks_among(position, ALL_DIGITS ^ extras, cells), reason, 0, 0
        return
    these = few_cells(cells, "one of the extras")
    if extras.bit_count() == 1:
        digit = extras.bit_length()
        if victims := places[digit] & seen_by_all(cells):
            reason = f"So {these} is {digit}, and no cell that sees them all can be."
            yield marks(digit, victims), reason, 0, 0
    for unit, own in enumerate(IN_UNIT):
        if cells & ~own:
            continue
        for digit in digits_in(shared) if len(spare) == 2 else ():
            if places[digit] & own == cells:
                gone = tuple(
                    Candidate(cell, other)
                    for cell, mask in spare.items()
                    for other in digits_in(masks[cell] & ~mask & ~mask_of(digit))
                )
                reason = (
                    f"{these} is the {digit} of {UNIT_NAMES[unit]}, so the other needs an extra."
                )
                yield gone, reason, 0, 0
        rest = [cell for cell in cells_in(own & ~cells) if masks[cell]]
        for size in range(1, min(len(rest), 5)):
            for group in combinations(rest, size):
                union, others = extras, set_of(group)
                for cell in group:
                    union |= masks[cell]
                if union.bit_count() == size + 1 and (
                    gone := marks_among(position, union, own & ~cells & ~others)
                ):
                    reason = (
                        f"So {these} takes an extra, and with {cell_list(others)} uses up "
                        f"{digit_list(union)} in {UNIT_NAMES[unit]}."
                    )
                    yield gone, reason, others, size
