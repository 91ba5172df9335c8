"""The moves behind the player's commands, for one cell or for several at once."""

from collections.abc import Iterable

from .board import Board
from .cages import Cage, combinations_for
from .grid import mask_of
from .moves import Action, Edit, Move


def toggling_note(board: Board, cells: Iterable[int], digit: int) -> Move:
    """Adds the note to the empty cells that lack it. If none does, takes it out of them all."""
    empty = [cell for cell in sorted(cells) if not board.cells[cell]]
    lacking = [cell for cell in empty if not board.notes[cell] & mask_of(digit)]
    return tuple(Edit(Action.TOGGLE_NOTE, cell, digit) for cell in lacking or empty)


def erasing(board: Board, cells: Iterable[int]) -> Move:
    """Erases the entries. If there are none it erases the notes, and after those the colours."""
    chosen = sorted(cells)
    entries = [cell for cell in chosen if board.cells[cell] and not board.is_given(cell)]
    noted = [cell for cell in chosen if board.notes[cell] and not board.cells[cell]]
    return (
        tuple(Edit(Action.PLACE, cell) for cell in entries)
        or tuple(Edit(Action.NO_NOTES, cell) for cell in noted)
        or clearing_colours(board, chosen)
    )


def colouring(board: Board, cells: Iterable[int], digit: int, colour: int) -> Move:
    """Colours the cells, or with a digit those notes. If all have that colour, removes it."""
    targets = [
        cell
        for cell in sorted(cells)
        if not digit or (board.notes[cell] & mask_of(digit) and not board.cells[cell])
    ]
    others = [cell for cell in targets if board.colour_of.get((cell, digit)) != colour]
    return tuple(Edit(Action.COLOUR, cell, digit, colour) for cell in others or targets)


def clearing_colours(board: Board, cells: Iterable[int]) -> Move:
    chosen = set(cells)
    return tuple(Edit(Action.COLOUR, *c) for c in sorted(board.colourings) if c.cell in chosen)


def crossing_out(cage: Cage, combination: int) -> Move:
    index = combinations_for(len(cage.cells), cage.total).index(combination)
    return (Edit(Action.CROSS_OUT, cage.cells[0], index),)


def with_tidying(board: Board, move: Move) -> Move:
    """The move, with each digit also hiding its peers' notes, unless it clashes."""
    if all(edit.action is not Action.PLACE for edit in move):
        return move
    cells = bytearray(board.cells)
    for edit in move:
        if edit.action is Action.PLACE:
            cells[edit.cell] = edit.digit
    clashes = Board(board.puzzle, bytes(cells)).clashes
    return tuple(
        edit._replace(action=Action.PLACE_AND_TIDY)
        if edit.action is Action.PLACE and edit.cell not in clashes
        else edit
        for edit in move
    )
