"""Deadly patterns: they would give a second solution, so a puzzle with just one avoids them."""

from collections.abc import Iterator
from functools import lru_cache, partial

from lafortuna.game.sudoku.grid import ALL_DIGITS, CELLS, DIGITS, cell_name, digits_in, mask_of
from lafortuna.game.sudoku.logic.cellsets import (
    IN_UNIT,
    SEEN_FROM,
    UNITS_OF,
    box_of,
    cells_in,
    cells_of,
    digits_of,
    marks,
    marks_among,
    set_of,
)
from lafortuna.game.sudoku.logic.claims import (
    Candidate,
    Deadly,
    Impossible,
    OneOf,
    is_false,
    is_true,
)
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Proof, Sentence, packed, say
from lafortuna.game.sudoku.logic.wording import alike, cell_list, digit_list, places_in

from .escapes import Escape, escapes

_LOOP_DIFFICULTY = {4: 0, 6: 0, 8: 1, 10: 4}  # by length
_LONGEST_LOOP = max(_LOOP_DIFFICULTY)
_UNIT_BITS = [sum(1 << unit for unit in units) for units in UNITS_OF]
_WHERE = "The puzzle has one solution. What would give these cells two?"


def unique_rectangle(position: Position) -> Finding | None:
    """Types 1 to 4."""
    return _easiest(position, [each for each in _all_loops(position) if each[0].bit_count() == 4])


def unique_loop(position: Position) -> Finding | None:
    """The argument of a Unique Rectangle, on six or more cells."""
    return _easiest(position, [each for each in _all_loops(position) if each[0].bit_count() > 4])


def _easiest(position: Position, loops: list[tuple[int, int]]) -> Finding | None:
    found = [
        Finding(
            partial(_prove_loop, position, loop, pair, escape),
            eliminations=escape.victims,
            difficulty=_LOOP_DIFFICULTY[loop.bit_count()] + escape.difficulty,
        )
        for loop, pair in loops
        for escape in escapes(position, marks_among(position, ALL_DIGITS ^ pair, loop), pair)
    ]
    return min(found, key=lambda finding: finding.difficulty, default=None)


@lru_cache(maxsize=1)  # rectangles and longer loops share one search
def _all_loops(position: Position) -> list[tuple[int, int]]:
    """Cells where a pair of digits could swap, few of them with other candidates; and the pair."""
    found, places, tried = [], position.places, 0
    for start, pair in position.pairs.items():
        one, other = digits_in(pair)
        room = places[one] & places[other] & ~tried  # an earlier start found all of its own loops
        tried |= 1 << start
        if all((room & IN_UNIT[unit]).bit_count() > 1 for unit in UNITS_OF[start]):
            loops = _close(position.candidates, room, (1 << start, 0), _UNIT_BITS[start], ())
            found += [(loop, pair) for loop in loops]
    return found


def _close(
    masks: tuple[int, ...],
    room: int,
    sides: tuple[int, int],
    lone: int,
    crowded: tuple[int, ...],
) -> Iterator[int]:
    """Add cells to the two sides until every unit has one of each, or none.

    `lone` has a bit for each unit with just one cell so far. `crowded` has the masks of the cells
    with other candidates.
    """
    loop = sides[0] | sides[1]
    if not lone:
        yield loop
    elif 3 * (_LONGEST_LOOP - loop.bit_count()) >= lone.bit_count():  # a cell serves three units
        unit = IN_UNIT[lone.bit_length() - 1]
        own, opposite = sides if sides[0] & unit else sides[::-1]
        for cell in cells_in(room & unit & ~loop):
            if SEEN_FROM[cell] & opposite:
                continue
            more = (*crowded, masks[cell]) if masks[cell].bit_count() > 2 else crowded
            if len(more) <= 2 or (len(set(more)) == 1 and more[0].bit_count() == 3):
                wider = own, opposite | 1 << cell
                yield from _close(masks, room, wider, lone ^ _UNIT_BITS[cell], more)


def hidden_rectangle(position: Position) -> Finding | None:
    """One corner has only the pair. The far corner's lines keep one digit within the rectangle."""
    places = position.places
    for corner in position.pairs:
        (row, column, _), digits = UNITS_OF[corner], digits_in(position.candidates[corner])
        room = places[digits[0]] & places[digits[1]] ^ 1 << corner
        for beside in cells_in(room & IN_UNIT[row]):
            for below in cells_in(room & IN_UNIT[column]):
                far = below - below % 9 + beside % 9
                if not room >> far & 1 or len(set(map(box_of, (corner, beside, below, far)))) != 2:
                    continue
                lines = IN_UNIT[UNITS_OF[far][0]] | IN_UNIT[UNITS_OF[far][1]]
                for kept, gone in digits, digits[::-1]:
                    if (places[kept] & lines).bit_count() == 3:
                        victim = Candidate(far, gone)
                        prove = partial(
                            _prove_hidden, position, corner, beside, below, victim, kept
                        )
                        return Finding(prove, eliminations=(victim,))
    return None


