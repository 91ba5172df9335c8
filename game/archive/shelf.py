"""Every game's latest state and its log. The unfinished ones are the shelf."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from lafortuna.game.storage.banks import VERSION
from lafortuna.game.storage.binary import Reader
from lafortuna.game.storage.packing import pack_game, read_game
from lafortuna.game.sudoku.game import Game
from lafortuna.game.sudoku.puzzle import Puzzle

from .database import Database, Statement
from .keys import attempt_id, daily_key, digest, game_id, puzzle_key
from .log import Log, Sitting

_COLUMNS = "id, day, save_version, digest, game"
_SHELVED = "unfinished AND id IS NOT ?"
_BATCH = 200


class KeptGame(NamedTuple):
    """Unpacking a game replays all its moves, so that waits until it is asked for."""

    id: bytes
    day: date  # when it was last played
    save_version: int
    digest: bytes
    packed: bytes

    @property
    def game(self) -> Game | None:
        """None if it is damaged or from a newer version."""
        return _unpacked(self)


class Shelf:
    """`current` is the game in the EEPROM, which is not on the shelf."""

    def __init__(self, database: Database, today: Callable[[], date]) -> None:
        self._database, self._today = database, today

    def count(self, current: Game | None) -> int:
        query = f"SELECT count(*) FROM games WHERE {_SHELVED}"
        return self._database.read(int, query, _id_of(current))[0]

    def game(self, index: int, current: Game | None) -> KeptGame | None:
        """Counted from the latest."""
        return self._latest(_SHELVED, _id_of(current), skip=index)

    def of_puzzle(self, puzzle: Puzzle, current: Game | None) -> KeptGame | None:
        return self._latest(f"{_SHELVED} AND puzzle = ?", _id_of(current), puzzle_key(puzzle))

    def of_day(self, day: date, current: Game | None) -> KeptGame | None:
        """An attempt at that day's daily puzzle."""
        return self._latest(f"{_SHELVED} AND daily = ?", _id_of(current), day.isoformat())

    def puzzles(self, current: Game | None) -> set[bytes]:
        """The `puzzle_key` of each."""
        query = f"SELECT puzzle FROM games WHERE {_SHELVED}"
        return set(self._database.read(_blob, query, _id_of(current)))

    def days(self, current: Game | None) -> set[date]:
        """The dates of the daily puzzles."""
        query = f"SELECT daily FROM games WHERE {_SHELVED} AND daily NOTNULL"
        return set(self._database.read(date.fromisoformat, query, _id_of(current)))

    def find(self, id: bytes) -> KeptGame | None:
        """Any game, finished or not."""
        return self._latest("id = ?", id)

    def every_game(self) -> Iterator[KeptGame]:
        """The latest first. The file is not held open, so a slow reader blocks no running game."""
        query = f"SELECT rowid, {_COLUMNS} FROM games WHERE rowid < ? ORDER BY rowid DESC LIMIT ?"
        last = 2**63 - 1
        while rows := self._database.read(_numbered, query, last, _BATCH):
            last = rows[-1][0]
            yield from (kept for _, kept in rows)

    def _latest(self, test: str, *values: object, skip: int = 0) -> KeptGame | None:
        # The plus sign makes SQLite sort what an index finds, and not read every game in turn.
        row = f"SELECT rowid FROM games WHERE {test} ORDER BY +rowid DESC LIMIT 1 OFFSET ?"
        query = f"SELECT {_COLUMNS} FROM games WHERE rowid = ({row})"
        return next(iter(self._database.read(_kept, query, *values, skip)), None)

    def log(self, game: Game) -> Log:
        """As the file has it."""
        query = "SELECT sitting, save_version, events FROM logs WHERE game = ? ORDER BY rowid"
        return Log(game.puzzle, self._database.read(_sitting, query, game_id(game)))

    def unused_ids(self, puzzle: Puzzle) -> Iterator[bytes]:
        """The ids that a new attempt may take. That of a game in which nothing happened is free."""
        query = "SELECT 1 FROM logs WHERE game = ? UNION SELECT 1 FROM history WHERE game = ?"
        ids = (attempt_id(puzzle, number) for number in count())
        return (id for id in ids if not self._database.read(int, query, id, id))

    def has_other_attempt(self, game: Game) -> bool:
        """Whether anything has happened in another game of its puzzle."""
        query = (
            "SELECT 1 FROM history WHERE puzzle = ? AND game IS NOT ? UNION SELECT 1 FROM games"
            f" WHERE puzzle = ? AND {_SHELVED} AND id IN (SELECT game FROM logs)"
        )
        return bool(self._database.read(int, query, *(puzzle_key(game.puzzle), game_id(game)) * 2))

    def keeping(self, game: Game, log: Log) -> list[Statement]:
        """Earlier sittings are offered too, in case the file has lost them since they were read."""
        id, packed, (earlier, own) = game_id(game), pack_game(game), log.sittings
        keys = id, self._today().isoformat(), puzzle_key(game.puzzle), daily_key(game.details)
        row = (*keys, VERSION, packed, digest(packed), game.unfinished)
        add = "INSERT INTO logs VALUES (?, ?, ?, ?) ON CONFLICT (game, sitting) DO "
        return [
            ("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row),
            *((add + "NOTHING", (id, *sitting)) for sitting in earlier),
            *([(add + "UPDATE SET events = excluded.events", (id, *own))] if own else []),
        ]

    def remove(self, id: bytes) -> None:
        """The only way in which work leaves the file."""
        self._database.write(
            ("DELETE FROM games WHERE id = ?", [id]), ("DELETE FROM logs WHERE game = ?", [id])
        )


def _id_of(game: Game | None) -> bytes | None:
    return game_id(game) if game else None


def _blob(value: bytes) -> bytes:
    return bytes(memoryview(value))


def _kept(id: bytes, day: str, save_version: int, digest: bytes, packed: bytes) -> KeptGame:
    return KeptGame(_blob(id), date.fromisoformat(day), int(save_version), digest, _blob(packed))


def _numbered(rowid: int, *row: object) -> tuple[int, KeptGame]:
    return rowid, _kept(*row)  # type: ignore[arg-type]


def _sitting(key: bytes, save_version: int, events: bytes) -> Sitting:
    return Sitting(_blob(key), int(save_version), _blob(events))


@lru_cache(maxsize=16)
def _unpacked(kept: KeptGame) -> Game | None:
    if kept.save_version > VERSION or digest(kept.packed) != kept.digest or len(kept.id) != 8:
        return None
    try:
        game = read_game(Reader(kept.packed, kept.save_version))
    except ValueError:
        return None
    if game_id(game) == kept.id:
        return game
    # A game that schema 1 shelved has its id in its row alone.
    return replace(game, details=replace(game.details, attempt=kept.id))
