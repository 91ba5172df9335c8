"""Unfinished games that others have replaced in the EEPROM.

A game that is taken up again stays in the file, hidden, until a later state of it is shelved or it
is finished. So a power cut while it is being written to a board's EEPROM cannot lose it.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from lafortuna.game.storage.banks import VERSION
from lafortuna.game.storage.binary import Reader
from lafortuna.game.storage.packing import pack_game, read_game
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.game import Game
from lafortuna.game.sudoku.puzzle import Puzzle

from .database import Database
from .keys import daily_key, puzzle_key

_GLANCE_SECONDS = 10
_ATTEMPT_MOVES = 10  # Fewer are undone in ordinary play, and are soon made again.


@dataclass(frozen=True)
class ShelvedGame:
    """Unpacking a game replays all its moves, so what lists need is kept beside it."""

    id: bytes
    day: date
    puzzle: bytes  # its `puzzle_key`
    daily: date | None
    save_version: int
    packed: bytes

    @property
    def game(self) -> Game | None:
        """None if it is damaged or from a newer version."""
        return _unpacked(self.id, self.save_version, self.packed)


class Shelf:
    def __init__(self, database: Database, today: Callable[[], date]) -> None:
        self._database, self._today = database, today

    def games(self, current: Game | None = None) -> list[ShelvedGame]:
        """The latest first, without the one that the current game was taken from."""
        rows = self._database.read(
            "SELECT id, day, puzzle, daily, save_version, game FROM shelf WHERE id IS NOT ?"
            " ORDER BY rowid DESC",
            current.details.shelf_id if current else None,
        )
        return [
            ShelvedGame(
                id, date.fromisoformat(day), key, daily and date.fromisoformat(daily), *rest
            )
            for id, day, key, daily, *rest in rows
        ]

    def add(self, game: Game) -> bool:
        """Returns whether the game has reached the file."""
        packed = pack_game(_with_shelf_id(game, None))
        row = (
            _id_of(packed),
            self._today().isoformat(),
            puzzle_key(game.puzzle),
            daily_key(game.details),
        )
        return self._database.write(
            ("DELETE FROM shelf WHERE id = ?", [game.details.shelf_id]),
            ("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?, ?, ?)", (*row, VERSION, packed)),
        )

    def remove(self, shelf_id: bytes) -> None:
        self._database.write(("DELETE FROM shelf WHERE id = ?", [shelf_id]))


def worth_keeping(game: Game, replacement: Puzzle | None = None) -> bool:
    """Whether a game goes to the shelf when it is replaced.

    Every unfinished game with a move does. One without does not if its puzzle is being started
    again, or if it is a generated one that the player has only glanced at.
    """
    untouched = not game.history and game.origin == Board.start(game.puzzle)
    glanced_at = game.level is not None and game.seconds < _GLANCE_SECONDS
    return game.unfinished and not (untouched and (glanced_at or game.puzzle == replacement))


def undone_attempt(game: Game) -> Game | None:
    """The work that the next move would drop, if all of it has been undone, perhaps by a slip."""
    if game.position or len(game.history) < _ATTEMPT_MOVES or not game.unfinished:
        return None
    attempt = game.redone()
    return _with_shelf_id(attempt, None) if attempt.unfinished else None


def continues(later: Game, earlier: Game) -> bool:
    """Whether the later game has every move of the earlier one, so that it replaces nothing."""
    return later.origin == earlier.origin and (
        later.history[: len(earlier.history)] == earlier.history
    )


@lru_cache(maxsize=64)
def _unpacked(shelf_id: bytes, save_version: int, packed: bytes) -> Game | None:
    if save_version > VERSION or _id_of(packed) != shelf_id:
        return None
    try:
        return _with_shelf_id(read_game(Reader(packed, save_version)), shelf_id)
    except ValueError:
        return None


def _id_of(packed: bytes) -> bytes:
    """An id that comes from the contents shelves equal games once, and also detects damage."""
    return hashlib.sha256(packed).digest()[:8]


def _with_shelf_id(game: Game, shelf_id: bytes | None) -> Game:
    return replace(game, details=replace(game.details, shelf_id=shelf_id))
