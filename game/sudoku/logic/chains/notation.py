"""Eureka notation, in which solvers write chains: `=` is a strong link, and `-` a weak one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from lafortuna.game.sudoku.logic.claims import Candidate

from .wording import Node, StrongLink


def chain_text(
    links: Sequence[StrongLink], victims: Iterable[Candidate], *, loop: bool = False
) -> str:
    """Such as "(9=4)r3c2 - (4)r3c8 = (4)r7c8 - (4=9)r7c1 => r1c1<>9"."""
    return f"{' - '.join(map(_link, links))}{' - loop' * loop} => {_results(victims)}"


def cases_text(
    cases: Iterable[tuple[Candidate, Sequence[StrongLink]]], victims: Iterable[Candidate]
) -> str:
    """One of the candidates is true, and each has its own chain. `||` stands between them."""
    chains = (" - ".join([_node((start,)), *map(_link, links)]) for start, links in cases)
    return f"{' || '.join(chains)} => {_results(victims)}"


def _link(link: StrongLink) -> str:
    if link.unit is not None:
        return f"{_node(link.off)} = {_node(link.on)}"
    return f"({link.off[0].digit}={link.on[0].digit}){_cells(link.almost_locked or link.off)}"


def _node(node: Node) -> str:
    return f"({node[0].digit}){_cells(node)}"


def _cells(candidates: Iterable[Candidate]) -> str:
    """Such as r1c23 for two cells of a row, and r12c3 for two of a column."""
    columns: dict[int, str] = defaultdict(str)
    for cell in sorted({cell for cell, _ in candidates}):
        columns[cell // 9 + 1] += str(cell % 9 + 1)
    rows: dict[str, str] = defaultdict(str)
    for row, along in columns.items():
        rows[along] += str(row)
    return ",".join(f"r{down}c{along}" for along, down in rows.items())


def _results(victims: Iterable[Candidate]) -> str:
    by_digit = defaultdict(list)
    for victim in victims:
        by_digit[victim.digit].append(victim)
    return ", ".join(f"{_cells(by_digit[digit])}<>{digit}" for digit in sorted(by_digit))
