"""Fish: so many lines, the bases, that keep a digit within as many crossing lines, the covers."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from lafortuna.game.sudoku.grid import digits_in
from lafortuna.game.sudoku.logic.cellsets import (
    COLUMN_UNITS,
    IN_UNIT,
    ROW_UNITS,
    cells_in,
    marks,
    seen_by_all,
)
from lafortuna.game.sudoku.logic.deduction import Finding, summary
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.wording import few_cells, line_list

from .subsets import tight_groups
from .templates import promising_digits

_THIRDS = (0o007, 0o070, 0o700)  # the crossing lines that run through one box


def fish(position: Position, size: int) -> Finding | None:
    for digit, lines, across in _views(position):
        for bases, mask in tight_groups(lines, size):
            if step := _catch(position, digit, bases, [across[n - 1] for n in digits_in(mask)]):
                return step
    return None


def finned_fish(position: Position, size: int) -> Finding | None:
    for digit, lines, across in _views(position):
        for bases in combinations(lines, size):
            union = 0
            for base in bases:
                union |= lines[base]
            if not size < union.bit_count() <= size + 2:
                continue
            for covers in _covers(union, size, across):
                if step := _catch(position, digit, bases, covers):
                    return step
    return None


@cache
def _covers(union: int, size: int, across: range) -> list[list[int]]:
    """Ways to leave out lines for the fins, which only bite from a box that a cover crosses."""
    spare = union.bit_count() - size
    return [
        [across[n - 1] for n in digits_in(union) if n not in fins]
        for third in _THIRDS
        if (union & third).bit_count() > spare
        for fins in combinations(digits_in(union & third), spare)
    ]


def _views(position: Position) -> Iterator[tuple[int, dict[int, int], range]]:
    """Each digit by rows and by columns: for each line, a mask of its places along that line."""
    for digit in promising_digits(position):
        rows: dict[int, int] = {}
        columns: dict[int, int] = {}
        for cell in cells_in(position.places[digit]):
            row, column = divmod(cell, 9)
            rows[row] = rows.get(row, 0) | 1 << column
            columns[9 + column] = columns.get(9 + column, 0) | 1 << row
        yield digit, rows, COLUMN_UNITS
        yield digit, dict(sorted(columns.items())), ROW_UNITS


def _catch(
    position: Position, digit: int, bases: Sequence[int], covers: Sequence[int]
) -> Finding | None:
    places = position.places[digit]
    region = covered = 0
    for base, cover in zip(bases, covers, strict=True):
        region, covered = region | IN_UNIT[base], covered | IN_UNIT[cover]
    body, fins = places & region & covered, places & region & ~covered
    victims = places & covered & ~region & seen_by_all(fins)
    if not victims:
        return None
    confined = f"In {line_list(bases)}, {digit} can only go in {line_list(covers)}"
    if fins:
        why = (
            f"{confined}, or in a fin: {few_cells(fins, 'the odd ones out')}. Either a fin is "
            f"{digit}, or those lines' {digit}s are all used up. Both ways, "
            f"{few_cells(victims)} cannot be {digit}."
        )
    else:
        why = (
            f"{confined}. That uses up the {digit}s of {line_list(covers)}, "
            f"so no other cell in them can be {digit}."
        )
    return summary(
        f"Follow one digit through {line_list(bases)}.",
        why,
        frozenset(cells_in(region)),
        eliminations=marks(digit, victims),
        cells=frozenset(cells_in(body | fins)),
        pattern=marks(digit, body),
        contrast=marks(digit, fins),
    )
