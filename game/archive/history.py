"""Finished games."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from lafortuna.game.sudoku.game import Details, Game, Outcome
from lafortuna.game.sudoku.levels import Category

from .database import Database
from .keys import daily_key, puzzle_key


class FinishedGame(NamedTuple):
    day: date
    puzzle: bytes  # its `puzzle_key`
    won: bool  # False if the program solved it
    category: Category
    seconds: int
    details: Details


class Totals(NamedTuple):
    games: int
    won: int
    unaided: int  # won without a hint


class History:
    def __init__(self, database: Database, today: Callable[[], date]) -> None:
        self._database, self._today = database, today

    def add(self, game: Game) -> None:
        """Record a finished game. Its earlier state leaves the shelf."""
        details = game.details
        row = (
            *(self._today().isoformat(), puzzle_key(game.puzzle), game.outcome is Outcome.WON),
            *(game.level, game.puzzle.killer, game.seconds, details.hints, details.title),
            details.rating,
            daily_key(details),
        )
        self._database.write(
            ("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row),
            ("DELETE FROM shelf WHERE id = ?", [details.shelf_id]),
        )

    def games(self, skip: int = 0, count: int = -1) -> list[FinishedGame]:
        """The latest first."""
        query = "SELECT * FROM history ORDER BY rowid DESC LIMIT ? OFFSET ?"
        found = []
        for day, puzzle, won, level, killer, *rest in self._database.read(query, count, skip):
            seconds, hints, title, rating, daily = rest
            details = Details(title, rating, hints, daily and date.fromisoformat(daily).toordinal())
            category = Category(level, bool(killer))
            found.append(
                FinishedGame(date.fromisoformat(day), puzzle, bool(won), category, seconds, details)
            )
        return found

    def totals(self) -> Totals:
        query = "SELECT count(*), total(won), total(won AND NOT hints) FROM history"
        return Totals(*map(int, self._database.read(query)[0]))

    def solved_puzzles(self) -> dict[bytes, int]:
        """The best time of each puzzle that was won, by its `puzzle_key`."""
        query = "SELECT puzzle, min(seconds) FROM history WHERE won GROUP BY puzzle"
        return dict(self._database.read(query))

    def solved_dailies(self) -> dict[date, int]:
        """The best time of each daily puzzle that was won."""
        query = "SELECT daily, min(seconds) FROM history WHERE won AND daily NOTNULL GROUP BY daily"
        return {date.fromisoformat(day): seconds for day, seconds in self._database.read(query)}

    def streak(self) -> int:
        """How many daily puzzles in a row are won. Today's does not break it by being unplayed."""
        solved, today = self.solved_dailies(), self._today()
        last = today if today in solved else today - timedelta(1)
        length = 0
        while last - timedelta(length) in solved:
            length += 1
        return length

    def best_time(self, ratings: range, *, killer: bool) -> int | None:
        """Among won puzzles whose rating, in tenths, is in this range."""
        query = (
            "SELECT min(seconds) FROM history"
            " WHERE won AND killer = ? AND rating >= ? AND rating < ?"
        )
        best: int | None = self._database.read(query, killer, ratings.start, ratings.stop)[0][0]
        return best
