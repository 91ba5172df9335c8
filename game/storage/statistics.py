"""Wins and their times."""

from collections.abc import Mapping
from typing import NamedTuple

from lafortuna.game.sudoku.levels import Category

# A lifetime of play away. They bound the size of a snapshot.
MOST_WINS, MOST_SECONDS = 2**24 - 1, 2**32 - 1


class Tally(NamedTuple):
    """The times are those of the wins without help."""

    won: int = 0
    best: int = 0
    total: int = 0  # seconds
    assisted: int = 0  # These wins are not among `won`.

    @property
    def average(self) -> int:
        return round(self.total / self.won)

    def with_win(self, seconds: int, *, assisted: bool) -> "Tally":
        if assisted:
            return self._replace(assisted=min(self.assisted + 1, MOST_WINS))
        best = min(self.best, seconds) if self.won else seconds
        total = min(self.total + seconds, MOST_SECONDS)
        return Tally(min(self.won + 1, MOST_WINS), best, total, self.assisted)


Statistics = Mapping[Category, Tally]


def merged(first: Statistics, second: Statistics) -> Statistics:
    """The better of each figure. A sum would count twice the wins that two copies share."""
    both = dict(first)
    for category, other in second.items():
        tallies = both.get(category, other), other
        won, _, total, _ = max(tallies, key=lambda tally: tally.won)
        best = min((tally.best for tally in tallies if tally.won), default=0)
        both[category] = Tally(won, best, total, max(tally.assisted for tally in tallies))
    return both
