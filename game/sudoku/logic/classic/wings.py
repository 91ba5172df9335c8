"""Wings: a few cells, of which one must hold a certain digit."""

from collections.abc import Iterator
from itertools import combinations

from lafortuna.game.sudoku.grid import ALL_DIGITS, UNIT_NAMES, UNITS, cell_name, digits_in, mask_of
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
from lafortuna.game.sudoku.logic.deduction import Candidate, Finding, Link, summary
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.wording import cell_list, digit_list, few_cells

from .subsets import groups_in


def xy_wing(position: Position) -> Finding | None:
    return _pivot_wing(position, pivot_size=2)


def xyz_wing(position: Position) -> Finding | None:
    return _pivot_wing(position, pivot_size=3)


def _pivot_wing(position: Position, pivot_size: int) -> Finding | None:
    masks, pairs = position.candidates, set_of(two_candidate_cells(position))
    for pivot, mask in enumerate(masks):
        if mask.bit_count() != pivot_size:
            continue
        for one, other in combinations(cells_in(pairs & SEEN_FROM[pivot]), 2):
            shared = masks[one] & masks[other]
            if shared.bit_count() != 1 or mask | shared != masks[one] | masks[other]:
                continue
            digit, cells = shared.bit_length(), set_of((pivot, one, other))
            holders = cells & position.places[digit]
            if victims := position.places[digit] & seen_by_all(holders):
                x, y = (masks[one] ^ shared).bit_length(), (masks[other] ^ shared).bit_length()
                return summary(
                    f"Try each candidate of {cell_name(pivot)}, and see what follows.",
                    f"{cell_name(pivot)} is {digit_list(mask, 'or')}. If it is {x}, "
                    f"{cell_name(one)} is {digit}. If it is {y}, {cell_name(other)} is {digit}. "
                    f"So {cell_list(holders, 'or')} is {digit}, and {few_cells(victims)}, "
                    f"seeing them all, cannot be.",
                    frozenset({pivot}),
                    eliminations=marks(digit, victims),
                    cells=frozenset({pivot, one, other}),
                    pattern=marks(digit, holders),
                    contrast=marks_among(position, ALL_DIGITS ^ shared, cells),
                    links=(
                        Link(Candidate(pivot, x), Candidate(one, x), strong=False),
                        Link(Candidate(pivot, y), Candidate(other, y), strong=False),
                    ),
                )
    return None


def w_wing(position: Position) -> Finding | None:
    masks, places = position.candidates, position.places
    for one, other in combinations(two_candidate_cells(position), 2):
        if masks[one] != masks[other] or SEEN_FROM[one] >> other & 1:
            continue
        ends, digits = set_of((one, other)), digits_in(masks[one])
        for digit, bridge in (digits, digits[::-1]):
            victims = places[digit] & SEEN_FROM[one] & SEEN_FROM[other]
            for unit, own in enumerate(IN_UNIT if victims else ()):
                inside = places[bridge] & own
                if not inside or inside & ~(SEEN_FROM[one] | SEEN_FROM[other]):
                    continue
                return summary(
                    f"{cell_list(ends)} have the same candidates. What joins them?",
                    f"{cell_list(ends)} are each {digit_list(masks[one], 'or')}. If both were "
                    f"{bridge}, {UNIT_NAMES[unit]} would have no place for {bridge}. So one is "
                    f"{digit}, and {few_cells(victims)}, seeing both, cannot be.",
                    frozenset({one, other}),
                    eliminations=marks(digit, victims),
                    cells=frozenset(cells_in(ends | inside)),
                    pattern=marks(digit, ends),
                    contrast=marks(bridge, ends | inside),
                    links=tuple(
                        Link(Candidate(end, bridge), place, strong=False)
                        for end in (one, other)
                        for place in marks(bridge, inside & SEEN_FROM[end])
                    ),
                )
    return None


def big_wing(position: Position, size: int) -> Finding | None:
    """A cell with two candidates, beside cells of one unit that have just one digit to spare."""
    masks, places, pairs = position.candidates, position.places, two_candidate_cells(position)
    for unit, group, mask in _nearly_locked(position, size - 1):
        for tip in pairs:
            if masks[tip] & ~mask or group >> tip & 1:
                continue
            digits = digits_in(masks[tip])
            ties = [digit for digit in digits if not places[digit] & group & ~SEEN_FROM[tip]]
            if not ties:
                continue
            # A digit that cannot appear twice among the cells leaves no room to skip any other.
            needed = mask if len(ties) == 2 else masks[tip] ^ mask_of(ties[0])
            cells = group | 1 << tip
            victims = tuple(
                victim
                for digit in digits_in(needed)
                for victim in marks(digit, places[digit] & seen_by_all(places[digit] & cells))
            )
            if not victims:
                continue
            if len(ties) == 2:
                reason = "No digit can repeat among them, so each appears: a cell"
            else:
                digit = needed.bit_length()
                reason = f"Only {digit} could repeat among them, so {digit} must appear: a cell"
            return summary(
                f"Look at {cell_name(tip)} together with {UNIT_NAMES[unit]}.",
                f"{cell_list(group)} with {cell_name(tip)} make {size} cells with {size} digits, "
                f"{digit_list(mask)}. {reason} that sees all its places there cannot have it.",
                frozenset({tip, *UNITS[unit]}),
                eliminations=victims,
                cells=frozenset(cells_in(cells)),
                pattern=marks_among(position, needed, cells),
                contrast=marks_among(position, mask ^ needed, cells),
            )
    return None


def _nearly_locked(position: Position, size: int) -> Iterator[tuple[int, int, int]]:
    """Each unit, `size` cells in it, and their digits, where those number just one more."""
    for unit in range(len(UNITS)):
        for group, mask in groups_in(position, unit).get((size, size + 1), ()):
            yield unit, group, mask
