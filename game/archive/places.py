"""Where the player is in each collection of the Library, and where each played puzzle came from."""

from typing import NamedTuple

from lafortuna.game.sudoku.puzzle import Puzzle

from .database import Database
from .keys import puzzle_key


class Place(NamedTuple):
    collection: str  # a `Collection.key`
    position: int  # counted from 0


class Places:
    def __init__(self, database: Database) -> None:
        self._database = database

    def position(self, collection: str) -> int:
        rows = self._database.read(
            int, "SELECT position FROM places WHERE collection = ?", collection
        )
        return max(rows[0], 0) if rows else 0

    def last_collection(self) -> str | None:
        rows = self._database.read(str, "SELECT collection FROM places ORDER BY rowid DESC LIMIT 1")
        return rows[0] if rows else None

    def remember(self, place: Place, played: Puzzle | None = None) -> None:
        if not played and place == (self.last_collection(), self.position(place.collection)):
            return
        statements = [("INSERT OR REPLACE INTO places VALUES (?, ?)", [*place])]
        if played:
            row = [puzzle_key(played), *place]
            statements.append(("INSERT OR REPLACE INTO sources VALUES (?, ?, ?)", row))
        self._database.write(*statements)

    def source(self, puzzle: Puzzle) -> Place | None:
        query = "SELECT collection, position FROM sources WHERE puzzle = ?"
        rows = self._database.read(
            lambda key, at: Place(str(key), int(at)), query, puzzle_key(puzzle)
        )
        return rows[0] if rows else None

    def solved_counts(self) -> dict[str, int]:
        """By collection, how many of the puzzles that were opened from it are won."""
        query = (
            "SELECT collection, count(*) FROM sources"
            " WHERE puzzle IN (SELECT puzzle FROM history WHERE won) GROUP BY collection"
        )
        return dict(self._database.read(lambda *row: row, query))
