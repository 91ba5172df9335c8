"""Puzzles that the player was entering, as they were before something was taken out of them."""

from lafortuna.game.sudoku.puzzle import Puzzle

from .database import Database
from .keys import puzzle_from_key, puzzle_key


class Drafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, draft: Puzzle, *, killer: bool) -> bool:
        """Returns whether it has reached the file."""
        row = killer, puzzle_key(draft)
        statement = "INSERT OR REPLACE INTO drafts VALUES (?, ?)", row
        return self._database.write(statement, replacing=row)

    def earlier(self, *, killer: bool) -> list[Puzzle]:
        """The oldest first."""
        query = "SELECT puzzle FROM drafts WHERE killer = ? ORDER BY rowid"
        return [draft for draft in self._database.read(puzzle_from_key, query, killer) if draft]
