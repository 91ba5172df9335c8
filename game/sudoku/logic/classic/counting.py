"""N cells with N digits, none of which can repeat, must hold every one of those digits."""

from collections.abc import Iterable

from lafortuna.game.sudoku.grid import ALL_DIGITS, digits_in
from lafortuna.game.sudoku.logic.cellsets import digits_of, marks, marks_among, seen_by_all
from lafortuna.game.sudoku.logic.claims import Candidate
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Sentence, packed, say
from lafortuna.game.sudoku.logic.wording import NUMBERS, cell_list, digit_list, seen_from

from .subsets import each_is_held


def victims_of_each(position: Position, mask: int, cells: int) -> tuple[Candidate, ...]:
    """The candidates that go if each of these digits is somewhere in these cells."""
    places = position.places
    return tuple(
        victim
        for digit in digits_in(mask)
        for victim in marks(digit, places[digit] & seen_by_all(places[digit] & cells))
    )


def each_digit_once(
    position: Position, cells: int, no_repeats: Iterable[Sentence], victims: tuple[Candidate, ...]
) -> list[Sentence]:
    """The end of a proof. `no_repeats` gives the reason why no digit can repeat in the cells."""
    inside = marks_among(position, ALL_DIGITS, cells)
    mask, count = digits_of(inside), NUMBERS[cells.bit_count()]
    sentences = [
        say(
            f"In all, these {count} cells have {count} digits: {digit_list(mask)}.", pattern=inside
        ),
        *no_repeats,
        say(
            f"To fill all {count} cells, each of {digit_list(mask)} must be used.",
            *each_is_held(position, mask, cells),
        ),
    ]
    for digit in digits_in(digits_of(victims)):
        places = position.places[digit] & cells
        holders = marks(digit, places)
        located = say(f"The {digit} is in {cell_list(places, 'or')}.", pattern=holders)
        sentences += packed(
            [
                located,
                *seen_from(holders, (v for v in victims if v.digit == digit), just_named=True),
            ]
        )
    return sentences
