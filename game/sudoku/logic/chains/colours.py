"""Simple colouring: a digit's linked places fall into two colours, of which one is true."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from lafortuna.game.sudoku.grid import UNITS, cell_name
from lafortuna.game.sudoku.logic.cellsets import cells_in
from lafortuna.game.sudoku.logic.claims import Candidate, NoneOf, OneOf
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Link, Proof, Sentence, say
from lafortuna.game.sudoku.logic.wording import conclusion, places_in

from .alternating import single_digits
from .bits import UNIT_CHOICES, candidates_in, indices, rivals_for
from .length import difficulty_of
from .wording import explained

_FEWEST_LINKS = 3


class _Colouring(NamedTuple):
    colours: tuple[int, int]
    links: list[tuple[int, int]]  # from a candidate that has its colour to one that then gets one
    victims: int


def colouring(position: Position) -> Finding | None:
    peers, places = position.puzzle.peers, position.places
    every = (_smallest(digit, places[digit], peers) for digit in single_digits(position)[::-1])
    found = min(filter(None, every), key=lambda each: len(each.links), default=None)
    if found is None:
        return None
    # It is an X-Chain at heart, and is rated as one of that many candidates.
    size = len(found.links) + 1
    difficulty = 0 if size < 8 else difficulty_of(size) - 1
    victims = candidates_in(found.victims)
    return Finding(partial(_prove, position, found), eliminations=victims, difficulty=difficulty)


@lru_cache(maxsize=256)  # most steps leave most digits as they were
def _smallest(digit: int, places: int, peers: tuple[frozenset[int], ...]) -> _Colouring | None:
    found = _colourings(digit, places << 81 * (digit - 1), rivals_for(peers))
    return min(found, key=lambda each: len(each.links), default=None)


def _colourings(digit: int, live: int, rivals: tuple[int, ...]) -> Iterator[_Colouring]:
    """`live` has the candidates for this digit."""
    partners: dict[int, int] = defaultdict(int)
    for choice in UNIT_CHOICES[len(UNITS) * (digit - 1) : len(UNITS) * digit]:
        if (two := live & choice).bit_count() == 2:
            first, second = two & -two, two & two - 1
            partners[first.bit_length() - 1] |= second
            partners[second.bit_length() - 1] |= first
    left = sum(1 << index for index in partners)
    while left:
        start = left.bit_length() - 1
        colours, seen, links = [1 << start, 0], [rivals[start], 0], []
        for side, before, index in _spread(start, partners):
            colours[side] |= 1 << index
            seen[side] |= rivals[index]
            links.append((before, index))
        left &= ~(colours[0] | colours[1])
        clashing = [own for own, sees in zip(colours, seen, strict=True) if own & sees]
        victims = clashing[0] if clashing else live & seen[0] & seen[1]
        if victims and len(links) >= _FEWEST_LINKS:
            yield _Colouring((colours[0], colours[1]), links, victims)


def _spread(start: int, partners: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    """For each candidate linked to the start: its colour, the one before it, and itself."""
    queue, reached = [(0, start)], 1 << start
    for side, before in queue:
        for index in indices(partners[before] & ~reached):
            reached |= 1 << index
            queue.append((1 - side, index))
            yield 1 - side, before, index


def _prove(position: Position, found: _Colouring) -> Proof:
    first, second = map(candidates_in, found.colours)
    digit = first[0].digit
    sentences: list[Sentence] = []
    for before, index in found.links:
        ((old,), (new,), unit, _) = explained(position, (1 << before, 1 << index))[0]
        assert unit is not None
        if sentences:
            action = f"Give {cell_name(new.cell)} the opposite colour to {cell_name(old.cell)}."
        else:
            action = "Give them two different colours."
        sentences.append(
            say(
                f"{places_in(unit, digit, 1 << old.cell | 1 << new.cell)}\n{action}",
                OneOf((old, new)),
                units=[unit],
                contrast=[each for each in (old, new) if each in second],
                links=[Link(old, new, strong=True)],
            )
        )
    text = (
        f"Each pair has one {digit}. So all cells of one colour are {digit}, and none of the other."
    )
    sentences.append(say(text, pattern=first, contrast=second))
    sentences += _ending(position, found, first, second)
    where = f"Colour the {digit}s that have just two places in a row, column or box."
    return Proof(where, frozenset(cells_in(position.places[digit])), tuple(sentences))


def _ending(
    position: Position,
    found: _Colouring,
    first: tuple[Candidate, ...],
    second: tuple[Candidate, ...],
) -> Iterator[Sentence]:
    victims, peers = candidates_in(found.victims), position.puzzle.peers
    coloured = partial(say, pattern=first, contrast=second)
    if found.victims in found.colours:
        one, other = next((a, b) for a in victims for b in victims if b.cell in peers[a.cell])
        text = (
            f"{cell_name(one.cell)} sees {cell_name(other.cell)}, which has the same colour. "
            f"They cannot both be {one.digit}, so that colour has none."
        )
        yield from conclusion(coloured(text, links=[Link(one, other, strong=False)]), victims)
        return
    for victim in victims:
        one, other = (
            next(c for c in own if c.cell in peers[victim.cell]) for own in (first, second)
        )
        yield coloured(
            f"{cell_name(victim.cell)} sees {cell_name(one.cell)} and {cell_name(other.cell)}, "
            f"one of each colour.\nSo {cell_name(victim.cell)} cannot be {victim.digit}.",
            NoneOf((victim,)),
            links=[Link(each, victim, strong=False) for each in (one, other)],
        )
