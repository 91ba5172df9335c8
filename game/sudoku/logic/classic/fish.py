"""Fish: N lines, the bases, that confine a digit to N crossing lines, the covers."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from lafortuna.game.sudoku.grid import UNITS, digits_in
from lafortuna.game.sudoku.logic.cellsets import (
    COLUMN_UNITS,
    IN_UNIT,
    ROW_UNITS,
    cells_in,
    cells_of,
    marks,
    seen_by_all,
)
from lafortuna.game.sudoku.logic.claims import (
    Candidate,
    Fact,
    NoneOf,
    OneOf,
)
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import NamedSet, Proof, Sentence, say
from lafortuna.game.sudoku.logic.wording import (
    NUMBERS,
    cannot_be,
    cell_list,
    conclusion,
    line_list,
    places_in,
    unit_kind,
)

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
    """Ways to leave out lines for the fins, which must be in a box that a cover crosses."""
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
    if not (victims := places & covered & ~region & seen_by_all(fins)):
        return None
    found = _Fish(digit, bases, covers, body, fins, marks(digit, victims))
    return Finding(partial(_prove, found), eliminations=found.victims)


class _Fish(NamedTuple):
    digit: int
    bases: Sequence[int]
    covers: Sequence[int]
    body: int  # the digit's places where a base crosses a cover
    fins: int  # its other places in the bases
    victims: tuple[Candidate, ...]


def _prove(found: _Fish) -> Proof:
    digit, bases, covers, body, fins, _ = found
    sentences = []
    for base in bases:
        own = (body | fins) & IN_UNIT[base]
        claim, odd = OneOf(marks(digit, own)), marks(digit, own & fins)
        sentences.append(say(places_in(base, digit, own), claim, units=[base], contrast=odd))
    if fins:
        sentences += _with_fins(found)
    else:
        text = f"All of those places lie in {line_list(covers)}."
        sentences.append(say(text, units=covers, pattern=marks(digit, body)))
        sentences += _covers_are_served(found, supposing=())
    region = frozenset(cell for base in bases for cell in UNITS[base])
    return Proof(f"Follow one digit through {line_list(bases)}.", region, tuple(sentences))


def _covers_are_served(found: _Fish, supposing: tuple[Fact, ...]) -> list[Sentence]:
    digit, bases, covers, body, _, victims = found
    count, base, cover = NUMBERS[len(bases)], unit_kind(bases[0]), unit_kind(covers[0])
    served = say(
        f"The {count} {base}s need {count} {digit}s, and no two can share a {cover}. "
        f"So each {cover} gets one.",
        *(OneOf(marks(digit, body & IN_UNIT[line])) for line in covers),
        supposing=supposing,
        units=covers,
    )
    reason = say(
        f"Those {cover}s can have no other {digit}.",
        supposing=supposing,
        units=covers,
        pattern=marks(digit, body),
    )
    return [served, *conclusion(reason, victims)]


def _with_fins(found: _Fish) -> list[Sentence]:
    digit, _, covers, body, fins, victims = found
    odd, names = marks(digit, fins), cell_list(fins)
    without, having = NoneOf(odd), OneOf(odd)
    several, targets = fins.bit_count() > 1, cell_list(cells_of(victims))
    sees, it = ("see", "they") if victims[1:] else ("sees", "it")
    return [
        say(
            f"Those places lie in {line_list(covers)}, except for {names}: the fin.",
            units=covers,
            sets=[NamedSet("", tuple(cells_in(fins)))],
            pattern=marks(digit, body),
            contrast=odd,
        ),
        say(
            f"First suppose that {names} {'are' if several else 'is'} not {digit}.",
            without,
            supposing=(without,),
        ),
        *_covers_are_served(found, supposing=(without,)),
        say(f"Now suppose that {cell_list(fins, 'or')} is {digit}.", having, supposing=(having,)),
        say(
            f"{targets} {sees} the {'whole ' * several}fin, so {it} cannot be {digit}.",
            NoneOf(victims),
            supposing=(having,),
            cells=cells_in(fins),
        ),
        say(
            f"Either way, {cannot_be(victims)}.",
            NoneOf(victims),
            pattern=marks(digit, body),
            contrast=odd,
        ),
    ]
