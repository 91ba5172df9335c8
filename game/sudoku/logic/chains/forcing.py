"""Forcing chains: every option of a cell, or of a digit in a unit, leads to the same result."""

from functools import lru_cache, partial

from lafortuna.game.sudoku.grid import CELLS, UNIT_NAMES, UNITS, cell_name
from lafortuna.game.sudoku.logic.cellsets import cells_of, digits_of
from lafortuna.game.sudoku.logic.claims import OneOf
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Proof, say
from lafortuna.game.sudoku.logic.wording import digit_list, places_in
from lafortuna.native.grader import PackedPosition, find_forcing_chain

from .alternating import ALL_LINKS, PLAIN_LINKS
from .bits import CANDIDATES, candidates_in, unit_of
from .chain import ForcingChain, Nodes
from .length import difficulty_of
from .notation import cases_text
from .wording import explained, tell_cases


def forcing_chain(position: Position, *, from_cell: bool, through_sets: bool) -> Finding | None:
    """The shortest forcing chain, if it starts from a cell; or else from a unit's places."""
    found = _shortest(position.packed, through_sets)
    if found is None or (found[0] in CELLS) != from_cell:
        return None
    chain = ForcingChain.of(position, *found)
    return forcing_finding(position, chain, difficulty_of(chain.size))


@lru_cache(maxsize=1)  # cells and units share one search
def _shortest(position: PackedPosition, through_sets: bool) -> tuple[int, list[Nodes]] | None:
    return find_forcing_chain(position, ALL_LINKS if through_sets else PLAIN_LINKS)


def forcing_finding(position: Position, chain: ForcingChain, difficulty: int = 0) -> Finding:
    prove = partial(_prove, position, chain)
    return Finding(prove, eliminations=candidates_in(chain.victims), difficulty=difficulty)


def _prove(position: Position, chain: ForcingChain) -> Proof:
    cases = [(CANDIDATES[i], explained(position, nodes)) for i, nodes in chain.branches.items()]
    options, victims = tuple(start for start, _ in cases), candidates_in(chain.victims)
    cell, digit = options[0]
    if (unit := unit_of(chain.choice)) is None:
        text = f"{cell_name(cell)} can only be {digit_list(digits_of(options), 'or')}."
        where = f"Try each candidate of {cell_name(cell)}, and see what follows."
        units, region = [], frozenset({cell})
    else:
        text = places_in(unit, digit, cells_of(options))
        where = f"Try each place for {digit} in {UNIT_NAMES[unit]}, and see what follows."
        units, region = [unit], frozenset(UNITS[unit])
    opening = say(f"{text}\nTry each in turn.", OneOf(options), units=units)
    sentences = tuple(tell_cases(opening, cases, victims))
    return Proof(where, region, sentences, cases_text(cases, victims))
