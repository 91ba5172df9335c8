"""How each finished game ended. Playing on in it afterwards does not change that."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any, NamedTuple

from lafortuna.game.sudoku.game import Details, Game, Outcome
from lafortuna.game.sudoku.levels import LEVELS, Category

from .database import Database, Statement
from .keys import daily_key, game_id, puzzle_key

# A time without help is preferred, however much slower it is.
_BEST = "coalesce(min(CASE WHEN counted AND NOT assisted THEN seconds END), min(seconds))"


class FinishedGame(NamedTuple):
    day: date
    puzzle: bytes  # its `puzzle_key`
    won: bool  # False if the program solved it
    category: Category
    seconds: int
    details: Details
    id: bytes | None  # None for a game from schema 1, which kept no moves


class Totals(NamedTuple):
    games: int
    won: int
    unaided: int


class History:
    def __init__(self, database: Database, today: Callable[[], date]) -> None:
        self._database, self._today = database, today

    def recording(self, game: Game) -> list[Statement]:
        """These enter a finished game once, however often they are run."""
        if game.open:
            return []
        details, id, puzzle = game.details, game_id(game), puzzle_key(game.puzzle)
        row = (
            *(self._today().isoformat(), puzzle, game.outcome is Outcome.WON),
            *(game.level, game.puzzle.killer, game.seconds, details.hints, details.title),
            *(details.rating, daily_key(details), id, game.assisted, not details.repeat),
        )
        # The game may have ended under schema 1, and still be in an EEPROM.
        claim = (
            "UPDATE OR IGNORE history SET game = ? WHERE rowid ="
            " (SELECT max(rowid) FROM history WHERE game ISNULL AND puzzle = ? AND seconds = ?)"
        )
        return [
            (claim, (id, puzzle, game.seconds)),
            (f"INSERT OR IGNORE INTO history VALUES ({', '.join('?' * len(row))})", row),
        ]

    def games(self, skip: int = 0, count: int = -1) -> list[FinishedGame]:
        """The latest first."""
        query = "SELECT * FROM history ORDER BY rowid DESC LIMIT ? OFFSET ?"
        return self._database.read(_finished, query, count, skip)

    def without_moves(self) -> list[FinishedGame]:
        """Those from schema 1, the latest first."""
        query = "SELECT * FROM history WHERE game ISNULL ORDER BY rowid DESC"
        return self._database.read(_finished, query)

    def outcome(self, id: bytes) -> Outcome:
        won = self._database.read(bool, "SELECT won FROM history WHERE game = ?", id)
        return Outcome.OPEN if not won else Outcome.WON if won[0] else Outcome.REVEALED

    def totals(self) -> Totals:
        query = "SELECT count(*), total(won), total(won AND NOT assisted) FROM history"
        return self._database.read(lambda *row: Totals(*map(int, row)), query)[0]

    def solved_puzzles(self) -> dict[bytes, int]:
        """The best time of each puzzle that was won, by its `puzzle_key`."""
        query = f"SELECT puzzle, {_BEST} FROM history WHERE won GROUP BY puzzle"
        return dict(self._database.read(lambda key, seconds: (key, int(seconds)), query))

    def solved_dailies(self, first: date = date.min) -> dict[date, int]:
        """The best time of each daily puzzle that was won, from this day's on."""

        def row(day: str, seconds: int) -> tuple[date, int]:
            return date.fromisoformat(day), int(seconds)

        query = f"SELECT daily, {_BEST} FROM history WHERE won AND daily >= ? GROUP BY daily"
        return dict(self._database.read(row, query, first.isoformat()))

    def streak(self) -> int:
        """How many daily puzzles in a row are won. Today's does not break it by being unplayed."""
        today = self._today()
        # The first menu asks, so this reads back only as far as the streak goes.
        query = (
            "WITH RECURSIVE run(at) AS (SELECT ? UNION ALL SELECT date(at, '-1 day') FROM run"
            " WHERE EXISTS (SELECT 1 FROM history WHERE won AND daily = at))"
            " SELECT count(*) - 1 FROM run"
        )
        before = self._database.read(int, query, (today - timedelta(1)).isoformat())[0]
        return before + (today in self.solved_dailies(today))

    def best_time(self, ratings: range, *, killer: bool) -> int | None:
        """Among the wins without help whose rating, in tenths, is in this range."""
        query = (
            "SELECT seconds FROM history WHERE won AND counted AND NOT assisted"
            " AND killer = ? AND rating >= ? AND rating < ? ORDER BY seconds LIMIT 1"
        )
        times = self._database.read(int, query, killer, ratings.start, ratings.stop)
        return times[0] if times else None

    def forget_best_times(self) -> None:
        """The games stay in the list, but no later one has to beat them."""
        self._database.write(("UPDATE history SET counted = 0 WHERE counted", ()))


def _finished(*row: Any) -> FinishedGame:  # noqa: ANN401
    day, puzzle, won, level, killer, seconds, hints, title, rating, daily, id, assisted, _ = row
    details = Details(
        str(title),
        None if rating is None else range(256).index(rating),
        int(hints),
        daily and date.fromisoformat(daily).toordinal(),
        assisted=bool(assisted),
    )
    category = Category(None if level is None else LEVELS.index(level), bool(killer))
    return FinishedGame(
        date.fromisoformat(day), puzzle, bool(won), category, int(seconds), details, id
    )
