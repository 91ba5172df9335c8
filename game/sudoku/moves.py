"""Changes to a board. One function applies them in play, in redo and in loading.

No edit depends on a setting, so a saved history always replays to the same board.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from .board import Board
from .grid import ALL_DIGITS, CELLS, mask_of


class Action(IntEnum):
    """The numbers are part of the save format."""

    PLACE = 0  # the digit 0 empties the cell
    PLACE_AND_SWEEP = 1  # also takes the digit out of the peers' notes
    TOGGLE_NOTE = 2
    ALL_NOTES = 3
    NO_NOTES = 4
    FILL_CANDIDATES = 5  # in every empty cell
    CLEAR_BOARD = 6
    RULE_OUT = 7  # takes a note away; a cell with none gets its other candidates


WHOLE_BOARD = (Action.FILL_CANDIDATES, Action.CLEAR_BOARD)


class Edit(NamedTuple):
    action: Action
    cell: int = 0
    digit: int = 0


Move = tuple[Edit, ...]  # what one undo takes back


class IllegalMove(ValueError):
    pass


def apply(board: Board, edits: Iterable[Edit]) -> Board:
    for edit in edits:
        board = _edited(board, edit)
    return board


def _edited(board: Board, edit: Edit) -> Board:
    action, cell, digit = edit
    if action is Action.CLEAR_BOARD:
        return Board.start(board.puzzle)
    if action is Action.FILL_CANDIDATES:
        return Board(board.puzzle, board.cells, board.candidates_within_sums())
    if cell not in CELLS or not 0 <= digit <= 9 or board.is_given(cell):
        raise IllegalMove(f"{edit} does not fit this puzzle")
    cells, notes = bytearray(board.cells), list(board.notes)
    match action:
        case Action.PLACE:
            cells[cell] = digit  # its notes wait underneath, in case the digit goes again
        case Action.PLACE_AND_SWEEP:
            cells[cell] = digit
            for peer in board.puzzle.peers[cell]:
                notes[peer] &= ~mask_of(digit)
        case Action.TOGGLE_NOTE:
            notes[cell] ^= mask_of(digit)
        case Action.RULE_OUT:
            notes[cell] = (notes[cell] or board.candidates()[cell]) & ~mask_of(digit)
        case Action.ALL_NOTES:
            notes[cell] = ALL_DIGITS
        case Action.NO_NOTES:
            notes[cell] = 0
    return Board(board.puzzle, bytes(cells), tuple(notes))
