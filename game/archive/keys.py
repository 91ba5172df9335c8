"""How the archive names puzzles and games. It does not change with the save format."""

import hashlib
import json
from datetime import date

from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.game import Details, Game
from lafortuna.game.sudoku.puzzle import Puzzle


def puzzle_key(puzzle: Puzzle) -> bytes:
    """The 81 givens as ASCII digits, then any cages as JSON."""
    digits = bytes(ord("0") + digit for digit in puzzle.givens)
    cages = json.dumps(puzzle.cages, separators=(",", ":")) if puzzle.cages else ""
    return digits + cages.encode()


def digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:8]


def attempt_id(puzzle: Puzzle, number: int) -> bytes:
    """The id of a puzzle's first, second or later game. It owes nothing to chance or the clock."""
    return digest(b"%d %s" % (number, puzzle_key(puzzle)))


def game_id(game: Game) -> bytes:
    return game.details.attempt or attempt_id(game.puzzle, 0)


def daily_key(details: Details) -> str | None:
    """The date of a daily puzzle."""
    if details.daily is None or details.daily > date.max.toordinal():
        return None
    return date.fromordinal(details.daily).isoformat()


def puzzle_from_key(key: bytes) -> Puzzle | None:
    """None if the key is damaged."""
    try:
        cages = tuple(Cage(total, tuple(cells)) for total, cells in json.loads(key[81:] or b"[]"))
        return Puzzle(bytes(digit - ord("0") for digit in key[:81]), cages)
    except (ValueError, TypeError, RecursionError):
        return None
