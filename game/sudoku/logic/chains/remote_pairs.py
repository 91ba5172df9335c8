"""Remote pairs: a chain of cells with the same two candidates, which must take them by turns."""

from functools import partial

from lafortuna.game.sudoku.grid import cell_name, digits_in
from lafortuna.game.sudoku.logic.cellsets import (
    SEEN_FROM,
    cells_in,
    cells_of,
    marks_among,
    set_of,
)
from lafortuna.game.sudoku.logic.claims import Candidate, OneOf, is_true
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Proof, say
from lafortuna.game.sudoku.logic.wording import cell_list, conclusion, digit_list, listed

from .notation import chain_text
from .wording import StrongLink, follow, suppose


def remote_pair(position: Position, lengths: range) -> Finding | None:
    """The lengths are in cells. Only an even number leaves the ends with different digits."""
    for length in lengths:
        for mask, cells in position.pair_cells.items():
            for start in cells_in(cells) if cells.bit_count() >= length else ():
                for path in _shortest_paths(start, cells, length):
                    if victims := marks_among(
                        position, mask, SEEN_FROM[start] & SEEN_FROM[path[-1]]
                    ):
                        prove = partial(_prove, position, path, victims)
                        return Finding(prove, (), victims, difficulty=lengths.index(length))
    return None


def _shortest_paths(start: int, cells: int, length: int) -> list[tuple[int, ...]]:
    """A path to each of the cells that cannot be reached by a shorter one."""
    paths: list[tuple[int, ...]] = [(start,)]
    left = cells & ~(1 << start)
    for _ in range(length - 1):
        longer: list[tuple[int, ...]] = []
        for path in paths:
            longer += [(*path, cell) for cell in cells_in(left & SEEN_FROM[path[-1]])]
            left &= ~SEEN_FROM[path[-1]]
        paths = longer
    return paths


def _prove(position: Position, path: tuple[int, ...], victims: tuple[Candidate, ...]) -> Proof:
    mask, cells, ends = position.candidates[path[0]], set_of(path), set_of((path[0], path[-1]))
    one, other = digits = digits_in(mask)
    first, last = cell_name(path[0]), cell_name(path[-1])
    links = [
        StrongLink((Candidate(cell, digits[1 - n % 2]),), (Candidate(cell, digits[n % 2]),))
        for n, cell in enumerate(path)
    ]
    pattern, supposed = marks_among(position, mask, cells), is_true(path[0], one)
    opposite = is_true(path[0], other)
    sentences = [
        say(
            f"{listed(map(cell_name, path))} can only be {digit_list(mask, 'or')}.", pattern=pattern
        ),
        *follow(suppose("Suppose", supposed), links[1:], links[0].on),
        say(
            f"If instead {first} is {other}, every cell of the chain flips, and {last} is {one}.",
            opposite,
            *(OneOf(link.off) for link in links[1:]),
            supposing=(opposite,),
        ),
        say(
            f"Either way, one of {first} and {last} has the {one} and the other has the {other}.",
            *(OneOf(marks_among(position, 1 << digit - 1, ends)) for digit in digits),
        ),
    ]
    targets = cells_of(victims)
    reason = say(
        f"{cell_list(targets)} {'see' if targets.bit_count() > 1 else 'sees'} both.",
        cells=cells_in(targets),
        pattern=marks_among(position, mask, ends),
    )
    # The chain for the second digit is the mirror image of that for the first.
    chains = {other: links, one: [link.reversed() for link in links]}
    notation = "; ".join(
        chain_text(chains[digit], gone)
        for digit in digits
        if (gone := [victim for victim in victims if victim.digit == digit])
    )
    where = f"Look for a chain of cells that can only be {digit_list(mask, 'or')}."
    return Proof(where, frozenset(path), (*sentences, *conclusion(reason, victims)), notation)
