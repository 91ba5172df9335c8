"""The bytes of each part of a save. Reading checks every field.

Packing writes the current version of the format, and reading follows `reader.version`.
"""

from collections.abc import Iterable
from typing import Any

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.game import HISTORY_LIMIT, Details, Game, Outcome
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.levels import LEVELS, Category
from lafortuna.game.sudoku.moves import Action, Edit, Move
from lafortuna.game.sudoku.puzzle import Puzzle

from .binary import Reader, bit_fields, number, varint
from .boards import pack_board, read_board
from .fields import non_defaults, pack_fields, read_fields
from .save import CELL_SIZES, SECONDS_LIMIT, THEME_NAME_LIMIT, WHEEL_EDGES, Settings
from .statistics import MOST_SECONDS, MOST_WINS, Statistics, Tally

_OWN_PUZZLE = len(LEVELS)
_JOINED = 0x8000
# Version 1 kept these settings as bits, in this order.
_V1_SWITCHES = (
    "portrait",
    "wheel_reversed",
    "show_clashes",
    "highlight_peers",
    "highlight_digit",
    "show_counts",
    "show_clock",
    "sweep_notes",
)


def pack_settings(settings: Settings) -> bytes:
    return pack_fields(Settings, non_defaults(settings))


def read_settings(reader: Reader) -> Settings:
    if reader.version >= 2:
        return Settings(**read_fields(Settings, reader))
    switches: dict[str, Any] = dict(
        zip(_V1_SWITCHES, map(bool, reader.bit_fields(16, 1)), strict=False)
    )
    return Settings(
        **switches,
        level=reader.number(within=LEVELS),
        cell_size=reader.number(within=CELL_SIZES),
        wheel_edges=reader.number(within=WHEEL_EDGES),
        theme=reader.take(reader.number(within=range(4 * THEME_NAME_LIMIT + 1))).decode(),
    )


def pack_level(level: int | None) -> bytes:
    return number(_OWN_PUZZLE if level is None else level)


def read_level(reader: Reader) -> int | None:
    level = reader.number(within=range(_OWN_PUZZLE + 1))
    return None if level == _OWN_PUZZLE else level


def pack_puzzle(puzzle: Puzzle) -> bytes:
    packed = bit_fields(puzzle.givens, 4) + number(len(puzzle.cages))
    if puzzle.cages:
        labels = {cell: label for label, cage in enumerate(puzzle.cages, 1) for cell in cage.cells}
        packed += bit_fields((labels.get(cell, 0) for cell in CELLS), 7)
        packed += bit_fields((cage.total for cage in puzzle.cages), 6)
    return packed


def read_puzzle(reader: Reader) -> Puzzle:
    givens, count = bytes(reader.bit_fields(81, 4)), reader.number()
    labels = reader.bit_fields(81, 7) if count else []
    cages = (
        Cage(total, tuple(cell for cell in CELLS if labels[cell] == label))
        for label, total in enumerate(reader.bit_fields(count, 6), 1)
    )
    return Puzzle(givens, tuple(cages))


def read_seconds(reader: Reader) -> int:
    return reader.number(3, range(SECONDS_LIMIT + 1))


def pack_statistics(statistics: Statistics) -> bytes:
    return number(len(statistics)) + b"".join(
        number(pack_level(level)[0] | killer << 7) + b"".join(map(varint, tally))
        for (level, killer), tally in statistics.items()
    )


def read_statistics(reader: Reader) -> Statistics:
    return {_read_category(reader): _read_tally(reader) for _ in range(reader.number())}


def _read_tally(reader: Reader) -> Tally:
    if reader.version < 3:
        return Tally(reader.number(3, range(1, 2**24)), read_seconds(reader), reader.number(4))
    tally = Tally(*(reader.varint() for _ in Tally._fields))
    limits = MOST_WINS, SECONDS_LIMIT, MOST_SECONDS, MOST_WINS
    if any(value > limit for value, limit in zip(tally, limits, strict=True)):
        raise ValueError(f"{tally} is out of range")
    return tally


def _read_category(reader: Reader) -> Category:
    if reader.version < 2:
        return Category(read_level(reader), reader.flag())
    killer, level = divmod(reader.number(), 0x80)
    return Category(read_level(Reader(number(level), reader.version)), bool(killer))


def pack_moves(moves: Iterable[Move]) -> bytes:
    return b"".join(
        number(cell | digit << 7 | action + max(colour - 1, 0) << 11 | (_JOINED if index else 0), 2)
        for move in moves
        for index, (action, cell, digit, colour) in enumerate(move)
    )


def read_moves(reader: Reader, edits: int) -> tuple[Move, ...]:
    moves: list[Move] = []
    for _ in range(edits):
        word = reader.number(2)
        # Colouring takes the last four codes, one for each colour.
        code = word >> 11 & 15
        action, colour = Action(min(code, Action.COLOUR)), max(code - Action.COLOUR + 1, 0)
        edit = Edit(action, word & 127, word >> 7 & 15, colour)
        earlier = moves.pop() if moves and word & _JOINED else ()
        moves.append((*earlier, edit))
    return tuple(moves)


def pack_details(details: Details) -> bytes:
    return pack_fields(Details, non_defaults(details))


def read_details(reader: Reader) -> Details:
    return Details(**read_fields(Details, reader)) if reader.version >= 2 else Details()


def pack_game(game: Game) -> bytes:
    moves = pack_moves(game.history)
    # The origin is the bare puzzle until the history overflows.
    worked = game.origin != Board.start(game.puzzle)
    origin = pack_board(game.origin) if worked else b""
    return b"".join(
        (
            pack_level(game.level),
            pack_puzzle(game.puzzle),
            number(game.outcome),
            number(game.seconds, 3),
            number(worked),
            origin,
            number(len(moves) // 2, 2),
            moves,
            number(game.position, 2),
            pack_details(game.details),
        )
    )


def read_game(reader: Reader) -> Game:
    level, puzzle = read_level(reader), read_puzzle(reader)
    outcome, seconds = Outcome(reader.number()), read_seconds(reader)
    origin = read_board(reader, puzzle) if reader.flag() else Board.start(puzzle)
    history = read_moves(reader, reader.number(2, range(HISTORY_LIMIT + 1)))
    position = reader.number(2, range(len(history) + 1))
    game = Game(level, origin, history, position, seconds, outcome, read_details(reader))
    return game.redone().seek(position)  # Every move is tried now, so that no redo can fail later.
