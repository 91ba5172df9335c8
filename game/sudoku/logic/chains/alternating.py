"""Chains of strong and weak links by turns: if one end is false, the other is true."""

from functools import lru_cache, partial

from lafortuna.game.sudoku.grid import DIGITS, UNIT_NAMES, UNITS, mask_of
from lafortuna.game.sudoku.logic.cellsets import box_of
from lafortuna.game.sudoku.logic.deduction import Finding
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Proof
from lafortuna.native.grader import Links, PackedPosition, find_chain

from .bits import candidates_in, clashing_with, live_in, rivals_for
from .chain import Nodes, size_of, victims_of
from .length import difficulty_of
from .notation import chain_text
from .wording import explained, tell_chain, tell_loop

ONE_DIGIT_LINKS = Links.IN_UNITS | Links.BETWEEN_GROUPS
PLAIN_LINKS = Links.IN_CELLS | Links.IN_UNITS
GROUPED_LINKS = PLAIN_LINKS | Links.BETWEEN_GROUPS
ALL_LINKS = GROUPED_LINKS | Links.IN_SETS

_MOST_ALS_LINKS = 3  # past this, a forcing chain is easier to follow


def single_digits(position: Position) -> list[int]:
    """Those that a chain on one digit might remove. Templates know nothing of a Killer's cages."""
    return list(DIGITS if position.puzzle.killer else position.unusable)


def x_chain(position: Position) -> Finding | None:
    """One digit throughout. A node may be a group of places where a box and a line cross."""
    chains = {
        digit: nodes
        for digit in single_digits(position)
        if (nodes := find_chain(position.packed, ONE_DIGIT_LINKS, mask_of(digit))[0])
    }
    if not chains:
        return None
    digit = min(chains, key=lambda digit: (len(chains[digit]), size_of(chains[digit])))
    # Sudoku Explainer knows the short ones as patterns, and rates them below other chains.
    length, grouped = len(nodes := chains[digit]), size_of(nodes) > len(nodes)
    difficulty = max(0, length - 4) + grouped if length <= 10 else 5 + difficulty_of(length)
    return chain_finding(position, nodes, f"a chain of {digit}s", difficulty, digit)


def xy_chain(position: Position) -> Finding | None:
    """Through cells that have two candidates each."""
    nodes, _ = _shortest(position.packed, Links.IN_CELLS)
    return _by_length(position, nodes, "a chain of two-candidate cells")


def alternating_chain(position: Position) -> Finding | None:
    """Through cells with two candidates, and units with two places for a digit."""
    nodes, _ = _shortest(position.packed, PLAIN_LINKS)
    return _by_length(position, nodes, "a chain of either-or choices")


def continuous_loop(position: Position, through_units: bool) -> Finding | None:
    """A shortest chain whose ends clash with each other. Every weak link then has a true end."""
    _, nodes = _shortest(position.packed, PLAIN_LINKS if through_units else Links.IN_CELLS)
    if not nodes:
        return None
    rivals = rivals_for(position.puzzle.peers)
    victims, left = [], live_in(position) & ~sum(set(nodes))
    for on, off in zip(nodes[1::2], (*nodes[2::2], nodes[0]), strict=True):
        victims.append(clashing_with(on | off, left, rivals))
        left ^= victims[-1]
    if not any(victims):
        return None
    return Finding(
        partial(_prove_loop, position, nodes, victims),
        eliminations=candidates_in(sum(victims)),
        difficulty=difficulty_of(len(nodes) - 2),
    )


def grouped_chain(position: Position) -> Finding | None:
    """An alternating chain in which a node may be a group of places."""
    nodes, _ = find_chain(position.packed, GROUPED_LINKS)
    return _by_length(position, nodes, "a chain through a group of cells")


def als_chain(position: Position) -> Finding | None:
    """An alternating chain that may also pass through almost locked sets."""
    nodes, _ = find_chain(position.packed, ALL_LINKS, most_links=_MOST_ALS_LINKS)
    return _by_length(position, nodes, "a chain through almost locked sets")


@lru_cache(maxsize=1)  # loops and open chains share one search
def _shortest(position: PackedPosition, links: Links) -> tuple[Nodes, Nodes]:
    return find_chain(position, links)


def _by_length(position: Position, nodes: Nodes, sought: str) -> Finding | None:
    return chain_finding(position, nodes, sought, difficulty_of(size_of(nodes))) if nodes else None


def chain_finding(
    position: Position, nodes: Nodes, sought: str, difficulty: int = 0, digit: int | None = None
) -> Finding:
    """`sought` tells the player what to look for. With `digit`, no other digit is removed."""
    gone = candidates_in(victims_of(position, (nodes[0], nodes[-1])))
    victims = tuple(each for each in gone if digit in (None, each.digit))

    def prove() -> Proof:
        strong = explained(position, nodes)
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
