"""The parts of the archive, together."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from lafortuna.game.storage.save import Save
from lafortuna.game.sudoku.game import Game
from lafortuna.game.sudoku.ratings import band_of

from .database import Database
from .drafts import Drafts
from .history import History
from .places import Places
from .shelf import Shelf


class Practice(NamedTuple):
    right: int = 0
    wrong: int = 0


class Archive:
    """A bad file never raises an error here: see `Database`. Without a path, all is in memory."""

    def __init__(self, path: Path | None = None, today: Callable[[], date] = date.today) -> None:
        self.today = today
        self.database = Database(path)
        self.shelf = Shelf(self.database, today)
        self.history = History(self.database, today)
        self.drafts = Drafts(self.database)
        self.places = Places(self.database)

    def best_time(self, save: Save, game: Game) -> int | None:
        """The player's own puzzles vary so much that rated ones are compared within their band."""
        if game.level is None and (rating := game.details.rating) is not None:
            return self.history.best_time(band_of(rating).tenths, killer=game.puzzle.killer)
        tally = save.statistics.get(game.category)
        return tally.best if tally and tally.won else None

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

        def row(technique: str, right: int, wrong: int) -> tuple[str, Practice]:
            return technique, Practice(int(right), int(wrong))

        query = "SELECT technique, right_answers, wrong_answers FROM practice"
        return dict(self.database.read(row, query))
