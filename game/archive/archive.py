"""The parts of the archive, together."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from lafortuna.game.storage.save import Change, Play, Restore, Save, Start
from lafortuna.game.sudoku.game import Game
from lafortuna.game.sudoku.ratings import band_of

from .database import Database
from .history import History
from .places import Places
from .shelf import Shelf, undone_attempt, worth_keeping


class Practice(NamedTuple):
    right: int = 0
    wrong: int = 0


class Archive:
    """A bad file never raises an error here: see `Database`. Without a path, all is in memory.

    `rescue` is called when a game is about to be replaced and could not be written to the file.
    """

    def __init__(
        self,
        path: Path | None = None,
        today: Callable[[], date] = date.today,
        rescue: Callable[[], None] = lambda: None,
    ) -> None:
        self.today = today
        self.time_to_beat: int | None = None  # the best time before the last game was finished
        self._rescue = rescue
        self.database = Database(path)
        self.shelf = Shelf(self.database, today)
        self.history = History(self.database, today)
        self.places = Places(self.database)

    def follow(self, before: Save, change: Change, after: Save) -> None:
        """Shelve a game that is replaced, and record one that ends.

        The store calls this before it writes any change, so no way of starting a game can miss it.
        """
        old, new = before.game, after.game
        if old is None or new is None or not old.unfinished:
            return
        if isinstance(change, Start | Restore):
            if worth_keeping(old, new.puzzle):
                self._shelve(old)
            return
        if isinstance(change, Play) and (attempt := undone_attempt(old)):
            self._shelve(attempt)
        if old.open and not new.open:
            self.time_to_beat = self._best_time(before, new)
            self.history.add(new)
        elif new.details.shelf_id and not new.unfinished:
            self.shelf.remove(new.details.shelf_id)

    def _shelve(self, game: Game) -> None:
        if not self.shelf.add(game):
            self._rescue()

    def _best_time(self, save: Save, game: Game) -> int | None:
        """The player's own puzzles vary so much that rated ones are compared within their band."""
        if game.level is None and (rating := game.details.rating) is not None:
            return self.history.best_time(band_of(rating).tenths, killer=game.puzzle.killer)
        tally = save.statistics.get(game.category)
        return tally.best if tally else None

    def record_practice(self, technique: str, right: bool) -> None:
        self.database.write(
            ("INSERT OR IGNORE INTO practice VALUES (?, 0, 0)", [technique]),
            (
                "UPDATE practice SET right_answers = right_answers + ?,"
                " wrong_answers = wrong_answers + ? WHERE technique = ?",
                [right, not right, technique],
            ),
        )

    def practice(self) -> dict[str, Practice]:
        """The answers given so far, by technique."""
        rows = self.database.read("SELECT technique, right_answers, wrong_answers FROM practice")
        return {technique: Practice(right, wrong) for technique, right, wrong in rows}
