"""The words in the panel about the cursor's cage."""

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.grid import digits_in

from .panel import CageNote


def cage_note(board: Board, cell: int, *, faults: bool) -> CageNote:
    cage = board.puzzle.cage_of.get(cell)
    if cage is None or not cage.total:
        heading = "No sum" if cage else "No cage"
    else:
        heading = f"{cage.total} in {len(cage.cells)}"
    if cage and faults and (digit := board.repeat_in(cage)):
        return CageNote(heading, fault=f"{digit} repeats in the cage")
    if cage and faults and cage in board.impossible_sums:
        return CageNote(heading, fault="Impossible sum")
    masks = board.open_combinations(cage) if cage and cage.total else ()
    return CageNote(heading, [int("".join(map(str, digits_in(mask)))) for mask in masks])
