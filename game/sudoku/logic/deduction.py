"""One step of reasoning: what it changes, and how to prove it when someone asks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .claims import Candidate as Candidate
from .proof import Link as Link
from .proof import Proof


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