def bug(position: Position) -> Finding | None:
    """Bivalue Universal Grave: two candidates in every cell, and two places for each in a unit."""
    masks, places = position.candidates, list(position.places)
    spare = {}
    for cell, mask in enumerate(masks):
        if mask and mask.bit_count() != 2:
            spare[cell] = sum(
                mask_of(digit)
                for digit in digits_in(mask)
                if all((places[digit] & IN_UNIT[unit]).bit_count() > 2 for unit in UNITS_OF[cell])
            )
            if (mask ^ spare[cell]).bit_count() != 2:
                return None
    for cell, mask in spare.items():
        for digit in digits_in(mask):
            places[digit] ^= 1 << cell
    if not spare or any(
        (places[digit] & own).bit_count() not in (0, 2) for digit in DIGITS for own in IN_UNIT
    ):
        return None
    extras = tuple(Candidate(cell, d) for cell, mask in spare.items() for d in digits_in(mask))
    shared = ALL_DIGITS
    for cell, mask in spare.items():
        shared &= masks[cell] & ~mask
    for escape in escapes(position, extras, shared):
        return Finding(
            partial(_prove_bug, position, extras, escape),
            eliminations=escape.victims,
            difficulty=escape.difficulty + (len(spare) > 1),
        )
    return None


def _tell_loop(position: Position, loop: int, pair: int) -> list[Sentence]:
    pattern, digits = marks_among(position, pair, loop), digit_list(pair)
    extras = marks_among(position, ALL_DIGITS ^ pair, loop)
    marked = partial(say, pattern=pattern, contrast=extras)
    return [
        marked(f"{cell_list(loop)} all have the candidates {digits}."),
        marked("Every row, column and box that has one of these cells has just two of them."),
        marked(f"If they held only {digits}, those could swap places, giving a second solution."),
        marked(
            "The puzzle has just one solution, so one of these cells must hold another digit.",
            Deadly(pattern),
        ),
    ]


def _prove_loop(position: Position, loop: int, pair: int, escape: Escape) -> Proof:
    sentences = *_tell_loop(position, loop, pair), *escape.tell()
    return Proof(_WHERE, frozenset(cells_in(loop)), sentences)


def _prove_hidden(
    position: Position, corner: int, beside: int, below: int, victim: Candidate, kept: int
) -> Proof:
    far, gone = victim
    loop, (row, column, _) = set_of((corner, beside, below, far)), UNITS_OF[far]
    sentences, case = _tell_loop(position, loop, position.candidates[corner]), is_true(*victim)
    for unit, other in (row, below), (column, beside):
        both = 1 << far | 1 << other
        sentences.append(say(places_in(unit, kept, both), OneOf(marks(kept, both)), units=[unit]))
    sentences += [
        say(
            f"Suppose {cell_name(far)} is {gone}.\n"
            f"Then {cell_list(1 << beside | 1 << below)} must each be {kept}.",
            case,
            is_true(beside, kept),
            is_true(below, kept),
            supposing=(case,),
        ),
        say(
            f"That leaves {cell_name(corner)} only {gone}.\n"
            "Now none of the four holds another digit.",
            is_true(corner, gone),
            Impossible(),
            supposing=(case,),
            cells=cells_in(loop),
        ),
        say(f"One of them must, so {cell_name(far)} cannot be {gone}.", is_false(*victim)),
    ]
    return Proof(_WHERE, frozenset(cells_in(loop)), tuple(sentences))


def _prove_bug(position: Position, extras: tuple[Candidate, ...], escape: Escape) -> Proof:
    cells = cells_of(extras)
    pairs = tuple(c for c in marks_among(position, ALL_DIGITS, set_of(CELLS)) if c not in extras)
    marked = partial(say, contrast=extras)
    sentences = [marked(f"Every empty cell except {cell_list(cells)} has just two candidates.")]
    sentences += packed(
        marked(f"Set aside {digit_list(digits_of(group))} in {cell_list(cells_of(group))}.")
        for group in alike(extras)
    )
    sentences += [
        marked("Now each digit also has just two places in any row, column or box that needs it."),
        marked(
            "In any solution of that grid, all the cells could switch to their other candidate."
        ),
        marked(
            "That would give a second solution. There is just one, so a digit set aside is needed.",
            Deadly(pairs),
            cells=cells_in(cells_of(pairs)),
        ),
        *escape.tell(),
    ]
    where = "Nearly every cell has two candidates. Look at what is left."
    return Proof(where, frozenset(cells_in(cells)), tuple(sentences))
