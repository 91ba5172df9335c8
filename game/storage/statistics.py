"""Wins and their times."""

from typing import NamedTuple


class Tally(NamedTuple):
    won: int = 0
    best: int = 0
    total: int = 0  # seconds

    @property
    def average(self) -> int:
        return round(self.total / self.won)

    def with_win(self, seconds: int) -> "Tally":
        best = min(self.best, seconds) if self.won else seconds
        # The limits of the save format, a lifetime of play away.
        return Tally(min(self.won + 1, 2**24 - 1), best, min(self.total + seconds, 2**32 - 1))
