"""One step of reasoning: what it changes, and how to prove it when someone asks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .claims import Candidate as Candidate
from .proof import Link as Link
from .proof import Marks, Proof, Sentence

LONGEST_WHY = 260  # characters, which is what fits beside the grid


class Finding(NamedTuple):
    """What a search returns. The registry gives it a name and a rating."""

    prove: Callable[[], Proof]  # called only when words or marks are wanted
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()
    difficulty: int = 0  # which of the technique's ratings applies


@dataclass(frozen=True)
class Deduction:
    technique: str
    rating: float  # on Sudoku Explainer's scale
    prove: Callable[[], Proof] = field(compare=False, repr=False)
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()

    @cached_property
    def proof(self) -> Proof:
        return self.prove()

    @property
    def where(self) -> str:
        return self.proof.where

    @property
    def region(self) -> frozenset[int]:
        return self.proof.region

    @property
    def why(self) -> str:
        return self.proof.text

    @property
    def cells(self) -> frozenset[int]:
        return frozenset(self._marks.cells)

    @property
    def pattern(self) -> tuple[Candidate, ...]:
        return self._marks.pattern

    @property
    def contrast(self) -> tuple[Candidate, ...]:
        return self._marks.contrast

    @property
    def links(self) -> tuple[tuple[Candidate, Candidate, bool], ...]:
        return tuple(link[:3] for link in self._marks.links)

    @cached_property
    def _marks(self) -> Marks:
        return self.proof.earlier_marks(-1) | self.proof.sentences[-1].marks


def summary(
    where: str,
    why: str,
    region: frozenset[int],
    placements: tuple[Candidate, ...] = (),
    eliminations: tuple[Candidate, ...] = (),
    cells: frozenset[int] = frozenset(),
    pattern: tuple[Candidate, ...] = (),
    contrast: tuple[Candidate, ...] = (),
    links: tuple[Link, ...] = (),
    difficulty: int = 0,
) -> Finding:
    """A finding whose reason is one paragraph, with no claims."""

    def prove() -> Proof:
        marks = Marks(tuple(cells), pattern=pattern, contrast=contrast, links=links)
        return Proof(where, region, (Sentence(why, marks=marks),))

    return Finding(prove, placements, eliminations, difficulty)
