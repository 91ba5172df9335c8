"""Finishing a game in which only singles remain."""

from .board import Board
from .grid import CELLS, UNITS
from .moves import Action, Edit, Move

_FEWEST_CELLS = 4  # Fewer are as quick to fill by hand.


def finishing_move(board: Board) -> Move:
    """Solves the board if singles alone can, given the player's eliminations. Else it is empty."""
    cells = bytearray(board.cells)
    while singles := _singles(Board(board.puzzle, bytes(cells)), board.eliminated):
        for cell, digit in singles.items():
            cells[cell] = digit
    if not Board(board.puzzle, bytes(cells)).solved:
        return ()
    return tuple(Edit(Action.PLACE, cell, cells[cell]) for cell in CELLS if not board.cells[cell])


def worth_offering(board: Board) -> bool:
    """Only near the end, since until then the singles are the player's to find."""
    near = _FEWEST_CELLS <= board.empties <= board.puzzle.givens.count(0) // 4
    return near and not board.clashes and bool(finishing_move(board))


def _singles(board: Board, eliminated: tuple[int, ...]) -> dict[int, int]:
    masks = [
        mask & ~out for mask, out in zip(board.candidates_within_sums(), eliminated, strict=True)
    ]
    singles = {cell: mask.bit_length() for cell, mask in enumerate(masks) if mask.bit_count() == 1}
    for unit in UNITS:
        once = twice = 0
        for cell in unit:
            twice |= once & masks[cell]
            once |= masks[cell]
        if alone := once & ~twice:
            singles |= {c: (masks[c] & alone).bit_length() for c in unit if masks[c] & alone}
    return singles
