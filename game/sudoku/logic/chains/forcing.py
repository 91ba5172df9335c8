"""Forcing chains: every option of a cell, or of a digit in a unit, leads to the same result."""

from collections.abc import Sequence
from functools import partial

from lafortuna.game.sudoku.grid import CELLS, UNIT_NAMES, UNITS, cell_name
from lafortuna.game.sudoku.logic.cellsets import cells_of, digits_of
from lafortuna.game.sudoku.logic.claims import OneOf
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Proof, say
from lafortuna.game.sudoku.logic.wording import digit_list, places_in
from lafortuna.game.sudoku.puzzle import CancelCheck

from .alternating import full_graph, plain_graph
from .bits import CANDIDATES, candidates_in, unit_of
from .either import explained
from .graph import ForcingChain
from .length import difficulty_of
from .links import AlmostLockedSet, almost_locked_sets
from .notation import cases_text
from .telling import tell_cases


def cell_forcing_chain(
    position: Position, check_cancelled: CancelCheck, *, through_sets: bool
) -> Finding | None:
    """The shortest forcing chain, if it starts from a cell."""
    return _shortest(position, check_cancelled, through_sets, from_cell=True)


def unit_forcing_chain(
    position: Position, check_cancelled: CancelCheck, *, through_sets: bool
) -> Finding | None:
    """The shortest forcing chain, if it starts from a digit's places in a unit."""
    return _shortest(position, check_cancelled, through_sets, from_cell=False)


def _shortest(
    position: Position, check_cancelled: CancelCheck, through_sets: bool, from_cell: bool
) -> Finding | None:
    graph = full_graph(position) if through_sets else plain_graph(position)
    chain = graph.shortest_forcing_chain(check_cancelled)
    if chain is None or (chain.choice in CELLS) != from_cell:
        return None
    sets = almost_locked_sets(position) if through_sets else ()
    return forcing_finding(position, chain, difficulty_of(chain.size), sets)


def forcing_finding(
    position: Position,
    chain: ForcingChain,
    difficulty: int = 0,
    sets: Sequence[AlmostLockedSet] = (),
) -> Finding:
    prove = partial(_prove, position, chain, sets)
    return Finding(prove, eliminations=candidates_in(chain.victims), difficulty=difficulty)


def _prove(position: Position, chain: ForcingChain, sets: Sequence[AlmostLockedSet]) -> Proof:
    cases = [(CANDIDATES[i], explained(position, n, sets)) for i, n in chain.branches.items()]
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
