"""Chains of strong and weak links by turns: if one end is false, the other is true."""

from itertools import combinations, pairwise

from lafortuna.game.sudoku.grid import UNIT_NAMES, UNITS
from lafortuna.game.sudoku.logic.deduction import LONGEST_WHY, Finding, Link, summary
from lafortuna.game.sudoku.logic.position import Position

from . import links
from .bits import CANDIDATES, OF_DIGIT, candidates_in, cells_in, live_in, rivals_for
from .search import Chain, Web
from .wording import box_of, for_length, name, removal

LARGEST_SET = 5  # cells in an almost locked set; a learner cannot take in more


def x_chain(position: Position) -> Finding | None:
    """One digit throughout. A node may be a group of places where a box and a line cross."""
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    pairs = links.in_units(live) + links.between_groups(live)
    chains = []
    for layer in OF_DIGIT:
        own = [pair for pair in pairs if pair[0] & layer]
        if chain := Web(own, live & layer, rivals).shortest():
            chains.append(chain)
    if not chains:
        return None
    chain = min(chains, key=lambda chain: (len(chain.nodes), _is_grouped(chain)))
    # Sudoku Explainer knows the short ones as patterns, and rates them below other chains.
    length = len(chain.nodes)
    difficulty = max(0, length - 4) + _is_grouped(chain) if length <= 10 else 5 + for_length(length)
    digit = candidates_in(chain.victims)[0].digit
    return _step(difficulty, f"a chain of {digit}s", chain)


def xy_chain(position: Position) -> Finding | None:
    """Through cells that have two candidates each."""
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    chain = Web(links.in_cells(live), live, rivals).shortest()
    if chain is None:
        return None
    length = len(chain.nodes)
    is_loop = rivals[chain.nodes[0].bit_length() - 1] & chain.nodes[-1]
    difficulty = for_length(length - 2) if is_loop else 5 + for_length(length)
    return _step(difficulty, "a chain of two-candidate cells", chain)


def alternating_chain(position: Position) -> Finding | None:
    """Any strong links. Groups and almost locked sets come in only when plain ones fail."""
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    pairs = links.in_cells(live) + links.in_units(live)
    sought = "a chain of either-or choices"
    if chain := Web(pairs, live, rivals).shortest():
        return _step(for_length(len(chain.nodes)), sought, chain)
    pairs += links.between_groups(live)
    if chain := Web(pairs, live, rivals).shortest():
        return _step(_branching(chain), sought, chain)
    sets = links.almost_locked_sets(position, live, LARGEST_SET)
    more = [pair for nodes in sets for pair in combinations(nodes, 2)]
    chain = Web(pairs + more, live, rivals).shortest(most_links=3)
    if chain is None:
        return None
    return _step(_branching(chain), sought, chain)


def _is_grouped(chain: Chain) -> bool:
    return any(node & node - 1 for node in chain.nodes)


def _branching(chain: Chain) -> int:
    """Sudoku Explainer has no groups in its chains, and needs a multiple forcing chain."""
    return 10 + for_length(sum(node.bit_count() for node in chain.nodes))


def _step(difficulty: int, sought: str, chain: Chain) -> Finding:
    nodes = chain.nodes
    true = false = 0
    for off, on in zip(nodes[::2], nodes[1::2], strict=True):
        false, true = false | off, true | on
    heads = [CANDIDATES[node.bit_length() - 1] for node in nodes]
    box = box_of(heads[0].cell)
    return summary(
        where=f"Look for {sought}, starting in {UNIT_NAMES[box]}.",
        why=_why(chain),
        region=frozenset(UNITS[box]),
        eliminations=candidates_in(chain.victims),
        cells=cells_in(true | false),
        pattern=candidates_in(true),
        contrast=candidates_in(false & ~true),
        links=tuple(Link(a, b, n % 2 == 0) for n, (a, b) in enumerate(pairwise(heads))),
        difficulty=difficulty,
    )


def _why(chain: Chain) -> str:
    first, last = name(chain.nodes[0]), name(chain.nodes[-1])
    if first == last:
        return (
            f"Suppose {first} is false. Along the chain, candidates are then true and false by "
            f"turns, and it comes back as true. So it must be true: {removal(chain.victims)}."
        )
    ending = f"So one of the two ends is true. Either way, {removal(chain.victims)}."
    forced = ", which forces ".join(name(node) for node in chain.nodes[1::2])
    in_full = f"Without {first} there must be {forced}. {ending}"
    if len(chain.nodes) <= 6 and len(in_full) <= LONGEST_WHY:
        return in_full
    return (
        f"Suppose {first} is false. Along the chain, candidates are then true and false by turns, "
        f"until {last} is true. {ending}"
    )
