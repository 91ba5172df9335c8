"""The bytes of a game's origin, which is the board before the oldest move that is kept."""

from lafortuna.game.sudoku.board import COLOURED_NOTES_LIMIT, COLOURS, Board, Colouring
from lafortuna.game.sudoku.cages import UNSTATED, combinations_for
from lafortuna.game.sudoku.grid import CELLS, DIGITS, mask_of
from lafortuna.game.sudoku.puzzle import Puzzle

from .binary import Reader, bit_fields, number

_ABSENT, _SHOWN, _HIDDEN, _ELIMINATED = range(4)


def pack_board(board: Board) -> bytes:
    free = _free_cells(board.puzzle)
    states = (_state(board, cell, mask_of(digit)) for cell in free for digit in DIGITS)
    notes = sorted(colouring for colouring in board.colourings if colouring.digit)
    cell_colours = [board.colour_of.get((cell, 0), 0) for cell in CELLS]
    crossed = [way in board.crossed_out for way in _combinations(board.puzzle)]
    return b"".join(
        (
            bit_fields((board.cells[cell] for cell in free), 4),
            bit_fields(states, 2),
            _optional(cell_colours, 3),
            number(len(notes)),
            bit_fields(((9 * cell + d - 1) << 2 | colour - 1 for cell, d, colour in notes), 12),
            _optional(crossed, 1),
        )
    )


def read_board(reader: Reader, puzzle: Puzzle) -> Board:
    if reader.version < 2:
        cells, notes = bytes(reader.bit_fields(81, 4)), tuple(reader.bit_fields(81, 9))
        return Board(puzzle, _checked(puzzle, cells), notes)
    free, digits = _free_cells(puzzle), bytearray(puzzle.givens)
    for cell, digit in zip(free, reader.bit_fields(len(free), 4), strict=True):
        digits[cell] = digit
    masks = [[0] * 81 for _ in range(4)]
    for index, state in enumerate(reader.bit_fields(9 * len(free), 2)):
        masks[state][free[index // 9]] |= 1 << index % 9
    colourings = {
        Colouring(cell, 0, c) for cell, c in enumerate(_read_optional(reader, 81, 3)) if c
    }
    for word in reader.bit_fields(reader.number(within=range(COLOURED_NOTES_LIMIT + 1)), 12):
        cell, place = divmod(word >> 2, 9)
        colourings.add(Colouring(cell, place + 1, (word & 3) + 1))
    if any(c.cell not in CELLS or c.colour not in COLOURS for c in colourings):
        raise ValueError("a colour does not fit the board")
    ways = _combinations(puzzle)
    crossed = zip(ways, _read_optional(reader, len(ways), 1), strict=True)
    return Board(
        puzzle,
        _checked(puzzle, bytes(digits)),
        tuple(masks[_SHOWN]),
        tuple(masks[_HIDDEN]),
        tuple(masks[_ELIMINATED]),
        frozenset(colourings),
        frozenset(way for way, out in crossed if out),
    )


def _state(board: Board, cell: int, digit: int) -> int:
    if board.notes[cell] & digit:
        return _SHOWN
    if board.hidden[cell] & digit:
        return _HIDDEN
    return _ELIMINATED if board.eliminated[cell] & digit else _ABSENT


def _free_cells(puzzle: Puzzle) -> list[int]:
    return [cell for cell in CELLS if not puzzle.givens[cell]]


def _combinations(puzzle: Puzzle) -> list[tuple[int, int]]:
    stated = (cage for cage in puzzle.cages if cage.total != UNSTATED)
    return [
        (cells[0], way) for total, cells in stated for way in combinations_for(len(cells), total)
    ]


def _optional(values: list[int] | list[bool], width: int) -> bytes:
    """Fields that are usually all 0 take one byte then."""
    return b"\1" + bit_fields(values, width) if any(values) else b"\0"


def _read_optional(reader: Reader, count: int, width: int) -> list[int]:
    return reader.bit_fields(count, width) if reader.flag() else [0] * count


def _checked(puzzle: Puzzle, cells: bytes) -> bytes:
    if max(cells) > 9 or any(puzzle.givens[cell] not in (0, cells[cell]) for cell in CELLS):
        raise ValueError("the board does not fit its puzzle")
    return cells
