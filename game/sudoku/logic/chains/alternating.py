"""Chains of strong and weak links by turns: if one end is false, the other is true."""

from collections.abc import Sequence
from functools import lru_cache, partial

from lafortuna.game.sudoku.grid import DIGITS, UNIT_NAMES, UNITS
from lafortuna.game.sudoku.logic.cellsets import box_of
from lafortuna.game.sudoku.logic.classic.templates import promising_digits
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Proof

from . import links
from .bits import OF_DIGIT, candidates_in, clashing_with, live_in, rivals_for
from .either import explained
from .graph import Chain, LinkGraph
from .length import difficulty_of
from .links import AlmostLockedSet
from .notation import chain_text
from .telling import tell_chain, tell_loop

_MOST_ALS_LINKS = 3  # past this, a forcing chain is easier to follow


def x_chain(position: Position) -> Finding | None:
    """One digit throughout. A node may be a group of places where a box and a line cross."""
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    # Templates know nothing of cages, which give a Killer more weak links.
    digits = DIGITS if position.puzzle.killer else promising_digits(position)
    chains = []
    for digit in digits:
        own = live & OF_DIGIT[digit - 1]
        pairs = links.in_units(own) + links.between_groups(own)
        chains += LinkGraph(pairs, own, rivals).shortest_chains()[:1]
    if not chains:
        return None
    chain = min(chains, key=lambda chain: (len(chain.nodes), chain.size))
    # Sudoku Explainer knows the short ones as patterns, and rates them below other chains.
    length, grouped = len(chain.nodes), chain.size > len(chain.nodes)
    difficulty = max(0, length - 4) + grouped if length <= 10 else 5 + difficulty_of(length)
    digit = candidates_in(chain.victims)[0].digit
    return chain_finding(position, chain, f"a chain of {digit}s", difficulty)


def xy_chain(position: Position) -> Finding | None:
    """Through cells that have two candidates each."""
    for chain in _shortest(position, through_units=False):
        sought = "a chain of two-candidate cells"
        return chain_finding(position, chain, sought, difficulty_of(len(chain.nodes)))
    return None


def alternating_chain(position: Position) -> Finding | None:
    """Through cells with two candidates, and units with two places for a digit."""
    for chain in _shortest(position, through_units=True):
        sought = "a chain of either-or choices"
        return chain_finding(position, chain, sought, difficulty_of(len(chain.nodes)))
    return None


def continuous_loop(position: Position, through_units: bool) -> Finding | None:
    """A shortest chain whose ends clash with each other. Every weak link then has a true end."""
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    for nodes, _ in _shortest(position, through_units=through_units):
        if len(nodes) > 2 and clashing_with(nodes[0], nodes[-1], rivals):
            victims, left = [], live & ~sum(set(nodes))
            for on, off in zip(nodes[1::2], (*nodes[2::2], nodes[0]), strict=True):
                victims.append(clashing_with(on | off, left, rivals))
                left ^= victims[-1]
            if any(victims):
                return Finding(
                    partial(_prove_loop, position, nodes, victims),
                    eliminations=candidates_in(sum(victims)),
                    difficulty=difficulty_of(len(nodes) - 2),
                )
    return None


def grouped_chain(position: Position) -> Finding | None:
    """An alternating chain in which a node may be a group of places."""
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    pairs = links.in_cells(live) + links.in_units(live) + links.between_groups(live)
    for chain in LinkGraph(pairs, live, rivals).shortest_chains():
        sought = "a chain through a group of cells"
        return chain_finding(position, chain, sought, difficulty_of(chain.size))
    return None


def als_chain(position: Position) -> Finding | None:
    """An alternating chain that may also pass through almost locked sets."""
    for chain in full_graph(position).shortest_chains(_MOST_ALS_LINKS):
        sought, sets = "a chain through almost locked sets", links.almost_locked_sets(position)
        return chain_finding(position, chain, sought, difficulty_of(chain.size), sets)
    return None


@lru_cache(maxsize=1)  # forcing chains use it too
def plain_graph(position: Position) -> LinkGraph:
    """The graph of the strong links between single candidates."""
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    return LinkGraph(links.in_cells(live) + links.in_units(live), live, rivals)


@lru_cache(maxsize=1)
def full_graph(position: Position) -> LinkGraph:
    """The graph of every kind of strong link."""
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    pairs = links.in_cells(live) + links.in_units(live) + links.between_groups(live)
    return LinkGraph(pairs + links.in_sets(links.almost_locked_sets(position)), live, rivals)


@lru_cache(maxsize=1)  # loops and open chains share one search
def _shortest(position: Position, through_units: bool) -> list[Chain]:
    if through_units:
        return plain_graph(position).shortest_chains()
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    return LinkGraph(links.in_cells(live), live, rivals).shortest_chains()


def chain_finding(
    position: Position,
    chain: Chain,
    sought: str,
    difficulty: int = 0,
    sets: Sequence[AlmostLockedSet] = (),
) -> Finding:
    """`sought` tells the player what to look for. `sets` has any that the chain passes through."""
    victims = candidates_in(chain.victims)

    def prove() -> Proof:
        strong = explained(position, chain.nodes, sets)
        box = box_of(strong[0].off[0].cell)
        return Proof(
            f"Look for {sought}, starting in {UNIT_NAMES[box]}.",
            frozenset(UNITS[box]),
            tuple(tell_chain(strong, victims)),
            chain_text(strong, victims),
        )

    return Finding(prove, eliminations=victims, difficulty=difficulty)


def _prove_loop(position: Position, nodes: tuple[int, ...], victims: list[int]) -> Proof:
    strong = explained(position, nodes)
    box = box_of(strong[0].off[0].cell)
    return Proof(
        f"Look for a chain that starts in {UNIT_NAMES[box]} and closes into a loop.",
        frozenset(UNITS[box]),
        tuple(tell_loop(strong, [candidates_in(gone) for gone in victims])),
        chain_text(strong, candidates_in(sum(victims)), loop=True),
    )
