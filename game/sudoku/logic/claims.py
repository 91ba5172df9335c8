"""What a sentence of a proof asserts, in a form that a program can check."""

from dataclasses import dataclass
from typing import NamedTuple


class Candidate(NamedTuple):
    cell: int
    digit: int


@dataclass(frozen=True)
class OneOf:
    """At least one of these candidates is true."""

    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class NoneOf:
    """All of these candidates are false."""

    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Impossible:
    """The suppositions that are in force cannot all hold."""


@dataclass(frozen=True)
class Total:
    """The digits of `cells`, less those of `minus`, add up to `total`."""

    cells: tuple[int, ...]
    total: int
    minus: tuple[int, ...] = ()


@dataclass(frozen=True)
class Combinations:
    """These cells hold different digits, which together make one of these masks."""

    cells: tuple[int, ...]
    masks: tuple[int, ...]


@dataclass(frozen=True)
class Deadly:
    """If their cells had only these candidates, any solution could be swapped into a second one.

    So in a puzzle with one solution, one of those cells holds some other digit.
    """

    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Searched:
    """The solver found that this candidate is in some solution, or in none."""

    candidate: Candidate
    possible: bool


Fact = OneOf | NoneOf
Claim = Fact | Impossible | Total | Combinations | Deadly | Searched


def is_true(cell: int, digit: int) -> OneOf:
    return OneOf((Candidate(cell, digit),))


def is_false(cell: int, digit: int) -> NoneOf:
    return NoneOf((Candidate(cell, digit),))
