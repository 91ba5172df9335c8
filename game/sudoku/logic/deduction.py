"""One step of reasoning, with all that is needed to teach it."""

from dataclasses import dataclass
from typing import NamedTuple

LONGEST_WHY = 260  # characters, which is what fits beside the grid


class Candidate(NamedTuple):
    cell: int
    digit: int


class Link(NamedTuple):
    start: Candidate
    end: Candidate
    strong: bool  # at least one end is true; otherwise, at most one is


@dataclass(frozen=True)
class Deduction:
    technique: str
    rating: float  # on Sudoku Explainer's scale
    where: str  # a nudge that does not give the answer away
    why: str
    region: frozenset[int]  # the cells that `where` points at
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()
    cells: frozenset[int] = frozenset()  # those that `why` rests on, filled ones too
    pattern: tuple[Candidate, ...] = ()  # the candidates that it rests on
    contrast: tuple[Candidate, ...] = ()  # a second kind among them: fins, or the other colour
    links: tuple[Link, ...] = ()
